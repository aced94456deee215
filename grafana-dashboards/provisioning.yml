# Copy this file to /etc/grafana/provisioning/dashboards/virtdrift.yml.
apiVersion: 1
providers:
  - name: virtdrift
    folder: virtdrift
    type: file
    options:
      # Where the packages put the dashboards.
      path: /usr/share/virtdrift/grafana-dashboards

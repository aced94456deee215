# A complete Prometheus configuration for virtdrift. The rules need Prometheus 2.42 or newer.
global:
  # Anything up to 60s works.
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - "*.rules.yml"

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  # Any job name works. Under this one, an agent that has never answered is reported too.
  - job_name: virtdrift
    static_configs:
      # One target for each KVM host. An agent listens on loopback until web.listen-address says otherwise.
      - targets: ["127.0.0.1:9177"]

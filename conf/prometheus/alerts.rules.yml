# Alerts for virtdrift; they need findings.rules.yml. Only harm is critical.
#
# A cause is an annotation and never a label: when it changes, the alert stays the same alert.
# Names enter queries through %q and links through urlquery, so they stay text.
# An alert that inhibits others fires before them and ends after them, so that Alertmanager can send it alone.
groups:
  - name: virtdrift-alerts
    rules:
      - alert: VirtdriftVmAnomaly
        expr: domain:virtdrift_finding:value{finding="anomalous"}
        for: 10m
        keep_firing_for: 2m
        labels: {severity: warning, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is not behaving as usual"
          description: >-
            {{ $vm := printf `job=%q,instance=%q,domain=%q` $labels.job $labels.instance $labels.domain -}}
            {{ with query (printf `virtdrift_anomaly_cause_info{%s}` $vm) }}The leading cause is {{ first . | label "metric" }}.
            {{- else }}The cause was missing from the latest scrape.{{ end }}
            {{- range query (printf `virtdrift_anomaly_cause_observed{%s}` $vm) | sortByLabel "metric" }}
            {{ .Labels.metric }} is {{ humanize .Value }}
            {{- with query (printf `virtdrift_anomaly_cause_usual{%s,metric=%q}` $vm .Labels.metric) }}, usually {{ first . | value | humanize }}{{ end }}.
            {{- end }}
            {{- with query (printf `virtdrift_memory_full_seconds{%s}` $vm) }} Memory will be full in {{ first . | value | humanizeDuration }}.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmanomaly
          <<: &vm
            dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance={{ urlquery $labels.instance }}&var-domain={{ urlquery $labels.domain }}
            nova: >-
              {{ with query (printf `libvirt_domain_openstack_info{job=%q,instance=%q,domain=%q,instance_name!=""}` $labels.job $labels.instance $labels.domain) -}}
              {{ with first . }}{{ printf "%q in project %q" .Labels.instance_name .Labels.project_name }}{{ end }}{{ end }}

      - alert: VirtdriftVmNoisyNeighbour
        expr: domain:virtdrift_finding:value{finding="noisy_neighbour"}
        for: 8m
        keep_firing_for: 3m
        labels: {severity: warning, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is losing CPU to a neighbour"
          description: &stolen >-
            Its vCPUs wait for a host CPU {{ humanizePercentage $value }} of the time.
            {{ with query (printf `topk(1, avg_over_time(virtdrift_steal_suspect_ratio{job=%q,instance=%q,domain!=%q}[2m]) > 0)` $labels.job $labels.instance $labels.domain) -}}
            The leading suspect on this host is {{ first . | label "domain" }}.
            {{- else }}No other VM is above its own normal, so look for overcommitment or a busy host process.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour
          <<: *vm

      - alert: VirtdriftVmStarved
        expr: domain:virtdrift_finding:value{finding="starved"}
        for: 8m
        keep_firing_for: 5m
        labels: {severity: critical, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is starved of CPU"
          description: *stolen
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved
          <<: *vm

      - alert: VirtdriftVmMemoryRunningOut
        expr: virtdrift_memory_full_seconds and on (job, instance, domain) virtdrift_condition_info{kind="memory_nearly_full"}
        for: 2m
        keep_firing_for: 5m
        labels: {severity: critical, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is running out of memory"
          description: >-
            At the present trend, it will be full in {{ humanizeDuration $value }}.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmmemoryrunningout
          <<: *vm

      - alert: VirtdriftVmPausedByIoError
        expr: domain:virtdrift_finding:value{finding="io_error"}
        for: 1m
        keep_firing_for: 2m
        labels: {severity: critical, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is paused by an I/O error"
          description: >-
            QEMU stopped the guest because a disk request failed. Its storage is probably full or out of reach.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmpausedbyioerror
          <<: *vm

      - alert: VirtdriftVmSustainedBurst
        expr: domain:virtdrift_finding:value{finding="bursting"}
        for: 10m
        labels: {severity: warning, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is in a sustained burst of packets"
          description: >-
            Its packets arrived well above their calm rate for {{ humanizePercentage $value }} of the last minutes.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsustainedburst
          <<: *vm

      - alert: VirtdriftVmUnobservable
        expr: domain:virtdrift_finding:value{finding="unobservable"}
        for: 10m
        keep_firing_for: 2m
        labels: {severity: warning, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} cannot be read"
          description: >-
            Its QEMU does not answer, so it is not scored.
            {{- with query (printf `round(time() - virtdrift_last_sample_timestamp_seconds{job=%q,instance=%q,domain=%q})` $labels.job $labels.instance $labels.domain) }}
            The last full reading was {{ first . | value | humanizeDuration }} ago.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmunobservable
          <<: *vm

      - alert: VirtdriftVmWarmUpStuck
        expr: |
          time() - domain:virtdrift_warm_up_start:timestamp_seconds
          > on (job, instance) group_left () 2 * virtdrift_warm_up_seconds
        for: 15m
        labels: {severity: warning, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} is stuck in warm-up"
          description: >-
            Its model is not ready after {{ humanizeDuration $value }}, so no anomaly of this VM can be reported.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmwarmupstuck
          <<: *vm

      - alert: VirtdriftVmNewNormal
        expr: domain:virtdrift_new_normals:increase15m
        labels: {severity: info, scope: vm}
        annotations:
          summary: "{{ $labels.domain }} on {{ $labels.instance }} has a new normal"
          description: >-
            The anomaly ended because the model learned the change, and not because the change went away.
            {{- with query (printf `topk(1, count_over_time(virtdrift_anomaly_cause_info{job=%q,instance=%q,domain=%q}[1h]))` $labels.job $labels.instance $labels.domain) }}
            The leading cause was {{ first . | label "metric" }}.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnewnormal
          <<: *vm

      - alert: VirtdriftHostWideEvent
        expr: |
          instance:virtdrift_troubled_vms:count >= 3
          unless instance:virtdrift_troubled_vms:count < 0.25 * sum without (watch) (instance_watch:virtdrift_vms:count)
        for: 7m
        keep_firing_for: 5m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "{{ $value }} VMs on {{ $labels.instance }} are in trouble at once"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_finding:value{job=%q,instance=%q}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- range query (printf `instance_finding:virtdrift_vms:count{job=%q,instance=%q}` $labels.job $labels.instance) | sortByLabel "finding" }}
            {{ .Labels.finding }}: {{ .Value }}.{{ end }}
            {{- with query (printf `topk(1, count by (metric) (virtdrift_anomaly_cause_info{job=%q,instance=%q}))` $labels.job $labels.instance) }}
            The most common cause is {{ first . | label "metric" }}.{{ end }}
            {{- with query (printf `topk(1, virtdrift_steal_suspect_ratio{job=%q,instance=%q} > 0)` $labels.job $labels.instance) }}
            The leading suspect is {{ first . | label "domain" }}.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostwideevent
          <<: &host
            dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance={{ urlquery $labels.instance }}

      - alert: VirtdriftHostOverloaded
        expr: instance_finding:virtdrift_vms:count{finding="starved"} >= 3
        for: 5m
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "{{ $value }} VMs on {{ $labels.instance }} are starved of CPU"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_finding:value{job=%q,instance=%q,finding="starved"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- with query (printf `topk(1, virtdrift_steal_suspect_ratio{job=%q,instance=%q} > 0)` $labels.job $labels.instance) }}
            The leading suspect is {{ first . | label "domain" }}.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostoverloaded
          <<: *host

      - alert: VirtdriftHostStorageFailing
        expr: instance_finding:virtdrift_vms:count{finding="io_error"} >= 3
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "{{ $value }} VMs on {{ $labels.instance }} are paused by I/O errors"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_finding:value{job=%q,instance=%q,finding="io_error"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststoragefailing
          <<: *host

      - alert: VirtdriftHostMemoryRunningOut
        expr: virtdrift_host_memory_full_seconds and on (job, instance) virtdrift_host_condition_info{kind="memory_nearly_full"}
        for: 2m
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "{{ $labels.instance }} is running out of memory"
          description: >-
            At the present trend, it will be full in {{ humanizeDuration $value }}.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostmemoryrunningout
          <<: *host

      - alert: VirtdriftHostAnomaly
        expr: last_over_time(virtdrift_host_anomalous[2m]) == 1
        for: 15m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "{{ $labels.instance }} is not behaving as usual"
          description: >-
            {{ with query (printf `virtdrift_host_anomaly_cause_info{job=%q,instance=%q}` $labels.job $labels.instance) -}}
            The leading cause is {{ first . | label "metric" }}.{{ else }}The cause was missing from the latest scrape.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostanomaly
          <<: *host

      - alert: VirtdriftHostNewNormal
        expr: increase(virtdrift_host_new_normals_total[15m]) > 0
        labels: {severity: info, scope: host}
        annotations:
          summary: "{{ $labels.instance }} has a new normal"
          description: >-
            The anomaly ended because the model learned the change, and not because the change went away.
            {{- with query (printf `topk(1, count_over_time(virtdrift_host_anomaly_cause_info{job=%q,instance=%q}[1h]))` $labels.job $labels.instance) }}
            The leading cause was {{ first . | label "metric" }}.{{ end }}
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostnewnormal
          <<: *host

      - alert: VirtdriftLibvirtDown
        expr: virtdrift_libvirt_up == 0
        for: 3m
        keep_firing_for: 8m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} cannot reach libvirt"
          description: >-
            The VMs may still run, but they are not scored. The agent's log names the cause and the remedy.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftlibvirtdown
          <<: *host

      # A pool that is late says so itself, and a host need not have a storage daemon.
      - alert: VirtdriftCollectorFailing
        expr: |
          virtdrift_collector_success{collector=~"domains|host|packets"} == 0
          unless on (job, instance) virtdrift_libvirt_up == 0
        for: 10m
        keep_firing_for: 2m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} has no current figures from its collector {{ $labels.collector }}"
          description: >-
            What it reads is old or missing. "virtdrift status" on that host names the cause and the remedy.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftcollectorfailing
          <<: *host

      - alert: VirtdriftAgentDown
        expr: instance:virtdrift_agent:up == 0
        for: 3m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} is down"
          description: >-
            Prometheus cannot scrape it, so none of the VMs on this host is watched.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentdown
          <<: *host

      - alert: VirtdriftAgentStalled
        expr: changes(virtdrift_last_tick_timestamp_seconds[3m]) == 0 and virtdrift_last_tick_timestamp_seconds
        for: 3m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} has stopped sampling"
          description: >-
            It answers scrapes, but with old values.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentstalled
          <<: *host

      - alert: VirtdriftSavesFailing
        expr: virtdrift_model_saves_failing == 1 or virtdrift_state_files_unread > 0
        for: 15m
        keep_firing_for: 2m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} cannot save its models"
          description: >-
            Scoring goes on, but a restart would lose what was learned since the last save. The state folder is probably full or read-only, or holds a file that cannot be read.
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftsavesfailing
          <<: *host

# Alerts for virtdrift; they need findings.rules.yml. The agents decide each severity, and their notices are "info" here.
#
# A cause is an annotation and never a label: when it changes, the alert stays the same alert.
# Names enter queries through %q and links through urlquery, so they stay text.
# An alert that inhibits others fires before them and ends after them, so that Alertmanager can send it alone.
groups:
  - name: virtdrift-alerts
    rules:
      - alert: VirtdriftVmCrashed
        expr: uuid:virtdrift_alerting:info{finding="crashed"}
        for: 15s
        keep_firing_for: 1m
        labels: &vm-labels {severity: '{{ reReplaceAll "notice" "info" $labels.severity }}', scope: vm}
        annotations:
          action: 'Find the cause in its log under /var/log/libvirt/qemu, and start it. If it is to stay off, run "virtdrift accept" with its UUID.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmcrashed
          <<: &vm
            summary: >-
              {{ $labels.domain }}{{ with $labels.nova_name }} ({{ printf "%q" . }}){{ end }} on
              {{ with query (printf `uuid:virtdrift_alerting:text{uuid=%q,kind=%q,part="00"}` $labels.uuid (reReplaceAll "noisy_neighbour" "losing_cpu" $labels.finding)) -}}
              {{ first . | label "instance" }}: {{ first . | label "title" }}
              {{- else }}{{ $labels.instance }}: {{ reReplaceAll "_" " " $labels.finding }}{{ end }}
            description: >-
              {{ range query (printf `topk by (part) (1, uuid:virtdrift_alerting:text{uuid=%q,kind=%q})` $labels.uuid (reReplaceAll "noisy_neighbour" "losing_cpu" $labels.finding)) | sortByLabel "part" -}}
              {{ .Labels.words }}{{ if ge .Value 0.0 }}{{ printf "%.12g" .Value }}{{ end }}
              {{- else }}"virtdrift status" on its host has the details{{ end }}.
            dashboard_url: >-
              http://localhost:3000/d/virtdrift-vm?var-instance=
              {{- with query (printf `virtdrift_condition_text{uuid=%q,part="00"}` $labels.uuid) }}{{ first . | label "instance" | urlquery }}
              {{- else }}{{ urlquery $labels.instance }}{{ end }}&var-domain={{ urlquery $labels.domain }}
            nova: '{{ with $labels.nova_name }}{{ printf "%q in project %q" . $labels.project }}{{ end }}'

      - alert: VirtdriftVmPausedByIoError
        expr: uuid:virtdrift_alerting:info{finding="io_error"}
        for: 2m
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Free space on that storage or restore the path to it, and then run "virsh resume".'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmpausedbyioerror
          <<: *vm

      - alert: VirtdriftVmFailingRequests
        expr: uuid:virtdrift_alerting:info{finding="failing_requests"}
        for: 2m
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Repair that storage, and then have the owner check the guest''s file systems.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmfailingrequests
          <<: *vm

      - alert: VirtdriftVmStarved
        expr: uuid:virtdrift_alerting:info{finding="starved"}
        for: 8m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'Migrate or cap the VM that is named. If none is, move VMs off this host.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved
          <<: *vm

      - alert: VirtdriftVmStorageSlow
        expr: uuid:virtdrift_alerting:info{finding="slowed", severity="critical"}
        for: 8m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'Check the health and the load of that storage, and the path to it.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstorageslow
          <<: *vm

      - alert: VirtdriftVmHung
        expr: uuid:virtdrift_alerting:info{finding="hung"}
        for: 15s
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Look at its console, and have its owner reset it.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmhung
          <<: *vm

      - alert: VirtdriftVmMemoryRunningOut
        expr: uuid:virtdrift_alerting:info{finding="memory_nearly_full"}
        for: 2m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'Have its owner restart the process that grows.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmmemoryrunningout
          <<: *vm

      - alert: VirtdriftVmSilent
        expr: uuid:virtdrift_alerting:info{finding="silent"}
        for: 10m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'Check its port and its console. If it is meant to be quiet, run "virtdrift accept" with its UUID.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsilent
          <<: *vm

      - alert: VirtdriftVmNoisyNeighbour
        expr: uuid:virtdrift_alerting:info{finding="noisy_neighbour"}
        for: 8m
        keep_firing_for: 3m
        labels: *vm-labels
        annotations:
          action: 'Migrate or cap the VM that is named.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour
          <<: *vm

      - alert: VirtdriftVmSlowed
        expr: uuid:virtdrift_alerting:info{finding="slowed", severity="warning"}
        for: 10m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'Look up the first metric in the runbook.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmslowed
          <<: *vm

      - alert: VirtdriftVmUnobservable
        expr: uuid:virtdrift_alerting:info{finding="unobservable"}
        for: 10m
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Check whether its QEMU is stopped or waits for storage.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmunobservable
          <<: *vm

      - alert: VirtdriftVmAnomaly
        expr: uuid:virtdrift_alerting:info{finding="anomalous"}
        for: 10m
        keep_firing_for: 5m
        labels: *vm-labels
        annotations:
          action: 'If memory is running out, tell its owner. A mere change needs nothing.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmanomaly
          <<: *vm

      - alert: VirtdriftVmAtLimit
        expr: uuid:virtdrift_alerting:info{finding="at_limit"}
        for: 10m
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Nothing, unless its owner wants a higher limit.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmatlimit
          <<: *vm

      - alert: VirtdriftVmSustainedBurst
        expr: uuid:virtdrift_alerting:info{finding="bursting"}
        for: 10m
        keep_firing_for: 2m
        labels: *vm-labels
        annotations:
          action: 'Nothing, unless the traffic is an attack.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsustainedburst
          <<: *vm

      - alert: VirtdriftVmNewNormal
        expr: uuid:virtdrift_alerting:info{finding="new_normal"}
        labels: *vm-labels
        annotations:
          action: 'If this was a fault, it is still there, and will not be reported again.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnewnormal
          <<: *vm

      - alert: VirtdriftVmWarmUpStuck
        expr: uuid:virtdrift_alerting:info{finding="warm_up_stuck"}
        for: 15m
        labels: *vm-labels
        annotations:
          action: 'Run "virtdrift doctor" on its host.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmwarmupstuck
          <<: *vm

      - alert: VirtdriftStorageFailing
        expr: backend:virtdrift_harmed_vms:count{harm="failing"}
        for: 1m
        keep_firing_for: 5m
        labels: {severity: critical, scope: fleet}
        annotations:
          action: 'Repair that storage, and then resume the VMs that are paused. "virtdrift status --fleet" lists them.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftstoragefailing
          <<: &backend
            summary: "{{ $labels.kind }} {{ $labels.backend }} is {{ $labels.harm }} for {{ $value }} VMs"
            description: >-
              {{ $backend := printf `job=%q,kind=%q,backend=%q` $labels.job $labels.kind $labels.backend -}}
              {{ $value }} of its {{ with query (printf `backend:virtdrift_vms:count{%s}` $backend) }}{{ first . | value }}{{ end }} VMs are harmed,
              on {{ with query (printf `count(instance_backend:virtdrift_harmed_vms:count{%s,harm=%q})` $backend $labels.harm) }}{{ first . | value }}{{ end }} hosts.
              Their own alerts are held back.
            dashboard_url: http://localhost:3000/d/virtdrift-fleet

      - alert: VirtdriftStorageSlow
        expr: backend:virtdrift_harmed_vms:count{harm="slow"}
        for: 5m
        keep_firing_for: 5m
        labels: {severity: critical, scope: fleet}
        annotations:
          action: 'Check the health and the load of that storage, and its network. Moving VMs will not help.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftstorageslow
          <<: *backend

      - alert: VirtdriftHostWideEvent
        expr: |
          count without (domain) (group without (finding, severity) (domain:virtdrift_alerting:info{severity="warning", finding!~"crashed|new_normal"})) >= 3
          unless count without (domain) (group without (finding, severity) (domain:virtdrift_alerting:info{severity="warning", finding!~"crashed|new_normal"}))
          < 0.25 * sum without (watch) (instance_watch:virtdrift_vms:count{watch!="ignored"})
        for: 7m
        keep_firing_for: 5m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "{{ $value }} VMs on {{ $labels.instance }} are in trouble at once"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_alerting:info{job=%q,instance=%q,severity="warning",finding!~"crashed|new_normal"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- range query (printf `count by (title) (virtdrift_condition_text{job=%q,instance=%q,part="00"})` $labels.job $labels.instance) | sortByLabel "title" }}
            {{ .Labels.title }}: {{ .Value }}.{{ end }}
            {{- range query (printf `count by (kind, backend) (virtdrift_backend_harm_info{job=%q,instance=%q})` $labels.job $labels.instance) | sortByLabel "backend" }}
            On {{ .Labels.kind }} {{ .Labels.backend }}: {{ .Value }}.{{ end }}
            {{- with query (printf `virtdrift_domain_info{job=%q,instance=%q} and on (domain) topk(1, virtdrift_steal_suspect_ratio{job=%[1]q,instance=%[2]q} > 0)` $labels.job $labels.instance) }}
            The leading suspect is {{ first . | label "domain" }}{{ with first . | label "nova_name" }} ({{ printf "%q" . }}){{ end }}.{{ end }}
          action: 'Look at what they share: the host''s storage, uplink and CPUs.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostwideevent
          <<: &host
            dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance={{ urlquery $labels.instance }}

      - alert: VirtdriftHostOverloaded
        expr: count without (domain) (group without (finding, severity) (domain:virtdrift_alerting:info{finding="starved"})) >= 3
        for: 5m
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "{{ $value }} VMs on {{ $labels.instance }} are starved of CPU"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_alerting:info{job=%q,instance=%q,finding="starved"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- with query (printf `virtdrift_domain_info{job=%q,instance=%q} and on (domain) topk(1, virtdrift_steal_suspect_ratio{job=%[1]q,instance=%[2]q} > 0)` $labels.job $labels.instance) }}
            The leading suspect is {{ first . | label "domain" }}{{ with first . | label "nova_name" }} ({{ printf "%q" . }}){{ end }}.{{ end }}
          action: 'Stop placing VMs here. Migrate or cap the suspect, or else the busiest VMs.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostoverloaded
          <<: *host

      - alert: VirtdriftHostStorageFailing
        expr: count without (domain) (group without (finding, severity) (domain:virtdrift_alerting:info{finding=~"io_error|failing_requests"})) >= 3
        for: 1m
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "Storage is failing for {{ $value }} VMs on {{ $labels.instance }}"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_alerting:info{job=%q,instance=%q,finding=~"io_error|failing_requests"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- range query (printf `count by (kind, backend) (virtdrift_backend_harm_info{job=%q,instance=%q})` $labels.job $labels.instance) | sortByLabel "backend" }}
            On {{ .Labels.kind }} {{ .Labels.backend }}: {{ .Value }}.{{ end }}
          action: 'Repair that storage or this host''s path to it, and then resume the VMs that are paused.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststoragefailing
          <<: *host

      - alert: VirtdriftHostStorageSlow
        expr: count without (domain) (group without (finding, severity) (domain:virtdrift_alerting:info{finding="slowed", severity="critical"})) >= 3
        for: 5m
        keep_firing_for: 8m
        labels: {severity: critical, scope: host}
        annotations:
          summary: "Storage is slow for {{ $value }} VMs on {{ $labels.instance }}"
          description: >-
            They include
            {{ range $i, $vm := query (printf `topk(10, group by (domain) (domain:virtdrift_alerting:info{job=%q,instance=%q,finding="slowed",severity="critical"}))` $labels.job $labels.instance) | sortByLabel "domain" }}{{ if $i }}, {{ end }}{{ $vm.Labels.domain }}{{ end }}.
            {{- range query (printf `count by (kind, backend) (virtdrift_backend_harm_info{job=%q,instance=%q})` $labels.job $labels.instance) | sortByLabel "backend" }}
            On {{ .Labels.kind }} {{ .Labels.backend }}: {{ .Value }}.{{ end }}
          action: 'Check that storage, and this host''s path to it.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststorageslow
          <<: *host

      - alert: VirtdriftPoolFilling
        expr: last_over_time(virtdrift_host_condition_info{kind="pool_filling"}[90s])
        for: 3m
        keep_firing_for: 3m
        labels: &host-labels {severity: '{{ reReplaceAll "notice" "info" $labels.severity }}', scope: host}
        annotations:
          action: 'Delete or move volumes, or grow the pool, before its VMs are paused.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftpoolfilling
          <<: &host-condition
            <<: *host
            summary: >-
              {{ $labels.instance }}:
              {{ with query (printf `instance:virtdrift_alerting:text{job=%q,instance=%q,kind=%q}` $labels.job $labels.instance $labels.kind) -}}
              {{ first . | label "title" }}{{ else }}{{ reReplaceAll "_" " " $labels.kind }}{{ end }}
            description: >-
              {{ range query (printf `instance:virtdrift_alerting:text{job=%q,instance=%q,kind=%q}` $labels.job $labels.instance $labels.kind) | sortByLabel "part" -}}
              {{ .Labels.words }}{{ if ge .Value 0.0 }}{{ printf "%.12g" .Value }}{{ end }}
              {{- else }}"virtdrift status" on that host has the details{{ end }}.

      - alert: VirtdriftHostMemoryRunningOut
        expr: last_over_time(virtdrift_host_condition_info{kind="memory_nearly_full"}[90s])
        for: 2m
        keep_firing_for: 8m
        labels: *host-labels
        annotations:
          action: 'Stop the process that grows, or move VMs away, before the kernel kills one.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostmemoryrunningout
          <<: *host-condition

      - alert: VirtdriftHostAnomaly
        expr: last_over_time(virtdrift_host_condition_info{kind=~"anomalous|slowed|silent"}[90s])
        for: 15m
        labels: *host-labels
        annotations:
          action: 'Look for work on the host itself, such as a backup or a RAID rebuild.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostanomaly
          <<: *host-condition

      - alert: VirtdriftHostNewNormal
        expr: last_over_time(virtdrift_host_condition_info{kind="new_normal"}[90s])
        labels: *host-labels
        annotations:
          action: 'If this was a fault, it is still there, and will not be reported again.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostnewnormal
          <<: *host-condition

      - alert: VirtdriftLibvirtDown
        expr: virtdrift_libvirt_up == 0
        for: 3m
        keep_firing_for: 8m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} cannot reach libvirt"
          description: >-
            The VMs may still run, but they are not scored.
          action: 'Run "virtdrift doctor" on that host.'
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
            What it reads is old or missing.
          action: 'Run "virtdrift status" on that host.'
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
          action: 'Check that the host is up, and then run "systemctl status virtdrift".'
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
          action: 'Restart it.'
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
            Scoring goes on, but a restart would lose what was learned since the last save.
          action: 'Check that its state folder is neither full nor read-only, and that it owns every file there.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftsavesfailing
          <<: *host

      - alert: VirtdriftReloadFailed
        expr: virtdrift_settings_reload_failed == 1
        for: 10m
        keep_firing_for: 2m
        labels: {severity: warning, scope: host}
        annotations:
          summary: "virtdrift on {{ $labels.instance }} has refused its settings"
          description: >-
            The rules from before still apply, and it would not start with this file.
          action: 'Run "virtdrift check-config" on that host, mend the file, and reload.'
          runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftreloadfailed
          <<: *host

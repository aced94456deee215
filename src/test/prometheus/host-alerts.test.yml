# Each host alert fires for kvm1, and not before its time, nor for the other hosts of its case.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
  - name: three VMs in trouble are an event; two are not
    interval: 1m
    input_series:
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="a",state="running",reason="booted",watch="scored"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="a",metric="disk_latency_seconds"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="b",state="running",reason="booted",watch="scored"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="b",metric="disk_latency_seconds"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="c",state="running",reason="booted",watch="scored"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="c",metric="disk_latency_seconds"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm2",domain="a",state="running",reason="booted",watch="scored"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm2",domain="b",state="running",reason="booted",watch="scored"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="anomalous",severity="warning"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 6m, alertname: VirtdriftHostWideEvent}
      - eval_time: 8m
        alertname: VirtdriftHostWideEvent
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: '3 VMs on kvm1 are in trouble at once'
              description: 'They include a, b, c. anomalous: 3. The most common cause is disk_latency_seconds.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostwideevent
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: three VMs of a hundred are no event
    interval: 1m
    input_series:
      - {series: 'instance_watch:virtdrift_vms:count{job="virtdrift",instance="kvm1",watch="scored"}', values: '100x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="anomalous",severity="warning"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 20m, alertname: VirtdriftHostWideEvent}

  - name: three starved VMs page for the host; two do not
    interval: 1m
    input_series:
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="a"}', values: '0.4x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="starved",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="b"}', values: '0.4x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="starved",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="c"}', values: '0.4x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="starved",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="suspect",severity="notice"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm2",domain="a"}', values: '0.4x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="starved",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm2",domain="b"}', values: '0.4x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="starved",severity="critical"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftHostOverloaded}
      - eval_time: 6m
        alertname: VirtdriftHostOverloaded
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host, finding: starved}
            exp_annotations:
              summary: '3 VMs on kvm1 are starved of CPU'
              description: 'They include a, b, c. The leading suspect is hog.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostoverloaded
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: three I/O errors page for the host; two do not
    interval: 1m
    input_series:
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="a",state="paused",reason="io_error",watch="paused"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="io_error",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="b",state="paused",reason="io_error",watch="paused"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="io_error",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="c",state="paused",reason="io_error",watch="paused"}', values: '_x5 1x20'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="io_error",severity="critical"}', values: '_x5 1x20'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftHostStorageFailing}
      - eval_time: 5m
        alertname: VirtdriftHostStorageFailing
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host, finding: io_error}
            exp_annotations:
              summary: '3 VMs on kvm1 are paused by I/O errors'
              description: 'They include a, b, c.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststoragefailing
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: the host's leak pages only in its last hour
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_memory_full_seconds{job="virtdrift",instance="kvm1"}', values: '3900-60x30'}
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm1",kind="memory_nearly_full",severity="critical"}', values: '_x6 1x24'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftHostMemoryRunningOut}
      - eval_time: 10m
        alertname: VirtdriftHostMemoryRunningOut
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host}
            exp_annotations:
              summary: 'kvm1 is running out of memory'
              description: 'At the present trend, it will be full in 55m 0s.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostmemoryrunningout
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: the host's lasting anomaly warns; a short one does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_anomalous{job="virtdrift",instance="kvm1"}', values: '1x30'}
      - {series: 'virtdrift_host_anomaly_cause_info{job="virtdrift",instance="kvm1",metric="disk_latency_seconds"}', values: '1x30'}
      - {series: 'virtdrift_host_anomalous{job="virtdrift",instance="kvm2"}', values: '1x10 0x20'}
    alert_rule_test:
      - {eval_time: 14m, alertname: VirtdriftHostAnomaly}
      - eval_time: 16m
        alertname: VirtdriftHostAnomaly
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'kvm1 is not behaving as usual'
              description: 'The leading cause is disk_latency_seconds.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostanomaly
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: the host's new normal is announced
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_new_normals_total{job="virtdrift",instance="kvm1"}', values: '2x19 3x30'}
      - {series: 'virtdrift_host_anomaly_cause_info{job="virtdrift",instance="kvm1",metric="disk_latency_seconds"}', values: '1x19 stale'}
    alert_rule_test:
      - {eval_time: 19m, alertname: VirtdriftHostNewNormal}
      - eval_time: 21m
        alertname: VirtdriftHostNewNormal
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: info, scope: host}
            exp_annotations:
              summary: 'kvm1 has a new normal'
              description: 'The anomaly ended because the model learned the change, and not because the change went away. The leading cause was disk_latency_seconds.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostnewnormal
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: a libvirt outage warns; a restart does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '0x30'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1 1 0 1x20'}
    alert_rule_test:
      - {eval_time: 2m, alertname: VirtdriftLibvirtDown}
      - eval_time: 4m
        alertname: VirtdriftLibvirtDown
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 cannot reach libvirt'
              description: 'The VMs may still run, but they are not scored. The agent''s log names the cause and the remedy.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftlibvirtdown
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: an agent stays known under any job name; other exporters are not ours
    interval: 1m
    input_series:
      - {series: 'up{job="libvirt",instance="kvm1"}', values: '1x2 0x200'}
      - {series: 'virtdrift_build_info{job="libvirt",instance="kvm1"}', values: '1x2 stale'}
      - {series: 'up{job="node",instance="kvm1"}', values: '1x2 0x200'}
    alert_rule_test:
      - {eval_time: 5m, alertname: VirtdriftAgentDown}
      - eval_time: 3h
        alertname: VirtdriftAgentDown
        exp_alerts:
          - exp_labels: {job: libvirt, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 is down'
              description: 'Prometheus cannot scrape it, so none of the VMs on this host is watched.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentdown
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: an agent that never answered is known by its job
    interval: 1m
    input_series:
      - {series: 'up{job="virtdrift",instance="kvm1"}', values: '0x30'}
      - {series: 'up{job="virtdrift",instance="kvm2"}', values: '1x30'}
    alert_rule_test:
      - eval_time: 4m
        alertname: VirtdriftAgentDown
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 is down'
              description: 'Prometheus cannot scrape it, so none of the VMs on this host is watched.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentdown
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: a stopped loop warns; a wrong clock does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="virtdrift",instance="kvm1"}', values: '0+60x5 300x20'}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="virtdrift",instance="kvm2"}', values: '-9000+60x30'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftAgentStalled}
      - eval_time: 12m
        alertname: VirtdriftAgentStalled
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 has stopped sampling'
              description: 'It answers scrapes, but with old values.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentstalled
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: saves that keep failing warn; one failure does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_model_saves_failing{job="virtdrift",instance="kvm1"}', values: '1x30'}
      - {series: 'virtdrift_model_saves_failing{job="virtdrift",instance="kvm2"}', values: '1x5 0x25'}
    alert_rule_test:
      - {eval_time: 14m, alertname: VirtdriftSavesFailing}
      - eval_time: 16m
        alertname: VirtdriftSavesFailing
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 cannot save its models'
              description: 'Scoring goes on, but a restart would lose what was learned since the last save. The state folder is probably full or read-only, or holds a file that cannot be read.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftsavesfailing
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

  - name: a collector that stays late warns, unless libvirt is down
    interval: 1m
    input_series:
      - {series: 'virtdrift_collector_success{job="virtdrift",instance="kvm1",collector="domains"}', values: '0x30'}
      - {series: 'virtdrift_collector_success{job="virtdrift",instance="kvm1",collector="pools"}', values: '0x30'}
      - {series: 'virtdrift_collector_success{job="virtdrift",instance="kvm2",collector="domains"}', values: '0x30'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '0x30'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftCollectorFailing}
      - eval_time: 11m
        alertname: VirtdriftCollectorFailing
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, collector: domains, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 has no current figures from its collector domains'
              description: 'What it reads is old or missing. "virtdrift status" on that host names the cause and the remedy.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftcollectorfailing
              dashboard_url: http://localhost:3000/d/virtdrift-host?var-instance=kvm1

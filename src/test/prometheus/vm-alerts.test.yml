# Each VM alert fires for one VM, and not before its time, nor for the other VMs of its case.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
  - name: an anomaly names its cause and figures, and the VM as text; a short one is silent
    interval: 1m
    input_series:
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",kind="anomalous",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",metric="disk_latency_seconds"}', values: '1x30'}
      - {series: 'virtdrift_anomaly_cause_observed{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",metric="disk_latency_seconds"}', values: '0.031x30'}
      - {series: 'virtdrift_anomaly_cause_usual{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",metric="disk_latency_seconds"}', values: '0.0015x30'}
      - {series: 'libvirt_domain_openstack_info{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",instance_name="{{ \"shop\" }}",project_name="retail"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="brief",kind="anomalous",severity="warning"}', values: '1x7 stale'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmAnomaly}
      - eval_time: 11m
        alertname: VirtdriftVmAnomaly
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: 'a"} \ {{.*}} `&', severity: warning, scope: vm, finding: anomalous}
            exp_annotations:
              summary: 'a"} \ {{.*}} `& on kvm1 is not behaving as usual'
              description: 'The leading cause is disk_latency_seconds. disk_latency_seconds is 31m, usually 1.5m.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmanomaly
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=a%22%7D+%5C+%7B%7B.%2A%7D%7D+%60%26
              nova: '"{{ \"shop\" }}" in project "retail"'

  - name: neither a failed scrape nor a change of cause restarts the wait
    interval: 1m
    input_series:
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="anomalous",severity="warning"}', values: '1x4 stale 1x20'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="web",metric="cpu_usage_ratio"}', values: '1x4 stale'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="web",metric="memory_used_ratio"}', values: '_x6 1x20'}
      - {series: 'virtdrift_memory_full_seconds{job="virtdrift",instance="kvm1",domain="web"}', values: '7200x30'}
    alert_rule_test:
      - eval_time: 11m
        alertname: VirtdriftVmAnomaly
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm, finding: anomalous}
            exp_annotations:
              summary: 'web on kvm1 is not behaving as usual'
              description: 'The leading cause is memory_used_ratio. Memory will be full in 2h 0m 0s.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmanomaly
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a victim names the suspect; a throttled VM, the suspect and a host with no suspect are silent
    interval: 1m
    input_series:
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="web"}', values: '0.2x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="losing_cpu",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="web"}', values: '0x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '0.2x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="losing_cpu",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="suspect",severity="notice"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="capped"}', values: '0.01x30'}
      - {series: 'virtdrift_cpu_throttled_ratio{job="virtdrift",instance="kvm1",domain="capped"}', values: '0.6x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm2",domain="web"}', values: '0.2x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="web",kind="losing_cpu",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm2",domain="web"}', values: '0x30'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmNoisyNeighbour}
      - eval_time: 9m
        alertname: VirtdriftVmNoisyNeighbour
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm, finding: noisy_neighbour}
            exp_annotations:
              summary: 'web on kvm1 is losing CPU to a neighbour'
              description: 'Its vCPUs wait for a host CPU 20% of the time. The leading suspect on this host is hog.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a suspect can be the victim of another
    interval: 1m
    input_series:
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="web"}', values: '0.2x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="losing_cpu",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="web"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="suspect",severity="notice"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '0.05x30'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '0.8x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="suspect",severity="notice"}', values: '1x30'}
    alert_rule_test:
      - eval_time: 9m
        alertname: VirtdriftVmNoisyNeighbour
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm, finding: noisy_neighbour}
            exp_annotations:
              summary: 'web on kvm1 is losing CPU to a neighbour'
              description: 'Its vCPUs wait for a host CPU 20% of the time. The leading suspect on this host is hog.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: heavy steal pages even with no suspect; light steal does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="web"}', values: '0.5x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="starved",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_cpu_steal_ratio{job="virtdrift",instance="kvm1",domain="db"}', values: '0.2x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="losing_cpu",severity="warning"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmStarved}
      - eval_time: 9m
        alertname: VirtdriftVmStarved
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: critical, scope: vm, finding: starved}
            exp_annotations:
              summary: 'web on kvm1 is starved of CPU'
              description: 'Its vCPUs wait for a host CPU 50% of the time. No other VM is above its own normal, so look for overcommitment or a busy host process.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a leak pages only in its last hour
    interval: 1m
    input_series:
      - {series: 'virtdrift_memory_full_seconds{job="virtdrift",instance="kvm1",domain="web"}', values: '3900-60x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="memory_nearly_full",severity="critical"}', values: '_x6 1x24'}
      - {series: 'virtdrift_memory_full_seconds{job="virtdrift",instance="kvm1",domain="slow"}', values: '40000-60x30'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmMemoryRunningOut}
      - eval_time: 10m
        alertname: VirtdriftVmMemoryRunningOut
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: critical, scope: vm}
            exp_annotations:
              summary: 'web on kvm1 is running out of memory'
              description: 'At the present trend, it will be full in 55m 0s.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmmemoryrunningout
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: an I/O error pages; a user's pause does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="web",state="paused",reason="io_error",watch="paused"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="io_error",severity="critical"}', values: '1x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="db",state="paused",reason="user",watch="paused"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 0m, alertname: VirtdriftVmPausedByIoError}
      - eval_time: 2m
        alertname: VirtdriftVmPausedByIoError
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: critical, scope: vm, finding: io_error}
            exp_annotations:
              summary: 'web on kvm1 is paused by an I/O error'
              description: 'QEMU stopped the guest because a disk request failed. Its storage is probably full or out of reach.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmpausedbyioerror
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a sustained burst warns; frequent short ones do not
    interval: 1m
    input_series:
      - {series: 'virtdrift_burst_seconds_total{job="virtdrift",instance="kvm1",domain="web"}', values: '0+60x30'}
      - {series: 'virtdrift_burst_seconds_total{job="virtdrift",instance="kvm1",domain="spiky"}', values: '0+15x30'}
    alert_rule_test:
      - {eval_time: 10m, alertname: VirtdriftVmSustainedBurst}
      - eval_time: 16m
        alertname: VirtdriftVmSustainedBurst
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm, finding: bursting}
            exp_annotations:
              summary: 'web on kvm1 is in a sustained burst of packets'
              description: 'Its packets arrived well above their calm rate for 100% of the last minutes.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsustainedburst
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a VM that stays unreadable warns; a migrating one does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="web",state="running",reason="booted",watch="unobservable"}', values: '1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="unobservable",severity="warning"}', values: '1x30'}
      - {series: 'virtdrift_last_sample_timestamp_seconds{job="virtdrift",instance="kvm1",domain="web"}', values: '0x30'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="moving",state="running",reason="booted",watch="migrating"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmUnobservable}
      - eval_time: 11m
        alertname: VirtdriftVmUnobservable
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm, finding: unobservable}
            exp_annotations:
              summary: 'web on kvm1 cannot be read'
              description: 'Its QEMU does not answer, so it is not scored. The last full reading was 11m 0s ago.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmunobservable
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: warm-up is stuck only well past its own host's setting
    interval: 1m
    input_series:
      - {series: 'virtdrift_warm_up_seconds{job="virtdrift",instance="kvm1"}', values: '900x60'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="web",state="running",reason="booted",watch="warming_up"}', values: '1x20 stale 1x40'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="db",state="running",reason="booted",watch="warming_up"}', values: '1x15 stale'}
      - {series: 'virtdrift_warm_up_seconds{job="virtdrift",instance="kvm2"}', values: '86400x60'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm2",domain="web",state="running",reason="booted",watch="warming_up"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 44m, alertname: VirtdriftVmWarmUpStuck}
      - eval_time: 50m
        alertname: VirtdriftVmWarmUpStuck
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: warning, scope: vm}
            exp_annotations:
              summary: 'web on kvm1 is stuck in warm-up'
              description: 'Its model is not ready after 50m 0s, so no anomaly of this VM can be reported.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmwarmupstuck
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''

  - name: a new normal is announced with its cause; one from before a restart is not
    interval: 1m
    input_series:
      - {series: 'virtdrift_new_normals_total{job="virtdrift",instance="kvm1",domain="web"}', values: '0x19 1x30'}
      - {series: 'virtdrift_anomaly_cause_info{job="virtdrift",instance="kvm1",domain="web",metric="disk_latency_seconds"}', values: '1x19 stale'}
      - {series: 'virtdrift_new_normals_total{job="virtdrift",instance="kvm1",domain="db"}', values: '_x18 3x30'}
    alert_rule_test:
      - {eval_time: 19m, alertname: VirtdriftVmNewNormal}
      - eval_time: 21m
        alertname: VirtdriftVmNewNormal
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, severity: info, scope: vm}
            exp_annotations:
              summary: 'web on kvm1 has a new normal'
              description: 'The anomaly ended because the model learned the change, and not because the change went away. The leading cause was disk_latency_seconds.'
              runbook_url: file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnewnormal
              dashboard_url: http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web
              nova: ''
      - {eval_time: 40m, alertname: VirtdriftVmNewNormal}

# Each host alert fires for kvm1, and not before its time, nor for the other hosts of its case.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
  - name: three VMs in trouble are an event; two are not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="a",uuid="u-a",kind="silent",title="silent",part="00",words="x"}', values: '-1x60'}
    alert_rule_test:
      - {eval_time: 6m, alertname: VirtdriftHostWideEvent}
      - eval_time: 8m
        alertname: VirtdriftHostWideEvent
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: '3 VMs on kvm1 are in trouble at once'
              description: 'They include a, b, c. silent: 1.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Look at what they share: the host''s storage, uplink and CPUs.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostwideevent'

  - name: three VMs of a hundred are no event
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="silent",severity="warning"}', values: '1x60'}
      - {series: 'instance_watch:virtdrift_vms:count{job="virtdrift",instance="kvm1",watch="scored"}', values: '100x30'}
    alert_rule_test:
      - {eval_time: 20m, alertname: VirtdriftHostWideEvent}

  - name: three starved VMs page for the host; two do not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="hog",uuid="u-hog",nova_name="build"}', values: '1x60'}
      - {series: 'virtdrift_steal_suspect_ratio{job="virtdrift",instance="kvm1",domain="hog"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftHostOverloaded}
      - eval_time: 6m
        alertname: VirtdriftHostOverloaded
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host}
            exp_annotations:
              summary: '3 VMs on kvm1 are starved of CPU'
              description: 'They include a, b, c. The leading suspect is hog ("build").'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Stop placing VMs here. Migrate or cap the suspect, or else the busiest VMs.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostoverloaded'

  - name: three I/O errors page for the host; two do not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="io_error",severity="critical"}', values: '_x5 1x50'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="a",harm="failing",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 5m, alertname: VirtdriftHostStorageFailing}
      - eval_time: 6m
        alertname: VirtdriftHostStorageFailing
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host}
            exp_annotations:
              summary: 'Storage is failing for 3 VMs on kvm1'
              description: 'They include a, b, c. On ceph volumes: 1.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Repair that storage or this host''s path to it, and then resume the VMs that are paused.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststoragefailing'

  - name: slow storage for three VMs of one host pages for the host, and not for the backend
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="b",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="c",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="a",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="b",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="a",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="a",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="b",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="b",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="c",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="c",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftHostStorageSlow}
      - eval_time: 6m
        alertname: VirtdriftHostStorageSlow
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host}
            exp_annotations:
              summary: 'Storage is slow for 3 VMs on kvm1'
              description: 'They include a, b, c. On ceph volumes: 3.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Check that storage, and this host''s path to it.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthoststorageslow'
      - {eval_time: 20m, alertname: VirtdriftStorageSlow}

  - name: a filling pool gives the time left
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm1",kind="pool_filling",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_host_condition_text{job="virtdrift",instance="kvm1",kind="pool_filling",title="storage running out",part="00",words="pool images is "}', values: '81x60'}
      - {series: 'virtdrift_host_condition_text{job="virtdrift",instance="kvm1",kind="pool_filling",title="storage running out",part="01",words="% used, and full in "}', values: '3.2x60'}
      - {series: 'virtdrift_host_condition_text{job="virtdrift",instance="kvm1",kind="pool_filling",title="storage running out",part="02",words=" h"}', values: '-1x60'}
    alert_rule_test:
      - {eval_time: 2m, alertname: VirtdriftPoolFilling}
      - eval_time: 4m
        alertname: VirtdriftPoolFilling
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host, kind: pool_filling}
            exp_annotations:
              summary: 'kvm1: storage running out'
              description: 'pool images is 81% used, and full in 3.2 h.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Delete or move volumes, or grow the pool, before its VMs are paused.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftpoolfilling'

  - name: the host's leak pages
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm1",kind="memory_nearly_full",severity="critical"}', values: '_x6 1x24'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftHostMemoryRunningOut}
      - eval_time: 10m
        alertname: VirtdriftHostMemoryRunningOut
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: critical, scope: host, kind: memory_nearly_full}
            exp_annotations:
              summary: 'kvm1: memory nearly full'
              description: '"virtdrift status" on that host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Stop the process that grows, or move VMs away, before the kernel kills one.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostmemoryrunningout'

  - name: the host's lasting harm warns, with its figures; a short one does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm1",kind="slowed",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_host_condition_text{job="virtdrift",instance="kvm1",kind="slowed",title="slowed",part="00",words="disk latency "}', values: '31x60'}
      - {series: 'virtdrift_host_condition_text{job="virtdrift",instance="kvm1",kind="slowed",title="slowed",part="01",words=" ms"}', values: '-1x60'}
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm2",kind="slowed",severity="warning"}', values: '1x10 stale'}
    alert_rule_test:
      - {eval_time: 14m, alertname: VirtdriftHostAnomaly}
      - eval_time: 16m
        alertname: VirtdriftHostAnomaly
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host, kind: slowed}
            exp_annotations:
              summary: 'kvm1: slowed'
              description: 'disk latency 31 ms.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Look for work on the host itself, such as a backup or a RAID rebuild.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostanomaly'

  - name: the host's new normal is announced
    interval: 1m
    input_series:
      - {series: 'virtdrift_host_condition_info{job="virtdrift",instance="kvm1",kind="new_normal",severity="notice"}', values: '_x20 1x30'}
    alert_rule_test:
      - {eval_time: 19m, alertname: VirtdriftHostNewNormal}
      - eval_time: 21m
        alertname: VirtdriftHostNewNormal
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: info, scope: host, kind: new_normal}
            exp_annotations:
              summary: 'kvm1: new normal'
              description: '"virtdrift status" on that host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'If this was a fault, it is still there, and will not be reported again.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdrifthostnewnormal'

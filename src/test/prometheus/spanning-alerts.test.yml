# Alerts that last across failed scrapes and migrations, or that join VMs or hosts.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
  - name: a victim names the suspect; a throttled VM, the suspect and a host with no suspect are silent
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="losing_cpu",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="losing_cpu",title="losing CPU",part="00",words="waits for a host CPU "}', values: '20x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="losing_cpu",title="losing CPU",part="01",words="% of the time; the likeliest cause is hog"}', values: '-1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="hog",uuid="u-hog"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="losing_cpu",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="suspect",severity="notice"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="throttled",severity="notice"}', values: '1x60'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm2",domain="far",uuid="u-far"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="far",kind="losing_cpu",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmNoisyNeighbour}
      - eval_time: 9m
        alertname: VirtdriftVmNoisyNeighbour
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: noisy_neighbour}
            exp_annotations:
              summary: 'web on kvm1: losing CPU'
              description: 'waits for a host CPU 20% of the time; the likeliest cause is hog.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Migrate or cap the VM that is named.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour'

  - name: a suspect can be the victim of another
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="losing_cpu",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="suspect",severity="notice"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="hog",uuid="u-hog"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="hog",kind="suspect",severity="notice"}', values: '1x60'}
    alert_rule_test:
      - eval_time: 9m
        alertname: VirtdriftVmNoisyNeighbour
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: noisy_neighbour}
            exp_annotations:
              summary: 'web on kvm1: noisy neighbour'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Migrate or cap the VM that is named.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnoisyneighbour'

  - name: a failed scrape does not restart the wait
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x4 stale 1x20'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x4 stale 1x20'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="hung",severity="warning"}', values: '1x4 stale 1x20'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="silent",severity="warning"}', values: '1x4 stale 1x20'}
    alert_rule_test:
      - eval_time: 11m
        alertname: VirtdriftVmSilent
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: silent}
            exp_annotations:
              summary: 'web on kvm1: silent'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Check its port and its console. If it is meant to be quiet, run "virtdrift accept" with its UUID.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsilent'

  - name: an alert has the latest words of a condition that has just lapsed
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x10 stale'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="at_limit",severity="notice"}', values: '1x10 stale'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="at_limit",title="at its limit",part="00",words="disk vda is at its limit of "}', values: '5x10 stale'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="at_limit",title="at its limit",part="01",words=" requests a second"}', values: '-1x10 stale'}
    alert_rule_test:
      - eval_time: 11m
        alertname: VirtdriftVmAtLimit
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: info, scope: vm, finding: at_limit}
            exp_annotations:
              summary: 'web on kvm1: at its limit'
              description: 'disk vda is at its limit of 5 requests a second.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Nothing, unless its owner wants a higher limit.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmatlimit'

  - name: an alert follows its VM through a long migration, under the labels with which it began
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x20 stale'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="starved",severity="critical"}', values: '1x10 stale'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="migrating",severity="notice"}', values: '_x11 1x9 stale'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="migrating",title="migrating",part="00",words="not scored meanwhile"}', values: '_x11 -1x9 stale'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm2",domain="web",uuid="u-web"}', values: '_x21 1x30'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="web",kind="starved",severity="critical"}', values: '_x21 1x30'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm2",domain="web",uuid="u-web",kind="starved",title="starved of CPU",part="00",words="waits for a host CPU "}', values: '_x21 45x30'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm2",domain="web",uuid="u-web",kind="starved",title="starved of CPU",part="01",words="% of the time"}', values: '_x21 -1x30'}
    alert_rule_test:
      - eval_time: 20m
        alertname: VirtdriftVmStarved
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: starved}
            exp_annotations:
              summary: 'web on kvm1: starved'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Migrate or cap the VM that is named. If none is, move VMs off this host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved'
      - eval_time: 23m
        alertname: VirtdriftVmStarved
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: starved}
            exp_annotations:
              summary: 'web on kvm2: starved of CPU'
              description: 'waits for a host CPU 45% of the time.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm2&var-domain=web'
              nova: ''
              action: 'Migrate or cap the VM that is named. If none is, move VMs off this host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved'
      - eval_time: 45m
        alertname: VirtdriftVmStarved
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: starved}
            exp_annotations:
              summary: 'web on kvm2: starved of CPU'
              description: 'waits for a host CPU 45% of the time.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm2&var-domain=web'
              nova: ''
              action: 'Migrate or cap the VM that is named. If none is, move VMs off this host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstarved'

  - name: a crash ends for good once the VM has run on another host; the host that it had just left does not count
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="crashed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="web",uuid="u-web",kind="crashed",title="crashed",part="00",words="its QEMU process died"}', values: '-1x60'}
      - {series: 'libvirt_domain_openstack_info{job="virtdrift",instance="kvm2",domain="web",instance_id="u-web"}', values: '1 stale _x9 1x5 stale'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm2",domain="web",state="running"}', values: '1 stale _x9 1x5 stale'}
    alert_rule_test:
      - eval_time: 10m
        alertname: VirtdriftVmCrashed
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: crashed}
            exp_annotations:
              summary: 'web on kvm1: crashed'
              description: 'its QEMU process died.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Find the cause in its log under /var/log/libvirt/qemu, and start it. If it is to stay off, run "virtdrift accept" with its UUID.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmcrashed'
      - {eval_time: 14m, alertname: VirtdriftVmCrashed}
      - {eval_time: 40m, alertname: VirtdriftVmCrashed}

  - name: slow shared storage is one alert, and holds back those of its VMs, but not a failure
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="web",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="web",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="db",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="db",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm2",domain="far",uuid="u-far"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm2",domain="far",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm2",domain="far",harm="slow",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="far",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="failing_requests",severity="critical"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftStorageSlow}
      - eval_time: 6m
        alertname: VirtdriftStorageSlow
        exp_alerts:
          - exp_labels: {job: virtdrift, kind: ceph, backend: volumes, harm: slow, severity: critical, scope: fleet}
            exp_annotations:
              summary: 'ceph volumes is slow for 3 VMs'
              description: '3 of its 3 VMs are harmed, on 2 hosts. Their own alerts are held back.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-fleet'
              action: 'Check the health and the load of that storage, and its network. Moving VMs will not help.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftstorageslow'
      - {eval_time: 20m, alertname: VirtdriftVmStorageSlow}
      - eval_time: 20m
        alertname: VirtdriftVmFailingRequests
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: failing_requests}
            exp_annotations:
              summary: 'web on kvm1: failing requests'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Repair that storage, and then have the owner check the guest''s file systems.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmfailingrequests'

  - name: failing shared storage is one alert; one that had fired before goes on
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm2"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="web",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="web",harm="failing",kind="ceph",backend="volumes",shared="true"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm1",domain="db",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm1",domain="db",harm="failing",kind="ceph",backend="volumes",shared="true"}', values: '_x5 1x50'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="io_error",severity="critical"}', values: '_x5 1x50'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm2",domain="far",uuid="u-far"}', values: '1x60'}
      - {series: 'virtdrift_disk_backend_info{job="virtdrift",instance="kvm2",domain="far",target_device="vda",kind="ceph",backend="volumes"}', values: '1x60'}
      - {series: 'virtdrift_backend_harm_info{job="virtdrift",instance="kvm2",domain="far",harm="failing",kind="ceph",backend="volumes",shared="true"}', values: '_x5 1x50'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm2",domain="far",kind="io_error",severity="critical"}', values: '_x5 1x50'}
    alert_rule_test:
      - {eval_time: 4m, alertname: VirtdriftStorageFailing}
      - eval_time: 7m
        alertname: VirtdriftStorageFailing
        exp_alerts:
          - exp_labels: {job: virtdrift, kind: ceph, backend: volumes, harm: failing, severity: critical, scope: fleet}
            exp_annotations:
              summary: 'ceph volumes is failing for 3 VMs'
              description: '3 of its 3 VMs are harmed, on 2 hosts. Their own alerts are held back.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-fleet'
              action: 'Repair that storage, and then resume the VMs that are paused. "virtdrift status --fleet" lists them.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftstoragefailing'
      - eval_time: 20m
        alertname: VirtdriftVmPausedByIoError
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: io_error}
            exp_annotations:
              summary: 'web on kvm1: io error'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Free space on that storage or restore the path to it, and then run "virsh resume".'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmpausedbyioerror'

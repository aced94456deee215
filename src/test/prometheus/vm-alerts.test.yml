# Each VM alert fires for one VM, and not before its time, nor for the other VMs of its case.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
  - name: slow storage gives its figures in words, and the VM as text; a short or mild one does not page
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",uuid="u-1",nova_name="{{ \"shop\" }}",project="retail"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",kind="slowed",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",uuid="u-1",kind="slowed",title="slowed",part="00",words="disk latency "}', values: '31x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",uuid="u-1",kind="slowed",title="slowed",part="01",words=" ms, usually "}', values: '1.5x60'}
      - {series: 'virtdrift_condition_text{job="virtdrift",instance="kvm1",domain="a\"} \\ {{.*}} `&",uuid="u-1",kind="slowed",title="slowed",part="02",words=" ms"}', values: '-1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="brief",uuid="u-brief"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="brief",kind="slowed",severity="critical"}', values: '1x5 stale'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="slowed",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmStorageSlow}
      - eval_time: 9m
        alertname: VirtdriftVmStorageSlow
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: 'a"} \ {{.*}} `&', uuid: u-1, severity: critical, scope: vm, finding: slowed, nova_name: '{{ "shop" }}', project: retail}
            exp_annotations:
              summary: 'a"} \ {{.*}} `& ("{{ \"shop\" }}") on kvm1: slowed'
              description: 'disk latency 31 ms, usually 1.5 ms.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=a%22%7D+%5C+%7B%7B.%2A%7D%7D+%60%26'
              nova: '"{{ \"shop\" }}" in project "retail"'
              action: 'Check the health and the load of that storage, and the path to it.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmstorageslow'

  - name: a VM that is slowed otherwise warns
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="slowed",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmSlowed}
      - eval_time: 11m
        alertname: VirtdriftVmSlowed
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: slowed}
            exp_annotations:
              summary: 'web on kvm1: slowed'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Look up the first metric in the runbook.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmslowed'

  - name: a mere change is a notice
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="anomalous",severity="notice"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="anomalous",severity="notice"}', values: '1x7 stale'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmAnomaly}
      - eval_time: 11m
        alertname: VirtdriftVmAnomaly
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: info, scope: vm, finding: anomalous}
            exp_annotations:
              summary: 'web on kvm1: anomalous'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'If memory is running out, tell its owner. A mere change needs nothing.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmanomaly'

  - name: so is a limit
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="at_limit",severity="notice"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmAtLimit}
      - eval_time: 11m
        alertname: VirtdriftVmAtLimit
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: info, scope: vm, finding: at_limit}
            exp_annotations:
              summary: 'web on kvm1: at limit'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Nothing, unless its owner wants a higher limit.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmatlimit'

  - name: so is a sustained burst; frequent short ones are nothing
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="bursting",severity="notice"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="bursting",severity="notice"}', values: '1 stale _ _ 1 stale _ _ 1 stale _ _ 1 stale'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmSustainedBurst}
      - eval_time: 11m
        alertname: VirtdriftVmSustainedBurst
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: info, scope: vm, finding: bursting}
            exp_annotations:
              summary: 'web on kvm1: bursting'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Nothing, unless the traffic is an attack.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmsustainedburst'

  - name: silence warns
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="silent",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmSilent}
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

  - name: a hang warns
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="hung",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 0m, alertname: VirtdriftVmHung}
      - eval_time: 1m
        alertname: VirtdriftVmHung
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: hung}
            exp_annotations:
              summary: 'web on kvm1: hung'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Look at its console, and have its owner reset it.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmhung'

  - name: a leak pages where a rule says so
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="memory_nearly_full",severity="critical"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 1m, alertname: VirtdriftVmMemoryRunningOut}
      - eval_time: 2m
        alertname: VirtdriftVmMemoryRunningOut
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: critical, scope: vm, finding: memory_nearly_full}
            exp_annotations:
              summary: 'web on kvm1: memory nearly full'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Have its owner restart the process that grows.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmmemoryrunningout'

  - name: an I/O error pages; a user's pause does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="io_error",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="paused",severity="notice"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 1m, alertname: VirtdriftVmPausedByIoError}
      - eval_time: 2m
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

  - name: failing requests page
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="failing_requests",severity="critical"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 1m, alertname: VirtdriftVmFailingRequests}
      - eval_time: 2m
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

  - name: a VM that stays unreadable warns; a migrating one does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="unobservable",severity="warning"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="migrating",severity="notice"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftVmUnobservable}
      - eval_time: 11m
        alertname: VirtdriftVmUnobservable
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: unobservable}
            exp_annotations:
              summary: 'web on kvm1: unobservable'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Check whether its QEMU is stopped or waits for storage.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmunobservable'

  - name: heavy steal pages even with no suspect; light steal does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="starved",severity="critical"}', values: '1x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="db",kind="losing_cpu",severity="warning"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 7m, alertname: VirtdriftVmStarved}
      - eval_time: 9m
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

  - name: warm-up is stuck only well past its own host's setting
    interval: 1m
    input_series:
      - {series: 'virtdrift_warm_up_seconds{job="virtdrift",instance="kvm1"}', values: '900x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="web",watch="warming_up"}', values: '1x20 stale 1x40'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="db",uuid="u-db"}', values: '1x60'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm1",domain="db",watch="warming_up"}', values: '1x15 stale'}
      - {series: 'virtdrift_warm_up_seconds{job="virtdrift",instance="kvm2"}', values: '86400x60'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm2",domain="far",uuid="u-far"}', values: '1x60'}
      - {series: 'virtdrift_domain_state_info{job="virtdrift",instance="kvm2",domain="far",watch="warming_up"}', values: '1x60'}
    alert_rule_test:
      - {eval_time: 44m, alertname: VirtdriftVmWarmUpStuck}
      - eval_time: 50m
        alertname: VirtdriftVmWarmUpStuck
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: warning, scope: vm, finding: warm_up_stuck}
            exp_annotations:
              summary: 'web on kvm1: warm up stuck'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'Run "virtdrift doctor" on its host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmwarmupstuck'

  - name: a new normal is announced
    interval: 1m
    input_series:
      - {series: 'virtdrift_libvirt_up{job="virtdrift",instance="kvm1"}', values: '1x200'}
      - {series: 'virtdrift_domain_info{job="virtdrift",instance="kvm1",domain="web",uuid="u-web"}', values: '1x60'}
      - {series: 'virtdrift_condition_info{job="virtdrift",instance="kvm1",domain="web",kind="new_normal",severity="notice"}', values: '_x20 1x9 stale'}
    alert_rule_test:
      - {eval_time: 19m, alertname: VirtdriftVmNewNormal}
      - eval_time: 21m
        alertname: VirtdriftVmNewNormal
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, domain: web, uuid: u-web, severity: info, scope: vm, finding: new_normal}
            exp_annotations:
              summary: 'web on kvm1: new normal'
              description: '"virtdrift status" on its host has the details.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-vm?var-instance=kvm1&var-domain=web'
              nova: ''
              action: 'If this was a fault, it is still there, and will not be reported again.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftvmnewnormal'
      - {eval_time: 40m, alertname: VirtdriftVmNewNormal}

# Each alert about an agent fires for kvm1, and not before its time, nor for the other hosts of its case.
rule_files: [../../../conf/prometheus/findings.rules.yml, ../../../conf/prometheus/alerts.rules.yml]
group_eval_order: [virtdrift-findings, virtdrift-alerts]
evaluation_interval: 1m

tests:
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
              description: 'The VMs may still run, but they are not scored.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Run "virtdrift doctor" on that host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftlibvirtdown'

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
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Check that the host is up, and then run "systemctl status virtdrift".'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentdown'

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
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Check that the host is up, and then run "systemctl status virtdrift".'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentdown'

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
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Restart it.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftagentstalled'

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
              description: 'Scoring goes on, but a restart would lose what was learned since the last save.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Check that its state folder is neither full nor read-only, and that it owns every file there.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftsavesfailing'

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
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host, collector: domains}
            exp_annotations:
              summary: 'virtdrift on kvm1 has no current figures from its collector domains'
              description: 'What it reads is old or missing.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Run "virtdrift status" on that host.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftcollectorfailing'

  - name: settings that stay refused warn; a slip that is mended does not
    interval: 1m
    input_series:
      - {series: 'virtdrift_settings_reload_failed{job="virtdrift",instance="kvm1"}', values: '1x30'}
      - {series: 'virtdrift_settings_reload_failed{job="virtdrift",instance="kvm2"}', values: '1x3 0x25'}
    alert_rule_test:
      - {eval_time: 9m, alertname: VirtdriftReloadFailed}
      - eval_time: 11m
        alertname: VirtdriftReloadFailed
        exp_alerts:
          - exp_labels: {job: virtdrift, instance: kvm1, severity: warning, scope: host}
            exp_annotations:
              summary: 'virtdrift on kvm1 has refused its settings'
              description: 'The rules from before still apply, and it would not start with this file.'
              dashboard_url: 'http://localhost:3000/d/virtdrift-host?var-instance=kvm1'
              action: 'Run "virtdrift check-config" on that host, mend the file, and reload.'
              runbook_url: 'file:///usr/share/doc/virtdrift/docs/runbooks.md#virtdriftreloadfailed'

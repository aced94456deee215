# A complete Alertmanager configuration for virtdrift's alerts. Put your own receivers at the end.
route:
  receiver: warnings
  # By host and not by alert, so that what happens together on a host arrives together.
  group_by: [job, instance]
  # Long enough for a page about the same event to overtake the warning.
  group_wait: 2m
  group_interval: 5m
  repeat_interval: 12h
  routes:
    - matchers: ['severity="critical"']
      receiver: pages
      group_wait: 30s
      repeat_interval: 4h
    - matchers: ['severity="info"']
      receiver: notices
    # A broken network takes many agents away at once.
    - matchers: ['alertname="VirtdriftAgentDown"']
      group_by: [job, alertname]

# No warning ever hides a page, and nothing hides a new normal.
inhibit_rules:
  # An event of the whole host stands for the warnings of its VMs.
  - source_matchers: ['alertname=~"Virtdrift(HostWideEvent|HostOverloaded|HostStorageFailing|HostMemoryRunningOut|LibvirtDown|AgentDown|AgentStalled)"']
    target_matchers: ['alertname=~"Virtdrift(Vm.+|HostAnomaly)"', 'severity="warning"']
    equal: [job, instance]
  # A known cause stands for the event that it caused.
  - source_matchers: ['alertname=~"Virtdrift(HostOverloaded|HostStorageFailing|HostMemoryRunningOut|LibvirtDown|AgentDown|AgentStalled)"']
    target_matchers: ['alertname="VirtdriftHostWideEvent"']
    equal: [job, instance]
  # The host's page stands for its VMs' pages about the same finding.
  - source_matchers: ['alertname=~"Virtdrift(HostOverloaded|HostStorageFailing)"']
    target_matchers: ['alertname=~"Virtdrift(VmStarved|VmPausedByIoError)"']
    equal: [job, instance, finding]
  # A VM's page stands for its warnings.
  - source_matchers: ['alertname=~"VirtdriftVm.+"', 'severity="critical"']
    target_matchers: ['alertname=~"VirtdriftVm.+"', 'severity="warning"']
    equal: [job, instance, domain]
  # Of two warnings about one VM, the one that says more is sent.
  - source_matchers: ['alertname="VirtdriftVmNoisyNeighbour"']
    target_matchers: ['alertname="VirtdriftVmAnomaly"']
    equal: [job, instance, domain]
  - source_matchers: ['alertname="VirtdriftVmAnomaly"']
    target_matchers: ['alertname="VirtdriftVmSustainedBurst"']
    equal: [job, instance, domain]
  # A VM's load is part of its host's.
  - source_matchers: ['alertname="VirtdriftVmAnomaly"']
    target_matchers: ['alertname="VirtdriftHostAnomaly"']
    equal: [job, instance]

receivers:
  - name: pages
    webhook_configs:
      - url: http://127.0.0.1:5001/pages
  - name: warnings
    webhook_configs:
      - url: http://127.0.0.1:5001/warnings
  # A new normal is a fact and not a state, so its end is no news.
  - name: notices
    webhook_configs:
      - url: http://127.0.0.1:5001/notices
        send_resolved: false

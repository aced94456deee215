# A complete Alertmanager configuration for virtdrift's alerts. Put your own receivers at the end.
route:
  receiver: warnings
  # The same trouble of several VMs of a host is one notification. Other trouble is another, so that an incident which
  # has been acknowledged hides no new one.
  group_by: [job, instance, alertname, backend]
  # Long enough for a page about the same event to overtake the warning.
  group_wait: 2m
  group_interval: 5m
  repeat_interval: 12h
  routes:
    - matchers: ['severity="critical"']
      receiver: pages
      group_wait: 30s
      repeat_interval: 4h
      routes:
        - matchers: ['alertname="VirtdriftPoolFilling"']
          group_by: [job, alertname]
    - matchers: ['severity="info"']
      receiver: notices
    - matchers: ['alertname=~"VirtdriftVm(Crashed|Hung)"']
      group_wait: 30s
    # A broken network, a shared pool or one bad settings file reaches many hosts at once.
    - matchers: ['alertname=~"Virtdrift(AgentDown|HostWideEvent|PoolFilling|ReloadFailed)"']
      group_by: [job, alertname]

# No warning ever hides a page.
inhibit_rules:
  # An event of the whole host stands for the warnings of its VMs.
  - source_matchers: ['alertname=~"Virtdrift(HostWideEvent|HostOverloaded|HostStorage.+|HostMemoryRunningOut|LibvirtDown|AgentDown|AgentStalled)"']
    target_matchers: ['alertname=~"Virtdrift(Vm.+|HostAnomaly)"', 'alertname!~"VirtdriftVm(Crashed|NewNormal)"', 'severity="warning"']
    equal: [job, instance]
  # A known cause stands for the event that it caused.
  - source_matchers: ['alertname=~"Virtdrift(HostOverloaded|HostStorage.+|HostMemoryRunningOut|LibvirtDown|AgentDown|AgentStalled)"']
    target_matchers: ['alertname="VirtdriftHostWideEvent"']
    equal: [job, instance]
  # The host's page stands for its VMs' pages about the same trouble.
  - source_matchers: ['alertname="VirtdriftHostOverloaded"']
    target_matchers: ['alertname="VirtdriftVmStarved"']
    equal: [job, instance]
  - source_matchers: ['alertname="VirtdriftHostStorageFailing"']
    target_matchers: ['alertname=~"Virtdrift(VmPausedByIoError|VmFailingRequests|HostStorageSlow)"']
    equal: [job, instance]
  - source_matchers: ['alertname=~"VirtdriftHostStorage.+"']
    target_matchers: ['alertname="VirtdriftVmStorageSlow"']
    equal: [job, instance]
  # Storage that fails is slow too, and so are the hosts that use it.
  - source_matchers: ['alertname="VirtdriftStorageFailing"']
    target_matchers: ['alertname="VirtdriftStorageSlow"']
    equal: [job, kind, backend]
  - source_matchers: ['alertname=~"VirtdriftStorage.+"']
    target_matchers: ['alertname="VirtdriftHostAnomaly"', 'kind="slowed"']
    equal: [job]
  - source_matchers: ['alertname="VirtdriftPoolFilling"', 'severity="critical"']
    target_matchers: ['alertname="VirtdriftPoolFilling"', 'severity="warning"']
    equal: [job, instance]
  # A VM's page stands for its warnings.
  - source_matchers: ['scope="vm"', 'severity="critical"']
    target_matchers: ['scope="vm"', 'severity="warning"']
    equal: [uuid]
  # Of two alerts about one VM, the one that says more is sent.
  - source_matchers: ['alertname=~"VirtdriftVm(PausedByIoError|FailingRequests)"']
    target_matchers: ['alertname=~"VirtdriftVm(StorageSlow|Silent)"']
    equal: [uuid]
  - source_matchers: ['alertname="VirtdriftVmHung"']
    target_matchers: ['alertname=~"VirtdriftVm(Silent|Slowed|Anomaly)"']
    equal: [uuid]
  - source_matchers: ['alertname="VirtdriftVmNoisyNeighbour"']
    target_matchers: ['alertname="VirtdriftVmSlowed"']
    equal: [uuid]
  - source_matchers: ['alertname="VirtdriftVmMemoryRunningOut"']
    target_matchers: ['alertname="VirtdriftVmAnomaly"']
    equal: [uuid]
  # What slows a VM often slows its host.
  - source_matchers: ['alertname=~"VirtdriftVm(StorageSlow|Slowed|Starved|NoisyNeighbour)"']
    target_matchers: ['alertname="VirtdriftHostAnomaly"']
    equal: [job, instance]

receivers:
  - name: pages
    webhook_configs:
      - url: http://127.0.0.1:5001/pages
  - name: warnings
    webhook_configs:
      - url: http://127.0.0.1:5001/warnings
  # Notices reach no one. They show in Alertmanager and on the dashboards.
  - name: notices

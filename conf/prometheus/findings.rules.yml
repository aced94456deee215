# The agents decide what is trouble, and export it as virtdrift_condition_info. These rules only smooth it over time and sum
# it up, for alerts.rules.yml and the dashboards.
groups:
  - name: virtdrift-findings
    rules:
      # `up`, for agents only. An agent that is down exports nothing to know it by, so the rule remembers it.
      - record: instance:virtdrift_agent:up
        expr: |
          up{job="virtdrift"}
          or (up and on (job, instance) virtdrift_build_info)
          or (up == 0 and on (job, instance) last_over_time(instance:virtdrift_agent:up[1h]))

      # A condition is carried across a failed scrape, which would start an alert's wait afresh.
      - record: domain_kind:virtdrift_condition:info
        expr: |
          group without (severity) (
            virtdrift_condition_info
            or (last_over_time(virtdrift_condition_info[2m]) unless on (job, instance) virtdrift_libvirt_up)
          )

      # A VM has one series for each finding, and none while it is well, so these stay small in a large fleet.
      - record: domain:virtdrift_finding:value
        labels: {finding: anomalous}
        expr: group without (kind) (domain_kind:virtdrift_condition:info{kind=~"anomalous|slowed|silent|memory_nearly_full"})

      # Steal comes and goes, so it counts when its condition held in half of the recent scrapes.
      - record: domain:virtdrift_finding:value
        labels: {finding: starved}
        expr: |
          avg_over_time(virtdrift_cpu_steal_ratio[2m])
          and 2 * sum without (kind, severity) (count_over_time(virtdrift_condition_info{kind="starved"}[2m]))
          >= count_over_time(virtdrift_cpu_steal_ratio[2m])

      # A host's only suspect is not its own victim, but two suspects can be each other's.
      - record: domain:virtdrift_finding:value
        labels: {finding: noisy_neighbour}
        expr: |
          avg_over_time(virtdrift_cpu_steal_ratio[2m])
          and 2 * sum without (kind, severity) (count_over_time(virtdrift_condition_info{kind=~"losing_cpu|starved"}[2m]))
          >= count_over_time(virtdrift_cpu_steal_ratio[2m])
          and on (job, instance) last_over_time(virtdrift_condition_info{kind="suspect"}[2m])
          unless on (job, instance, domain) (
            last_over_time(virtdrift_condition_info{kind="suspect"}[2m])
            and on (job, instance) count by (job, instance) (last_over_time(virtdrift_condition_info{kind="suspect"}[2m])) == 1
          )

      - record: domain:virtdrift_finding:value
        labels: {finding: bursting}
        expr: rate(virtdrift_burst_seconds_total[4m]) > 0.8

      - record: domain:virtdrift_finding:value
        labels: {finding: unobservable}
        expr: group without (kind) (domain_kind:virtdrift_condition:info{kind="unobservable"})

      - record: domain:virtdrift_finding:value
        labels: {finding: io_error}
        expr: group without (kind) (domain_kind:virtdrift_condition:info{kind="io_error"})

      - record: domain:virtdrift_new_normals:increase15m
        expr: increase(virtdrift_new_normals_total[15m]) > 0

      # The worst that can be said of each VM that is not well. The dashboards turn the rank back into words.
      - record: domain:virtdrift_trouble:rank
        expr: |
          8 * group without (finding) (domain:virtdrift_finding:value{finding="io_error"})
          or 7 * group without () (virtdrift_memory_full_seconds)
          or 6 * group without (finding) (domain:virtdrift_finding:value{finding="starved"})
          or 5 * group without (finding) (domain:virtdrift_finding:value{finding="unobservable"})
          or 4 * group without (finding) (domain:virtdrift_finding:value{finding="noisy_neighbour"})
          or 3 * group without (finding) (domain:virtdrift_finding:value{finding="anomalous"})
          or 2 * group without (finding) (domain:virtdrift_finding:value{finding="bursting"})
          or 1 * group without () (domain:virtdrift_new_normals:increase15m)

      # When each VM's present warm-up was first seen. The length of a warm-up is a setting, so no fixed `for` fits.
      - record: domain:virtdrift_warm_up_start:timestamp_seconds
        expr: |
          (
            domain:virtdrift_warm_up_start:timestamp_seconds
            and on (job, instance, domain) last_over_time(virtdrift_domain_state_info{watch="warming_up"}[2m])
          )
          or max without (state, reason, watch) (virtdrift_domain_state_info{watch="warming_up"}) * time()

      # Sums for each host, so that a fleet's graphs read hundreds of series and not tens of thousands.
      - record: instance_watch:virtdrift_vms:count
        expr: count without (domain, state, reason) (virtdrift_domain_state_info{watch!="inactive"})

      - record: instance_finding:virtdrift_vms:count
        expr: count without (domain) (domain:virtdrift_finding:value)

      - record: instance:virtdrift_troubled_vms:count
        expr: |
          count without (domain) (group without (finding) (domain:virtdrift_finding:value))
          or 0 * virtdrift_libvirt_up

      - record: instance:virtdrift_cpu_steal_ratio:max
        expr: max without (domain) (virtdrift_cpu_steal_ratio)

      - record: instance:virtdrift_bursting_vms:count
        expr: sum without (domain) (virtdrift_bursting)

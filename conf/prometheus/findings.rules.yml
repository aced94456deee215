# The agents decide what is trouble and how bad it is, and export that as virtdrift_condition_info. These rules only smooth it
# over time and join what spans hosts, for alerts.rules.yml and the dashboards. A VM that is well has no series in them.
groups:
  - name: virtdrift-findings
    rules:
      # `up`, for agents only. An agent that is down exports nothing to know it by, so the rule remembers it.
      - record: instance:virtdrift_agent:up
        expr: |
          up{job="virtdrift"}
          or (up and on (job, instance) virtdrift_build_info)
          or (up == 0 and on (job, instance) last_over_time(instance:virtdrift_agent:up[1h]))

      # A condition is carried across a failed scrape or a restart of libvirtd, which would start an alert's wait afresh.
      - record: domain_kind:virtdrift_condition:info
        expr: |
          virtdrift_condition_info{severity!="ok"}
          or (last_over_time(virtdrift_condition_info{severity!="ok"}[2m]) unless on (job, instance) virtdrift_libvirt_up == 1)

      # The share of the recent scrapes that had each of the conditions that come and go.
      - record: domain_kind:virtdrift_condition:ratio
        expr: |
          count_over_time(virtdrift_condition_info{kind=~"starved|losing_cpu|slowed|silent|anomalous|at_limit|bursting"}[2m])
          / on (job, instance) group_left () count_over_time(virtdrift_libvirt_up[2m])

      # A crash is over once the VM has run on another host. The offset waits out the last scrape of a host that it had just left.
      - record: domain:virtdrift_crash_outlived:info
        expr: |
          group without (kind, severity) (domain_kind:virtdrift_condition:info{kind="crashed"})
          and on (job, instance, domain) (
            last_over_time(domain:virtdrift_crash_outlived:info[5m])
            or (
              virtdrift_condition_text{kind="crashed"} offset 90s
              and on (uuid) (
                (virtdrift_domain_info or label_replace(libvirt_domain_openstack_info, "uuid", "$1", "instance_id", "(.+)"))
                and on (job, instance, domain) virtdrift_domain_state_info{state="running"}
              )
            )
          )

      - record: domain:virtdrift_finding:info
        expr: |
          group without (kind) (label_replace(
            domain_kind:virtdrift_condition:info{kind=~"io_error|crashed|failing_requests|hung|memory_nearly_full|unobservable|new_normal"}
            unless on (job, instance, domain) domain:virtdrift_crash_outlived:info
            or domain_kind:virtdrift_condition:ratio{kind!="losing_cpu"} >= 0.5,
            "finding", "$1", "kind", "(.+)"
          ))

      # A host's only suspect is not its own victim, but two suspects can be each other's.
      - record: domain:virtdrift_finding:info
        labels: {finding: noisy_neighbour, severity: warning}
        expr: |
          group without () (sum without (kind, severity) (domain_kind:virtdrift_condition:ratio{kind=~"losing_cpu|starved"}) >= 0.5)
          and on (job, instance) last_over_time(virtdrift_condition_info{kind="suspect"}[2m])
          unless on (job, instance, domain) (
            last_over_time(virtdrift_condition_info{kind="suspect"}[2m])
            and on (job, instance) count by (job, instance) (last_over_time(virtdrift_condition_info{kind="suspect"}[2m])) == 1
          )

      # When each VM's present warm-up was first seen. The length of a warm-up is a setting, so no fixed `for` fits.
      - record: domain:virtdrift_warm_up_start:timestamp_seconds
        expr: |
          (
            domain:virtdrift_warm_up_start:timestamp_seconds
            and on (job, instance, domain) last_over_time(virtdrift_domain_state_info{watch="warming_up"}[2m])
          )
          or max without (state, reason, watch) (virtdrift_domain_state_info{watch="warming_up"}) * time()

      - record: domain:virtdrift_finding:info
        labels: {finding: warm_up_stuck, severity: warning}
        expr: |
          group without () (
            time() - domain:virtdrift_warm_up_start:timestamp_seconds
            > on (job, instance) group_left () 2 * last_over_time(virtdrift_warm_up_seconds[2m])
          )

      # Storage that hosts share is at fault when it harms ten VMs, or three that are a twentieth of its VMs, on two hosts or more.
      - record: instance_backend:virtdrift_harmed_vms:count
        expr: count by (job, instance, harm, kind, backend) (last_over_time(virtdrift_backend_harm_info{shared="true"}[90s]))

      - record: backend:virtdrift_vms:count
        expr: |
          count by (job, kind, backend) (group by (job, instance, domain, kind, backend) (
            virtdrift_disk_backend_info{kind!="local"} and on (job, kind, backend) instance_backend:virtdrift_harmed_vms:count
          ))

      - record: backend:virtdrift_harmed_vms:count
        expr: |
          sum without (instance) (instance_backend:virtdrift_harmed_vms:count)
          >= on (job, kind, backend) group_left () clamp(backend:virtdrift_vms:count / 20, 3, 10)
          and count without (instance) (instance_backend:virtdrift_harmed_vms:count) >= 2

      # What such a fault explains is left to its one alert. An alert that has fired goes on, since its end would read as a recovery.
      - record: domain:virtdrift_held_back:info
        expr: |
          domain:virtdrift_finding:info{finding=~"slowed|silent|hung|unobservable"}
          and on (job, instance, domain) (
            virtdrift_disk_backend_info{kind!="local"} and on (job, kind, backend) backend:virtdrift_harmed_vms:count
          )
          or domain:virtdrift_finding:info{finding=~"io_error|failing_requests"}
          and on (job, instance, domain) (
            virtdrift_backend_harm_info{harm="failing"} and on (job, harm, kind, backend) backend:virtdrift_harmed_vms:count
          )

      - record: domain:virtdrift_alerting:info
        expr: |
          domain:virtdrift_finding:info
          unless (
            domain:virtdrift_held_back:info
            unless on (job, instance, domain, finding) ALERTS{alertstate="firing", scope="vm"}
            unless on (job, instance) ALERTS{alertstate="firing", alertname=~"VirtdriftHostStorage.+"}
          )

      # The same with each VM's UUID and Nova's names, which are carried across a failed scrape too.
      - record: domain_uuid:virtdrift_alerting:info
        expr: |
          domain:virtdrift_alerting:info * on (job, instance, domain) group_left (uuid, nova_name, project)
          topk by (job, instance, domain) (1, virtdrift_domain_info and on (job, instance, domain) domain:virtdrift_alerting:info)
          or on (job, instance, domain, finding, severity) (
            domain_uuid:virtdrift_alerting:info and on (job, instance, domain, finding, severity) domain:virtdrift_alerting:info
          )

      # An alert is known by its labels, so a finding keeps those with which it began while its VM migrates or is renamed.
      - record: uuid:virtdrift_alerting:info
        expr: |
          last_over_time(uuid:virtdrift_alerting:info[5m]) and on (uuid, finding, severity) domain_uuid:virtdrift_alerting:info
          or on (uuid, finding, severity) (uuid:virtdrift_alerting:info and on (uuid) virtdrift_condition_text{kind="migrating"})
          or on (uuid, finding, severity) topk by (uuid, finding, severity) (1, domain_uuid:virtdrift_alerting:info)

      # A condition that comes and goes may be absent just as its alert is written, so its latest words are kept.
      - record: uuid:virtdrift_alerting:text
        expr: (virtdrift_condition_text or on (uuid, kind) uuid:virtdrift_alerting:text) and on (uuid) uuid:virtdrift_alerting:info

      - record: instance:virtdrift_alerting:text
        expr: |
          (virtdrift_host_condition_text or on (job, instance, kind) instance:virtdrift_alerting:text)
          and on (job, instance, kind) last_over_time(virtdrift_host_condition_info[90s])

      # The worst that can be said of each VM that is not well. The dashboards turn the rank back into words.
      - record: domain:virtdrift_trouble:rank
        expr: |
          14 * group without (finding, severity) (domain:virtdrift_finding:info{finding="io_error"})
          or 13 * group without (finding, severity) (domain:virtdrift_finding:info{finding="crashed"})
          or 12 * group without (finding, severity) (domain:virtdrift_finding:info{finding="failing_requests"})
          or 11 * group without (finding, severity) (domain:virtdrift_finding:info{finding="starved"})
          or 10 * group without (finding, severity) (domain:virtdrift_finding:info{finding="hung"})
          or 9 * group without () (virtdrift_memory_full_seconds)
          or 8 * group without (finding, severity) (domain:virtdrift_finding:info{finding="silent"})
          or 7 * group without (finding, severity) (domain:virtdrift_finding:info{finding="noisy_neighbour"})
          or 6 * group without (finding, severity) (domain:virtdrift_finding:info{finding="slowed"})
          or 5 * group without (finding, severity) (domain:virtdrift_finding:info{finding="unobservable"})
          or 4 * group without (finding, severity) (domain:virtdrift_finding:info{finding="at_limit"})
          or 3 * group without (finding, severity) (domain:virtdrift_finding:info{finding="anomalous"})
          or 2 * group without (finding, severity) (domain:virtdrift_finding:info{finding="bursting"})
          or 1 * group without (finding, severity) (domain:virtdrift_finding:info{finding="new_normal"})

      # Sums for each host, so that a fleet's graphs read hundreds of series and not tens of thousands.
      - record: instance_watch:virtdrift_vms:count
        expr: count without (domain, state, reason) (virtdrift_domain_state_info{watch!="inactive"})

      - record: instance_finding:virtdrift_vms:count
        expr: count without (domain, severity) (domain:virtdrift_finding:info)

      - record: instance:virtdrift_troubled_vms:count
        expr: |
          count without (domain) (group without (finding, severity) (domain:virtdrift_finding:info{severity!="notice"}))
          or 0 * virtdrift_libvirt_up

      - record: instance:virtdrift_cpu_steal_ratio:max
        expr: max without (domain) (virtdrift_cpu_steal_ratio)

      - record: instance:virtdrift_bursting_vms:count
        expr: sum without (domain) (virtdrift_bursting)

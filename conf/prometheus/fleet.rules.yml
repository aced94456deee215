# The fleet figures that every agent reads back through prometheus.url, as inputs for the allocation network.
# All the agents that one Prometheus scrapes are one fleet.
groups:
  - name: virtdrift-fleet
    rules:
      # 1 for a host that can take a VM, and 0 for one that cannot. An agent whose sampling has stopped has no series.
      # Its last tick is set against the scrape's time, with room for the two clocks to differ.
      - record: instance:virtdrift_available:bool
        expr: |
          virtdrift_hint_host_available
          and on (job, instance)
          timestamp(virtdrift_last_tick_timestamp_seconds) - virtdrift_last_tick_timestamp_seconds < 120

      # Nt. A host that has gone silent counts for another hour.
      - record: fleet:virtdrift_nodes:count
        expr: count(group by (job, instance) (last_over_time(virtdrift_hint_host_available[1h])))

      # N. With no agent in reach there is no figure, and the agents use their settings.
      - record: fleet:virtdrift_available_nodes:count
        expr: sum(instance:virtdrift_available:bool)

      # The busy share of the available hosts' CPUs.
      - record: fleet:virtdrift_load:ratio
        expr: |
          sum(
            virtdrift_host_cpus * virtdrift_host_cpu_usage_ratio
            and on (job, instance) instance:virtdrift_available:bool == 1
          )
          /
          sum(
            virtdrift_host_cpus and virtdrift_host_cpu_usage_ratio
            and on (job, instance) instance:virtdrift_available:bool == 1
          )

      # VMs that start or migrate in, each second. Their bursts decide K.
      - record: fleet:virtdrift_vm_starts:rate2m
        expr: sum(rate(virtdrift_vm_starts_total[2m]))

      # The share of the available hosts whose VMs get less than 80% of the CPU that they want.
      # The network was trained with that level, so leave it as it is.
      - record: fleet:virtdrift_slowed_nodes:ratio
        expr: |
          avg(
            virtdrift_hint_host_weight_ratio < bool 0.8
            and on (job, instance) instance:virtdrift_available:bool == 1
          )

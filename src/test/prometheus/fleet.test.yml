rule_files: [../../../conf/prometheus/fleet.rules.yml]
evaluation_interval: 1m
tests:
  - name: only hosts that are available and still sampling count towards N, load and the slowed share
    interval: 1m
    input_series:
      - {series: 'virtdrift_hint_host_available{job="kvm",instance="large"}', values: 1x90}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="large"}', values: 0+60x90}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="large"}', values: 48x90}
      - {series: 'virtdrift_host_cpu_usage_ratio{job="kvm",instance="large"}', values: 0.25x90}
      - {series: 'virtdrift_hint_host_weight_ratio{job="kvm",instance="large"}', values: 1x90}

      - {series: 'virtdrift_hint_host_available{job="kvm",instance="slowed"}', values: 1x90}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="slowed"}', values: 0+60x90}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="slowed"}', values: 16x90}
      - {series: 'virtdrift_host_cpu_usage_ratio{job="kvm",instance="slowed"}', values: 1x90}
      - {series: 'virtdrift_hint_host_weight_ratio{job="kvm",instance="slowed"}', values: 0.5x90}

      - {series: 'virtdrift_hint_host_available{job="kvm",instance="full"}', values: 0x90}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="full"}', values: 0+60x90}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="full"}', values: 64x90}
      - {series: 'virtdrift_host_cpu_usage_ratio{job="kvm",instance="full"}', values: 0.9x90}
      - {series: 'virtdrift_hint_host_weight_ratio{job="kvm",instance="full"}', values: 0.1x90}

      - {series: 'virtdrift_hint_host_available{job="kvm",instance="hung"}', values: 1x90}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="hung"}', values: 0x90}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="hung"}', values: 64x90}
      - {series: 'virtdrift_host_cpu_usage_ratio{job="kvm",instance="hung"}', values: 0x90}
      - {series: 'virtdrift_hint_host_weight_ratio{job="kvm",instance="hung"}', values: 1x90}

      - {series: 'virtdrift_hint_host_available{job="kvm",instance="gone"}', values: 1 1 stale}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="gone"}', values: 0 60 stale}
    promql_expr_test:
      - expr: '{__name__=~"fleet:.+"}'
        eval_time: 10m
        exp_samples:
          - {labels: 'fleet:virtdrift_nodes:count', value: 5}
          - {labels: 'fleet:virtdrift_available_nodes:count', value: 2}
          - {labels: 'fleet:virtdrift_load:ratio', value: 0.4375}
          - {labels: 'fleet:virtdrift_slowed_nodes:ratio', value: 0.5}
      - expr: fleet:virtdrift_nodes:count
        eval_time: 70m
        exp_samples:
          - {labels: 'fleet:virtdrift_nodes:count', value: 4}

  - name: a host whose CPU use is not yet known does not count as idle, and silence gives no N
    interval: 1m
    input_series:
      - {series: 'virtdrift_hint_host_available{job="kvm",instance="old"}', values: 1 1 stale}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="old"}', values: 0 60 stale}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="old"}', values: 8 8 stale}
      - {series: 'virtdrift_host_cpu_usage_ratio{job="kvm",instance="old"}', values: 0.5 0.5 stale}

      - {series: 'virtdrift_hint_host_available{job="kvm",instance="new"}', values: 1 1 stale}
      - {series: 'virtdrift_last_tick_timestamp_seconds{job="kvm",instance="new"}', values: 0 60 stale}
      - {series: 'virtdrift_host_cpus{job="kvm",instance="new"}', values: 8 8 stale}
    promql_expr_test:
      - expr: fleet:virtdrift_load:ratio
        eval_time: 1m
        exp_samples:
          - {labels: 'fleet:virtdrift_load:ratio', value: 0.5}
      - expr: '{__name__=~"fleet:.+"}'
        eval_time: 3m
        exp_samples:
          - {labels: 'fleet:virtdrift_nodes:count', value: 2}

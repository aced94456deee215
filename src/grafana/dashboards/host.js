import { dashboard } from '../parts/dashboard.js';
import { VM_OF_LINE } from '../parts/links.js';
import { graph, stat, words } from '../parts/panels.js';
import * as promql from '../parts/promql.js';
import * as shared from '../parts/shared.js';

const { HOST, VM_KEY, overRange, rate, topVms, topVmsByRate, topVmsOf } = promql;

const vmGraph = (title, description, unit, expr) =>
  graph({
    title,
    description: `${description} The ten highest VMs.`,
    lines: { '{{vm}}': expr },
    unit,
    links: VM_OF_LINE,
  });

const WORST_FIRST = [
  `1e6 * ${shared.TROUBLE_RANK}{${HOST}}`,
  promql.scoreRatio(HOST),
  `0 * virtdrift_domain_state_info{${HOST}}`,
].join(` or on (${VM_KEY}) `);

export default dashboard({
  name: 'host',
  title: 'Host',
  description: 'One KVM host: which of its VMs are in trouble, and which use the most.',
  allHosts: false,
  sections: {
    'Can I trust this?': [
      shared.readingAge('Oldest reading', HOST),
      stat({
        title: 'Agent',
        description: 'Whether Prometheus can scrape the agent.',
        expr: `min(up{${HOST}})`,
        mappings: shared.UP_WORDS,
      }),
      stat({
        title: 'libvirt',
        description: 'Whether the agent can reach libvirt.',
        expr: `min(virtdrift_libvirt_up{${HOST}})`,
        mappings: shared.UP_WORDS,
      }),
      stat({
        title: 'Model saves',
        description: 'While saves fail, a restart loses what was learned since the last good one.',
        expr: `max(virtdrift_model_saves_failing{${HOST}})`,
        mappings: words({ 0: ['working', 'green'], 1: ['failing', 'red'] }),
      }),
      ...shared.watchCounts(),
      shared.dataKind(),
    ],
    'When?': [shared.troubleTimeline()],
    'Which VM?': [
      shared.vmTable({
        title: 'VMs',
        description: 'Up to 200 VMs, the worst first. Click a name to open the VM.',
        rows: `topk(200, ${WORST_FIRST})`,
        empty: 'No VMs',
      }),
    ],
    'Is it a neighbour?': [
      vmGraph(
        'CPU steal',
        'The share of time that its vCPUs waited for a host CPU that something else held.',
        'percentunit',
        topVmsOf('virtdrift_cpu_steal_ratio'),
      ),
      shared.suspects(),
    ],
    'Which resource?': [
      vmGraph('CPU', 'Host CPUs in use.', 'none', topVmsByRate('libvirt_domain_info_cpu_time_seconds_total')),
      vmGraph(
        'Memory',
        "The share of its memory that the guest says it uses. This needs the balloon's polling.",
        'percentunit',
        topVms(promql.memoryUsedRatio(HOST), overRange('avg_over_time', 'libvirt_domain_memory_stats_used_percent')),
      ),
      vmGraph(
        'Disk',
        'Bytes read and written.',
        'Bps',
        topVmsByRate('libvirt_domain_block_stats_read_bytes_total', 'libvirt_domain_block_stats_write_bytes_total'),
      ),
      vmGraph(
        'Network',
        'Bytes received and sent.',
        'Bps',
        topVmsByRate(
          'libvirt_domain_interface_stats_receive_bytes_total',
          'libvirt_domain_interface_stats_transmit_bytes_total',
        ),
      ),
    ],
    'The host itself': [
      shared.scoreGraph("The host's score", 'virtdrift_host_anomaly', HOST),
      graph({
        title: "The host's load",
        description: "The share of the host's CPUs and memory in use.",
        lines: {
          CPU: `max(virtdrift_host_cpu_usage_ratio{${HOST}})`,
          memory: `max(virtdrift_host_memory_used_ratio{${HOST}})`,
        },
        unit: 'percentunit',
        max: 1,
      }),
      graph({
        title: 'Storage pools',
        description: 'The share of each pool that is allocated. A full pool pauses its VMs with I/O errors.',
        lines: {
          '{{storage_pool}}': `max by (storage_pool) (libvirt_storage_pool_allocation_bytes{${HOST}} / (libvirt_storage_pool_capacity_bytes{${HOST}} > 0))`,
        },
        unit: 'percentunit',
        max: 1,
      }),
      graph({
        title: "The agent's sampling loop",
        description: 'The share of time that the loop is busy. Near 100%, readings fall behind.',
        lines: { busy: `max(${rate('virtdrift_tick_seconds_total', HOST)})` },
        unit: 'percentunit',
      }),
    ],
  },
});

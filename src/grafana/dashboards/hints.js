import { dashboard } from '../parts/dashboard.js';
import { HOST_OF_LINE } from '../parts/links.js';
import { descending, graph, levels, stat, table, words } from '../parts/panels.js';
import { HOST, HOST_KEY, VM_KEY, overRange, rate, topHosts, topHostsOf } from '../parts/promql.js';
import * as shared from '../parts/shared.js';

const { RATIO } = shared;
const WEIGHT = { ...RATIO, thresholds: levels('red', [0.7, 'orange'], [0.9, 'text']) };
const BURSTING_WORDS = words({ 0: ['calm', 'text'], 1: ['burst', 'yellow'] });
const SOURCE = `virtdrift_hint_source_info{${HOST}}`;
const lastHour = (counter) => `increase(${counter}{${HOST}}[1h])`;
const BUSY = 'virtdrift_host_cpu_usage_ratio';
const LOAD = { ...RATIO, thresholds: levels('text', [0.75, 'orange'], [0.95, 'red']) };
const MOVE = `virtdrift_hint_move_info{${HOST}}`;
const memory = (part) => `sum by (${HOST_KEY}) (virtdrift_host_memory_${part}_bytes{${HOST}})`;
const peak = (range) => `quantile_over_time(0.95, ${BUSY}{${HOST}}[${range}])`;
const lowestWeightFirst = [{ displayName: 'Weight', desc: false }];

// Each agent works K out for itself. With fleet figures from Prometheus they agree.
const median = (metric, grouping = '') => `quantile ${grouping}(0.5, ${metric}{${HOST}})`;

export default dashboard({
  name: 'hints',
  title: 'Bursts and hints',
  description: 'Where to place VMs and which hosts to relieve, the weights for load balancers, and bursts of packets.',
  sections: {
    'Can I trust this?': [
      shared.readingAge('Oldest reading', HOST),
      stat({
        title: 'Fleet figures from',
        description:
          'An agent takes the size of the fleet from its settings while Prometheus gives it none. One such agent is enough to show here.',
        expr: `max(virtdrift_hint_source_info{${HOST},fleet="settings"} or 0 * ${SOURCE})`,
        mappings: words({ 0: ['Prometheus', 'green'], 1: ['settings', 'blue'] }),
        width: 4,
      }),
      shared.dataKind(),
      stat({
        title: 'Hosts, Nt',
        description: 'The hosts in the fleet, as the agents see it.',
        expr: median('virtdrift_hint_fleet_nodes'),
      }),
      stat({
        title: 'Available, N',
        description: 'The hosts that can take another VM, as the agents see it.',
        expr: median('virtdrift_hint_fleet_available_nodes'),
        width: 4,
      }),
      stat({
        title: 'K in force',
        description: 'Place the next VM on any of the best K hosts.',
        expr: median('virtdrift_hint_candidates_in_force'),
        decimals: 0,
      }),
      stat({
        title: 'VM starts',
        description: 'Whether most agents see a burst of VM starts, in which K widens.',
        expr: `round(avg(virtdrift_hint_bursting{${HOST}}))`,
        mappings: BURSTING_WORDS,
        width: 4,
      }),
    ],
    Bursts: [
      graph({
        title: 'Time in bursts, by host',
        description:
          "The share of time that each host's packets were in a burst, on the ten highest. Bursts between scrapes count too.",
        lines: {
          '{{instance}}': topHosts(
            rate('virtdrift_host_burst_seconds_total', HOST),
            overRange('increase', 'virtdrift_host_burst_seconds_total'),
          ),
        },
        unit: 'percentunit',
        max: 1,
        links: HOST_OF_LINE,
        width: 8,
      }),
      graph({
        title: 'Burst index, by host',
        description: "The index of dispersion of each host's packets, on the ten highest. Random arrivals give 1.",
        lines: { '{{instance}}': topHostsOf('virtdrift_host_burst_index') },
        unit: 'short',
        links: HOST_OF_LINE,
        width: 8,
      }),
      graph({
        title: 'VMs in a burst',
        description: 'How many VMs were in a burst of packets at each scrape.',
        lines: { VMs: `sum(instance:virtdrift_bursting_vms:count{${HOST}})` },
        stacked: true,
        unit: 'none',
        decimals: 0,
        width: 8,
      }),
      table({
        title: 'The burstiest VMs of the last hour',
        description:
          'The 20 VMs that spent the longest in bursts. The unit-free index compares VMs of different sizes.',
        rows: `topk(20, ${lastHour('virtdrift_burst_seconds_total')})`,
        key: VM_KEY,
        columns: [
          shared.VM_COLUMN,
          shared.NOVA_COLUMN,
          shared.HOST_COLUMN,
          { heading: 'Now', expr: `virtdrift_bursting{${HOST}}`, mappings: BURSTING_WORDS },
          { heading: 'Time in bursts', expr: lastHour('virtdrift_burst_seconds_total'), unit: 's', decimals: 0 },
          { heading: 'Index', expr: `virtdrift_burst_index{${HOST}}`, unit: 'short', decimals: 1 },
          { heading: 'Unit-free index', expr: `virtdrift_burst_unit_free_index{${HOST}}`, decimals: 2 },
        ],
        sortBy: descending('Time in bursts'),
        empty: 'No VMs',
      }),
    ],
    'Moving: which hosts need relief?': [
      table({
        title: 'The busiest hosts',
        description:
          'The 20 hosts that were busiest in the worst twentieth of this range. For those over 75%, `virtdrift rebalance` says which VMs to move, and where.',
        rows: `topk(20, ${peak('$__range')})`,
        key: HOST_KEY,
        columns: [
          shared.HOST_COLUMN,
          { heading: 'Peak', expr: peak('$__range'), ...LOAD },
          { heading: 'Busy now', expr: `${BUSY}{${HOST}}`, ...LOAD },
          { heading: 'Weight', expr: `virtdrift_hint_host_weight_ratio{${HOST}}`, ...WEIGHT },
        ],
        sortBy: descending('Peak'),
        empty: 'No agents',
        width: 12,
        height: 8,
      }),
      table({
        title: 'VMs that are not free to move',
        description: 'Up to 100 VMs that something binds to their host, or that a rule keeps apart from others.',
        rows: `topk(100, ${MOVE})`,
        key: VM_KEY,
        columns: [
          shared.VM_COLUMN,
          shared.NOVA_COLUMN,
          shared.HOST_COLUMN,
          { heading: 'Bound by', label: 'tie', expr: MOVE },
          { heading: 'Group', label: 'apart', expr: MOVE },
        ],
        empty: 'Any VM may move',
        width: 12,
        height: 8,
      }),
    ],
    'Placing: where should the next VM go?': [
      graph({
        title: 'VM starts',
        description: 'The VMs that start or migrate in each minute.',
        lines: { VMs: `60 * sum(${rate('virtdrift_vm_starts_total', HOST)})` },
        unit: 'none',
      }),
      graph({
        title: 'Candidates, K',
        description: "The network's K for bursts and for calm, and the one in force: each the median of the agents.",
        lines: {
          'for {{mode}}': median('virtdrift_hint_candidates', 'by (mode) '),
          'in force': median('virtdrift_hint_candidates_in_force'),
          'available hosts': median('virtdrift_hint_fleet_available_nodes'),
        },
        unit: 'none',
        decimals: 0,
      }),
      table({
        title: 'Hosts',
        description: 'What `virtdrift pick` ranks the hosts by, the calmest first, and why it leaves one out.',
        rows: SOURCE,
        key: HOST_KEY,
        columns: [
          shared.HOST_COLUMN,
          { heading: 'Busy now', expr: `${BUSY}{${HOST}}`, ...LOAD },
          { heading: 'Peak of the last day', expr: peak('1d'), ...LOAD },
          { heading: 'Memory not promised', expr: `${memory('size')} - ${memory('promised')}`, unit: 'bytes' },
          { heading: 'Left out for', label: 'reason', expr: `virtdrift_hint_host_obstacle_info{${HOST}}` },
          { heading: 'Fleet from', label: 'fleet', expr: SOURCE },
          { heading: 'Arrivals from', label: 'arrivals', expr: SOURCE },
        ],
        sortBy: [{ displayName: 'Peak of the last day', desc: false }],
        empty: 'No agents',
        height: 8,
      }),
    ],
    'Load balancing: how much work?': [
      graph({
        title: 'Host weights',
        description: 'The share of its usual work that each host should be given, on the ten lowest.',
        lines: {
          '{{instance}}': topHosts(
            `virtdrift_hint_host_weight_ratio{${HOST}}`,
            `-${overRange('avg_over_time', 'virtdrift_hint_host_weight_ratio')}`,
          ),
        },
        unit: 'percentunit',
        max: 1,
        links: HOST_OF_LINE,
      }),
      table({
        title: 'The slowest VMs',
        description:
          "The 20 lowest weights, as HAProxy's agent-check gets them. They come from measured steal, and not from the network.",
        rows: `bottomk(20, virtdrift_hint_weight_ratio{${HOST}})`,
        key: VM_KEY,
        columns: [
          shared.VM_COLUMN,
          shared.NOVA_COLUMN,
          shared.HOST_COLUMN,
          { heading: 'Weight', expr: `virtdrift_hint_weight_ratio{${HOST}}`, ...WEIGHT },
        ],
        sortBy: lowestWeightFirst,
        empty: 'No VMs',
        width: 12,
        height: 8,
      }),
    ],
  },
});

// Panels and columns that appear on more than one dashboard.
import { HOST_OF_ROW, VM_OF_LINE, VM_OF_ROW } from './links.js';
import { descending, fixedColor, graph, levels, override, stat, table, timeline, words } from './panels.js';
import { HOST, VM_KEY, overRange, scoreRatio, topVms } from './promql.js';

export const TROUBLE_RANK = 'domain:virtdrift_trouble:rank';

// The ranks of findings.rules.yml.
const TROUBLE_WORDS = words({
  0: ['none', 'text'],
  1: ['new normal', 'blue'],
  2: ['burst', 'yellow'],
  3: ['changed', 'yellow'],
  4: ['at its limit', 'blue'],
  5: ['unobservable', 'purple'],
  6: ['slowed', 'orange'],
  7: ['noisy neighbour', 'super-light-red'],
  8: ['silent', 'orange'],
  9: ['memory leak', 'orange'],
  10: ['hung', 'dark-orange'],
  11: ['starved', 'red'],
  12: ['failing requests', 'red'],
  13: ['crashed', 'dark-red'],
  14: ['I/O error', 'dark-red'],
});

export const UP_WORDS = words({ 0: ['down', 'red'], 1: ['up', 'green'] });
export const SCORE_LEVELS = levels('text', [1, 'orange']);
export const STEAL_LEVELS = levels('text', [0.1, 'orange'], [0.3, 'red']);
export const anyIs = (color) => levels('green', [1, color]);
export const RATIO = { unit: 'percentunit', decimals: 0 };

export const VM_COLUMN = { heading: 'VM', label: 'domain', links: VM_OF_ROW };
export const HOST_COLUMN = { heading: 'Host', label: 'instance', links: HOST_OF_ROW };

// VMs outside OpenStack have this series too, with no name in it.
const NOVA = `libvirt_domain_openstack_info{${HOST}}`;
export const NOVA_COLUMN = { heading: 'Nova name', label: 'instance_name', expr: NOVA };

export const dataKind = () =>
  stat({
    title: 'Data',
    description: 'Whether any of these hosts is a demo, whose VMs do not exist.',
    expr: `max(virtdrift_simulated{${HOST}})`,
    mappings: words({ 0: ['real', 'green'], 1: ['simulated', 'orange'] }),
  });

export const readingAge = (title, selector) =>
  stat({
    title,
    description:
      "The time since the VM was last read in full, by its host's clock. It should stay near the sample interval.",
    expr: `time() - min(virtdrift_last_sample_timestamp_seconds{${selector}})`,
    unit: 's',
    decimals: 0,
    thresholds: levels('green', [120, 'orange'], [300, 'red']),
  });

// The `or` gives 0 when there is no such VM, and still nothing when no agent reports.
const vmsThatAre = (watch) =>
  `sum(instance_watch:virtdrift_vms:count{${HOST},watch="${watch}"}) or 0 * sum(virtdrift_build_info{${HOST}})`;

export const watchCounts = () => [
  stat({ title: 'VMs scored', description: 'Running VMs whose model is ready.', expr: vmsThatAre('scored') }),
  stat({
    title: 'Warming up',
    description: 'VMs whose normal is still being learned. They can raise no anomaly yet.',
    expr: vmsThatAre('warming_up'),
    thresholds: anyIs('blue'),
  }),
  stat({
    title: 'Unobservable',
    description: 'Running VMs that cannot be read, and so are not scored.',
    expr: vmsThatAre('unobservable'),
    thresholds: anyIs('red'),
  }),
];

export const troubleTimeline = () =>
  timeline({
    title: 'Trouble over time',
    description: 'The 15 VMs with the most and the worst trouble in this range. Click a bar to open its VM.',
    lines: { '{{vm}}': topVms(`${TROUBLE_RANK}{${HOST}}`, overRange('sum_over_time', TROUBLE_RANK), 15) },
    height: 9,
    mappings: TROUBLE_WORDS,
    links: VM_OF_LINE,
    noValue: 'No VM had trouble',
  });

export const suspects = (narrowing = '') =>
  table({
    title: 'Suspects on this host',
    description:
      "Each VM's share of the blame for other VMs' stolen CPU. A suspect shares their CPUs and is above its own normal.",
    rows: `topk(10, virtdrift_steal_suspect_ratio{${HOST}} > 0 ${narrowing})`,
    key: VM_KEY,
    columns: [
      VM_COLUMN,
      NOVA_COLUMN,
      HOST_COLUMN,
      { heading: 'Blame', expr: `virtdrift_steal_suspect_ratio{${HOST}}`, ...RATIO },
    ],
    sortBy: descending('Blame'),
    empty: 'No neighbour is to blame',
    width: 12,
    height: 8,
  });

export function vmTable(properties) {
  const state = `virtdrift_domain_state_info{${HOST}}`;
  return table({
    key: VM_KEY,
    columns: [
      VM_COLUMN,
      NOVA_COLUMN,
      { heading: 'Project', label: 'project_name', expr: NOVA },
      HOST_COLUMN,
      { heading: 'Watch', label: 'watch', expr: state, width: 110 },
      {
        heading: 'Trouble',
        expr: `${TROUBLE_RANK}{${HOST}} or on (${VM_KEY}) 0 * ${state}`,
        mappings: TROUBLE_WORDS,
        width: 130,
      },
      { heading: 'Since', expr: `1000 * virtdrift_anomaly_start_timestamp_seconds{${HOST}}`, unit: 'dateTimeFromNow' },
      { heading: 'Leading cause', label: 'metric', expr: `virtdrift_anomaly_cause_info{${HOST}}`, width: 270 },
      { heading: 'Score / threshold', expr: scoreRatio(HOST), decimals: 1, thresholds: SCORE_LEVELS, width: 145 },
      { heading: 'Steal', expr: `virtdrift_cpu_steal_ratio{${HOST}}`, ...RATIO, thresholds: STEAL_LEVELS, width: 70 },
    ],
    sortBy: descending('Trouble', 'Score / threshold'),
    ...properties,
  });
}

export const scoreGraph = (title, prefix, selector) =>
  graph({
    title,
    description:
      'The distance of each sample from the learned normal. A score that stays above the threshold is an anomaly.',
    lines: {
      score: `max(${prefix}_score{${selector}})`,
      threshold: `max(${prefix}_threshold{${selector}})`,
    },
    unit: 'none',
    noValue: 'Not scored',
    overrides: [
      override('score', { color: fixedColor('blue') }),
      override('threshold', { color: fixedColor('red'), 'custom.lineStyle': { fill: 'dash', dash: [6, 6] } }),
    ],
  });

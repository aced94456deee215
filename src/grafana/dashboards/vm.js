// Queries here drop the host's label, so that a VM's lines run on when it migrates.
import { DOMAIN_VARIABLES, dashboard } from '../parts/dashboard.js';
import { HOST_OF_LINE } from '../parts/links.js';
import { fixedColor, graph, levels, override, stat, timeline, words } from '../parts/panels.js';
import { HOST_KEY, VM, memoryUsedRatio, rate } from '../parts/promql.js';
import * as shared from '../parts/shared.js';

const STATE = `virtdrift_domain_state_info{${VM}}`;
const RESOURCE_COLORS = { cpu: 'orange', memory: 'purple', disk: 'blue', network: 'green' };

// Of a VM's definitions on several hosts, the one that runs.
const CURRENT = `topk(1, 2 * virtdrift_domain_state_info{${VM},watch!="inactive"} or ${STATE})`;

const gauge = (metric) => `max(${metric}{${VM}})`;
const perDevice = (counter) => `sum by (target_device) (${rate(`libvirt_domain_${counter}_total`, VM)})`;

// A line for each device and direction, and with `all` one for them together. `replay` knows these names in an export.
function deviceGraph({ title, description, unit, directions, all, amount, per }) {
  const ratio = (sum) => (per ? `${sum(amount)} / (${sum(per)} > 0)` : sum(amount));
  const lines = Object.entries(directions).map(([direction, word]) => [
    `{{target_device}} ${word}`,
    ratio((counter) => perDevice(counter(direction))),
  ]);
  const together = ratio(
    (counter) =>
      `(${Object.keys(directions)
        .map((direction) => `sum(${rate(`libvirt_domain_${counter(direction)}_total`, VM)})`)
        .join(' + ')})`,
  );
  return graph({
    title,
    description,
    unit,
    lines: Object.fromEntries(all ? [[all, together], ...lines] : lines),
    width: 8,
  });
}

const DISK = { directions: { read: 'read', write: 'write' } };
const PORT = {
  directions: { receive: 'received', transmit: 'sent' },
  description: "Directions are from the guest's side.",
};
const ofDisk = (counted) => (direction) => `block_stats_${direction}_${counted}`;
const ofPort = (counted) => (direction) => `interface_stats_${direction}_${counted}`;
const perVcpu = (counter) => `avg(${rate(counter, VM)})`;
const happened = (counter) => `max(increase(${counter}{${VM}}[$__rate_interval])) > bool 0`;
const bar = (name, text, color) => override(name, { mappings: words({ 0: [' ', 'transparent'], 1: [text, color] }) });

// A cause's figures in its own unit. A metric's name ends in its unit, so one pattern for each unit is enough.
const CAUSE_UNITS = { _ratio: 'percentunit', _seconds: 's', _bytes_per_second: 'Bps' };
const causeUnits = Object.entries(CAUSE_UNITS).map(([ending, unit]) => ({
  matcher: { id: 'byRegexp', options: `/${ending} (observed|usual)$/` },
  properties: [{ id: 'unit', value: unit }],
}));

export default dashboard({
  name: 'vm',
  title: 'VM',
  description: 'One VM: since when it is different, in what, and whether a neighbour is to blame.',
  variables: DOMAIN_VARIABLES,
  sections: {
    'Can I trust this?': [
      shared.readingAge('Last reading', VM),
      stat({
        title: 'Watch',
        description: 'Whether the VM is scored, and if not, why.',
        expr: CURRENT,
        label: '{{watch}}',
      }),
      stat({
        title: 'Model',
        description: 'A model that is warming up raises no anomaly.',
        expr: gauge('virtdrift_model_ready'),
        mappings: words({ 0: ['warming up', 'blue'], 1: ['ready', 'green'] }),
      }),
      shared.dataKind(),
      stat({
        title: 'State',
        description: "libvirt's state, and its reason.",
        expr: CURRENT,
        label: '{{state}} ({{reason}})',
        width: 4,
      }),
      stat({
        title: 'Host',
        description: 'Where the VM runs. Click to open the host.',
        expr: CURRENT,
        label: '{{instance}}',
        links: HOST_OF_LINE,
        width: 4,
      }),
      stat({
        title: 'Nova name',
        description: "The instance's name and project in OpenStack.",
        expr: `topk(1, libvirt_domain_openstack_info{${VM},instance_name!=""})`,
        label: '{{instance_name}} ({{project_name}})',
        noValue: 'none',
        width: 4,
      }),
    ],
    'Since when?': [
      timeline({
        title: 'Episodes',
        description: 'An anomaly that ends with a new normal did not go away: the model accepted the change.',
        lines: {
          anomaly: gauge('virtdrift_anomalous'),
          'new normal': happened('virtdrift_new_normals_total'),
          burst: happened('virtdrift_burst_seconds_total'),
          'not scored': `1 - max(virtdrift_domain_state_info{${VM},watch="scored"} or 0 * ${STATE})`,
        },
        overrides: [
          bar('anomaly', 'anomalous', 'orange'),
          bar('new normal', 'accepted', 'blue'),
          bar('burst', 'burst', 'yellow'),
          bar('not scored', 'not scored', 'purple'),
        ],
        height: 5,
      }),
      shared.scoreGraph('Score', 'virtdrift_anomaly', VM),
      graph({
        title: 'Share of the score, by resource',
        description: 'Which resource sets each sample apart from the normal. It matters only while the score is high.',
        lines: { '{{resource}}': `max by (resource) (virtdrift_anomaly_share_ratio{${VM}})` },
        stacked: true,
        unit: 'percentunit',
        max: 1,
        noValue: 'Not scored',
        overrides: Object.entries(RESOURCE_COLORS).map(([name, color]) => override(name, { color: fixedColor(color) })),
      }),
    ],
    'What is different?': [
      stat({
        title: 'Observed against usual',
        description: "The anomaly's leading metrics at the end of the range. To see a past anomaly, zoom in on it.",
        figures: {
          '{{metric}} observed': `max by (metric) (virtdrift_anomaly_cause_observed{${VM}})`,
          '{{metric}} usual': `max by (metric) (virtdrift_anomaly_cause_usual{${VM}})`,
        },
        unit: 'cps',
        overrides: causeUnits,
        noValue: 'Not anomalous',
        width: 16,
        height: 6,
      }),
      stat({
        title: 'Anomalous since',
        description: 'When the present anomaly began.',
        expr: `1000 * ${gauge('virtdrift_anomaly_start_timestamp_seconds')}`,
        unit: 'dateTimeFromNow',
        thresholds: levels('text', [1, 'orange']),
        noValue: 'Not anomalous',
        width: 4,
        height: 6,
      }),
      stat({
        title: 'Memory full in',
        description: "The time left at the present trend. It exists only while the guest's memory leaks.",
        expr: gauge('virtdrift_memory_full_seconds'),
        unit: 's',
        thresholds: levels('text', [0, 'red'], [3600, 'orange']),
        noValue: 'No leak',
        width: 4,
        height: 6,
      }),
    ],
    'Is it a neighbour?': [
      graph({
        title: 'CPU',
        description:
          "Shares of its vCPUs' time. Stolen time went to something else on the host; throttled time is its own quota.",
        lines: {
          'CPU use': perVcpu('libvirt_domain_vcpu_time_seconds_total'),
          'stolen CPU': gauge('virtdrift_cpu_steal_ratio'),
          throttled: gauge('virtdrift_cpu_throttled_ratio'),
        },
        unit: 'percentunit',
        overrides: [override('stolen CPU', { color: fixedColor('red') })],
      }),
      shared.suspects(`and on (${HOST_KEY}) ${CURRENT}`),
    ],
    Resources: [
      graph({
        title: 'Memory',
        description: "The share of its memory that the guest says it uses. This needs the balloon's polling.",
        lines: { 'memory use': `max(${memoryUsedRatio(VM)})` },
        unit: 'percentunit',
        max: 1,
        noValue: 'The guest reports no memory figures',
        width: 8,
      }),
      graph({
        title: 'Major page faults',
        description: 'Pages that the guest had to read from disk, as when it swaps.',
        lines: { 'major faults': `sum(${rate('libvirt_domain_memory_stats_major_fault_total', VM)})` },
        unit: 'cps',
        width: 8,
      }),
      graph({
        title: 'Pressure',
        description:
          "The share of time that the VM's threads on the host were stalled, where the host has cgroup pressure files.",
        lines: { '{{resource}}': `max by (resource) (${rate('virtdrift_pressure_stalled_seconds_total', VM)})` },
        unit: 'percentunit',
        width: 8,
      }),
      ...[
        {
          ...DISK,
          title: 'Disk traffic',
          description: 'Bytes read and written.',
          unit: 'Bps',
          amount: ofDisk('bytes'),
        },
        {
          ...DISK,
          title: 'Disk requests',
          description: 'Reads and writes.',
          unit: 'iops',
          all: 'disk requests',
          amount: ofDisk('requests'),
        },
        {
          ...DISK,
          title: 'Disk latency',
          description: 'The mean time of a request. An idle disk has none.',
          unit: 's',
          all: 'disk latency',
          amount: ofDisk('time_seconds'),
          per: ofDisk('requests'),
        },
        { ...PORT, title: 'Network traffic', unit: 'Bps', amount: ofPort('bytes') },
        { ...PORT, title: 'Packets', unit: 'pps', all: 'packets', amount: ofPort('packets') },
        { ...PORT, title: 'Dropped packets', unit: 'pps', all: 'dropped packets', amount: ofPort('drops') },
      ].map(deviceGraph),
    ],
    'Bursts and hints': [
      graph({
        title: 'Burst index',
        description: "The index of dispersion of the VM's packets. Random arrivals give 1, and bursty ones far more.",
        lines: { index: gauge('virtdrift_burst_index') },
        unit: 'short',
      }),
      graph({
        title: 'Load-balancer weight',
        description: 'The share of its usual work that the VM should be given.',
        lines: { weight: gauge('virtdrift_hint_weight_ratio') },
        unit: 'percentunit',
        max: 1,
      }),
    ],
  },
});

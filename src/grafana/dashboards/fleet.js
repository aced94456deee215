// Graphs here read the recorded sums of each host. Only instant queries touch every VM.
import { dashboard } from '../parts/dashboard.js';
import { HOST_OF_LINE } from '../parts/links.js';
import { descending, fixedColor, graph, levels, override, stat, table } from '../parts/panels.js';
import { HOST, HOST_KEY, topHostsOf } from '../parts/promql.js';
import * as shared from '../parts/shared.js';

const { RATIO, anyIs } = shared;
const AGENTS = `instance:virtdrift_agent:up{${HOST}}`;
const FINDING_COLORS = {
  anomalous: 'yellow',
  bursting: 'light-yellow',
  slowed: 'orange',
  hung: 'dark-orange',
  noisy_neighbour: 'super-light-red',
  unobservable: 'purple',
  starved: 'red',
  failing_requests: 'light-red',
  crashed: 'semi-dark-red',
  io_error: 'dark-red',
};

const matching = (metric, label) => `${metric}{${HOST},${label}=~\`(?i).*\${search:regex}.*\`}`;
const FOUND = [
  matching('virtdrift_domain_state_info', 'domain'),
  ...['instance_name', 'project_name', 'instance_id'].map((label) => matching('libvirt_domain_openstack_info', label)),
].join(' or on (job, instance, domain) ');

export default dashboard({
  name: 'fleet',
  title: 'Fleet',
  description: 'Which VMs of the fleet are in trouble, since when, and why.',
  variables: [{ type: 'textbox', name: 'search', label: 'Find a VM', query: '' }],
  sections: {
    'Can I trust this?': [
      shared.readingAge('Oldest reading', HOST),
      stat({ title: 'Agents up', description: 'Hosts whose agent Prometheus can scrape.', expr: `sum(${AGENTS})` }),
      stat({
        title: 'Agents down',
        description: 'Hosts whose agent Prometheus cannot scrape. Their VMs are missing from this page.',
        expr: `sum(1 - ${AGENTS})`,
        thresholds: anyIs('red'),
      }),
      stat({
        title: 'libvirt down',
        description: 'Hosts whose agent cannot reach libvirt.',
        expr: `sum(1 - virtdrift_libvirt_up{${HOST}})`,
        thresholds: anyIs('red'),
      }),
      ...shared.watchCounts(),
      shared.dataKind(),
    ],
    'When?': [
      graph({
        title: 'VMs by finding',
        description: 'How many VMs had each finding. A VM can have several at once.',
        lines: { '{{finding}}': `sum by (finding) (instance_finding:virtdrift_vms:count{${HOST}})` },
        stacked: true,
        unit: 'none',
        decimals: 0,
        noValue: 'No VM had trouble',
        overrides: Object.entries(FINDING_COLORS).map(([name, color]) => override(name, { color: fixedColor(color) })),
      }),
      graph({
        title: 'VMs in trouble, by host',
        description: 'The ten hosts with the most. One tall line is an event of that host, and not of its VMs.',
        lines: { '{{instance}}': topHostsOf('instance:virtdrift_troubled_vms:count') },
        unit: 'none',
        decimals: 0,
        links: HOST_OF_LINE,
      }),
    ],
    'Which VM?': [
      shared.vmTable({
        title: 'VMs that need attention',
        description: 'The 100 worst at the end of the range. Click a name to open the VM or its host.',
        rows: `topk(100, ${shared.TROUBLE_RANK}{${HOST}})`,
        empty: 'No VM is in trouble',
      }),
      shared.troubleTimeline(),
    ],
    'Which resource?': [
      graph({
        title: 'Anomalies by leading cause',
        description: 'One cause on many hosts points at something that they share, such as storage.',
        lines: { '{{metric}}': `count by (metric) (virtdrift_anomaly_cause_info{${HOST}})` },
        stacked: true,
        unit: 'none',
        decimals: 0,
        noValue: 'No anomalies',
      }),
      graph({
        title: 'Worst CPU steal, by host',
        description: 'The share of time that the worst-served VM waited for a CPU, on the ten worst hosts.',
        lines: { '{{instance}}': topHostsOf('instance:virtdrift_cpu_steal_ratio:max') },
        unit: 'percentunit',
        links: HOST_OF_LINE,
      }),
    ],
    'Hosts and VMs': [
      table({
        title: 'Hosts',
        description: 'Every host. Click one to open it.',
        rows: AGENTS,
        key: HOST_KEY,
        columns: [
          shared.HOST_COLUMN,
          { heading: 'Agent', expr: AGENTS, mappings: shared.UP_WORDS },
          { heading: 'libvirt', expr: `virtdrift_libvirt_up{${HOST}}`, mappings: shared.UP_WORDS },
          { heading: 'VMs', expr: `sum by (${HOST_KEY}) (instance_watch:virtdrift_vms:count{${HOST}})` },
          {
            heading: 'In trouble',
            expr: `instance:virtdrift_troubled_vms:count{${HOST}}`,
            thresholds: levels('text', [1, 'orange']),
          },
          { heading: 'CPU', expr: `virtdrift_host_cpu_usage_ratio{${HOST}}`, ...RATIO },
          { heading: 'Memory', expr: `virtdrift_host_memory_used_ratio{${HOST}}`, ...RATIO },
          {
            heading: 'Worst steal',
            expr: `instance:virtdrift_cpu_steal_ratio:max{${HOST}}`,
            ...RATIO,
            thresholds: shared.STEAL_LEVELS,
          },
          { heading: 'Version', label: 'version', expr: `virtdrift_build_info{${HOST}}` },
        ],
        sortBy: descending('In trouble'),
        empty: 'No agent found. Are the recording rules loaded?',
      }),
      shared.vmTable({
        title: 'Find a VM',
        description:
          'Up to 50 VMs whose domain, Nova name, project or UUID holds the text typed at the top of the page.',
        rows: `topk(50, ${FOUND})`,
        empty: 'No VM matches',
      }),
    ],
  },
});

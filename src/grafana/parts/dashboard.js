// A dashboard's frame: its variables, its links and the places of its panels.
import { DATASOURCE } from './panels.js';
import { HOST } from './promql.js';

const COLUMNS = 24;
const ON_TIME_RANGE_CHANGE = 2;
const NATURAL_ORDER = 7;
const SHARED_CROSSHAIR = 1;
const HIDDEN = 2;

function labelVariable(name, label, series, more, of = name) {
  const query = `label_values(${series}, ${of})`;
  return {
    type: 'query',
    name,
    label,
    datasource: DATASOURCE,
    query,
    refresh: ON_TIME_RANGE_CHANGE,
    sort: NATURAL_ORDER,
    ...more,
  };
}

// With allValue, "All" is two characters and not a list of every host.
const SEVERAL = { multi: true, includeAll: true, allValue: '.+', current: { text: 'All', value: '$__all' } };

const VMS = `virtdrift_domain_state_info{${HOST}}`;

// Grafana applies the pattern itself, and keeps what it captures. A name without a backtick is each of its pieces.
const piece = (name, pattern) =>
  labelVariable(
    name,
    name,
    VMS,
    { hide: HIDDEN, skipUrlSync: true, regex: `/^(?=\${domain:regex}$)${pattern}$/` },
    'domain',
  );

export const DOMAIN_VARIABLES = [
  labelVariable('domain', 'VM', VMS),
  piece('whole', '([^`]*)'),
  piece('head', '([^`]*).*'),
  piece('tail', '(?:.*`)?([^`]*)'),
];

// The hosts that are chosen here may be several or all, and Host shows one.
const TOP_LINKS = { fleet: 'Fleet', host: 'Host', vm: 'VM', hints: 'Bursts and hints' };
const topLink = ([name, title], allHosts) => ({
  type: 'link',
  title,
  url: `/d/virtdrift-${name}?\${datasource:queryparam}&\${job:queryparam}${name === 'host' && allHosts ? '' : '&${instance:queryparam}'}`,
  tags: [],
  asDropdown: false,
  includeVars: false,
  keepTime: true,
  targetBlank: false,
  icon: 'dashboard',
  tooltip: '',
});

// `sections` maps each row's title to its panels, which fill the page from left to right.
export function dashboard({ name, title, description, allHosts = true, variables = [], sections }) {
  const panels = [];
  let y = 0;
  for (const [heading, members] of Object.entries(sections)) {
    panels.push({ type: 'row', title: heading, collapsed: false, panels: [], gridPos: { x: 0, y, w: COLUMNS, h: 1 } });
    y += 1;
    let x = 0;
    for (const member of members) {
      panels.push({ ...member, gridPos: { x, y, ...member.gridPos } });
      x = (x + member.gridPos.w) % COLUMNS;
      y += x === 0 ? member.gridPos.h : 0;
    }
  }
  return {
    uid: `virtdrift-${name}`,
    title: `virtdrift / ${title}`,
    description,
    tags: ['virtdrift'],
    schemaVersion: 39,
    editable: false,
    graphTooltip: SHARED_CROSSHAIR,
    refresh: '1m',
    time: { from: 'now-3h', to: 'now' },
    links: Object.entries(TOP_LINKS).map((link) => topLink(link, allHosts)),
    templating: {
      list: [
        { type: 'datasource', name: 'datasource', label: 'Data source', query: 'prometheus' },
        labelVariable('job', 'Job', 'virtdrift_build_info', SEVERAL),
        labelVariable('instance', 'Instance', 'virtdrift_build_info{job=~"$job"}', allHosts ? SEVERAL : {}),
        ...variables,
      ],
    },
    panels: panels.map((panel, position) => ({ id: position + 1, ...panel })),
  };
}

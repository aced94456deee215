// A dashboard's frame: its variables, its links and the places of its panels.
import { DATASOURCE } from './panels.js';
import { HOST } from './promql.js';

const COLUMNS = 24;
const ON_TIME_RANGE_CHANGE = 2;
const NATURAL_ORDER = 7;
const SHARED_CROSSHAIR = 1;

function labelVariable(name, label, series, more) {
  const query = `label_values(${series}, ${name})`;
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
const several = (all) => ({
  multi: true,
  includeAll: all,
  allValue: '.+',
  ...(all ? { current: { text: 'All', value: '$__all' } } : {}),
});

export const DOMAIN_VARIABLE = labelVariable('domain', 'VM', `virtdrift_domain_state_info{${HOST}}`);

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
    links: [
      {
        type: 'dashboards',
        title: 'virtdrift',
        tags: ['virtdrift'],
        asDropdown: false,
        includeVars: true,
        keepTime: true,
        targetBlank: false,
        icon: 'dashboard',
        tooltip: '',
      },
    ],
    templating: {
      list: [
        { type: 'datasource', name: 'datasource', label: 'Data source', query: 'prometheus' },
        labelVariable('job', 'Job', 'virtdrift_build_info', several(true)),
        labelVariable('instance', 'Instance', 'virtdrift_build_info{job=~"$job"}', several(allHosts)),
        ...variables,
      ],
    },
    panels: panels.map((panel, position) => ({ id: position + 1, ...panel })),
  };
}

// The kinds of panel. Each takes a width in Grafana's 24 columns; dashboard.js places them.

export const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };

const refId = (position) => String.fromCharCode('A'.charCodeAt(0) + position);

const instant = (expr, more) => ({ expr, instant: true, range: false, ...more });
const ranged = ([legendFormat, expr]) => ({ expr, legendFormat, instant: false, range: true });

// Grafana takes this for the scrape interval, and makes $__rate_interval four times as long. Its own guess is 15 s.
const leastStep = ({ expr }) => (expr.includes('$__rate_interval') ? { interval: '1m' } : {});

// Colours by value: levels('green', [1, 'red']) is green below 1 and red from there on.
export const levels = (base, ...steps) => ({
  mode: 'absolute',
  steps: [{ color: base, value: null }, ...steps.map(([value, color]) => ({ color, value }))],
});

// Words for values: words({ 0: ['down', 'red'] }).
export const words = (meanings) => [
  {
    type: 'value',
    options: Object.fromEntries(
      Object.entries(meanings).map(([value, [text, color]], index) => [value, { text, color, index }]),
    ),
  },
];

export const override = (name, properties) => ({
  matcher: { id: 'byName', options: name },
  properties: Object.entries(properties).map(([id, value]) => ({ id, value })),
});

export const fixedColor = (color) => ({ mode: 'fixed', fixedColor: color });

function panel(type, { title, description, width, height }, targets, defaults, options, overrides = []) {
  return {
    type,
    title,
    description,
    gridPos: { w: width, h: height },
    datasource: DATASOURCE,
    targets: targets.map((target, position) => ({
      refId: refId(position),
      datasource: DATASOURCE,
      ...target,
      ...leastStep(target),
    })),
    fieldConfig: { defaults, overrides },
    options,
  };
}

// One figure as of now. With `label`, it shows that label's text in place of the figure.
// With `figures`, which maps legends to queries, it shows each series under its name.
export function stat({ title, description, expr, label, figures, overrides, width = 3, height = 3, ...field }) {
  return panel(
    'stat',
    { title, description, width, height },
    Object.entries(figures ?? { [label ?? title]: expr }).map(([legendFormat, query]) =>
      instant(query, { legendFormat }),
    ),
    { unit: 'none', color: { mode: 'thresholds' }, thresholds: levels('text'), noValue: 'unknown', ...field },
    {
      reduceOptions: { calcs: ['lastNotNull'] },
      colorMode: 'value',
      graphMode: 'none',
      justifyMode: 'center',
      orientation: 'auto',
      textMode: figures ? 'value_and_name' : label ? 'name' : 'value',
      text: { titleSize: 14, valueSize: 22 },
      wideLayout: true,
      showPercentChange: false,
      percentChangeColorMode: 'standard',
    },
    overrides,
  );
}

// Lines over time. `lines` maps each legend to its query.
export function graph({ title, description, lines, stacked, overrides, width = 12, ...field }) {
  const custom = stacked
    ? { stacking: { mode: 'normal' }, fillOpacity: 50, lineInterpolation: 'stepAfter' }
    : { fillOpacity: 0 };
  return panel(
    'timeseries',
    { title, description, width, height: 8 },
    Object.entries(lines).map(ranged),
    { min: 0, color: { mode: 'palette-classic' }, custom: { lineWidth: 1, showPoints: 'never', ...custom }, ...field },
    {
      legend: { showLegend: true, displayMode: 'list', placement: 'bottom', calcs: [] },
      tooltip: { mode: 'multi', sort: 'desc' },
    },
    overrides,
  );
}

// Coloured bars over time, one for each series.
export function timeline({ title, description, lines, overrides, width = 24, height = 8, ...field }) {
  return panel(
    'state-timeline',
    { title, description, width, height },
    Object.entries(lines).map(ranged),
    // Any other colour mode makes Grafana label the bars by threshold, and not by the words for their values.
    { unit: 'none', color: fixedColor('text'), custom: { fillOpacity: 80, lineWidth: 0 }, ...field },
    {
      mergeValues: true,
      showValue: 'auto',
      alignValue: 'left',
      rowHeight: 0.8,
      legend: { showLegend: false, displayMode: 'list', placement: 'bottom', calcs: [] },
      tooltip: { mode: 'single', sort: 'none' },
    },
    overrides,
  );
}

// A table with a row for each series of `rows`, told apart by the labels in `key`. A column is one of:
//   { label }         a label of the key;
//   { label, expr }   a label of another series;
//   { expr }          a value.
// Each column is a query of its own, so that a missing series leaves an empty cell and does not drop the row.
export function table({ title, description, rows, key, columns, sortBy, empty, width = 24, height = 9 }) {
  const queries = [...new Set(columns.filter((column) => column.expr).map((column) => column.expr))];
  const valueField = (expr) => `Value #${refId(queries.indexOf(expr))}`;
  const fields = columns.map((column) => column.label ?? valueField(column.expr));
  const targets = queries.map((expr) => {
    const labels = columns.filter((column) => column.expr === expr && column.label).map((column) => column.label);
    return instant(`max by (${[key, ...labels].join(', ')}) ((${expr}) and on (${key}) ${rows})`, { format: 'table' });
  });
  const hidden = ['Time', 'job', 'instance', ...queries.map(valueField)].filter((name) => !fields.includes(name));
  const overrides = columns.map(({ heading, label, expr, width, ...field }, position) =>
    override(fields[position], {
      displayName: heading,
      ...(label ? {} : { unit: 'none' }),
      ...(width ? { 'custom.width': width } : {}),
      ...(field.thresholds || field.mappings ? { 'custom.cellOptions': { type: 'color-text' } } : {}),
      ...(field.mappings || field.unit === 'dateTimeFromNow' ? { 'custom.align': 'left' } : {}),
      noValue: '–',
      ...field,
    }),
  );
  return {
    ...panel(
      'table',
      { title, description, width, height },
      targets,
      {
        // Keeps a VM named 007 from being shown, and linked, as 7.
        unit: 'string',
        noValue: empty,
        thresholds: levels('text'),
        custom: { align: 'auto', cellOptions: { type: 'auto' }, inspect: false, minWidth: 90 },
      },
      { showHeader: true, frameIndex: 0, cellHeight: 'sm', sortBy },
      overrides,
    ),
    transformations: [
      { id: 'merge', options: {} },
      {
        id: 'organize',
        options: {
          excludeByName: Object.fromEntries(hidden.map((name) => [name, true])),
          indexByName: Object.fromEntries(fields.map((name, position) => [name, position])),
        },
      },
    ],
  };
}

export const descending = (...headings) => headings.map((displayName) => ({ displayName, desc: true }));

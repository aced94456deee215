// The rules of Grafana's dashboard-linter, and some of our own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { DASHBOARDS } from '../dashboards/index.js';
import { TROUBLE_RANK } from '../parts/shared.js';

// Grafana prints an unknown unit as a suffix, with no error. These are among its own.
const UNITS = ['none', 'short', 'string', 's', 'percentunit', 'bytes', 'Bps', 'cps', 'pps', 'iops', 'dateTimeFromNow'];
const METRIC = /(?<![\w:])((?:virtdrift|libvirt)_\w+|\w+:\w+:\w+|up)(?![\w:])(\{job=~"\$job",instance=~"\$instance")?/g;

const variablesOf = (dashboard) => new Map(dashboard.templating.list.map((variable) => [variable.name, variable]));
const settingsOf = ({ fieldConfig: { defaults, overrides } }, id) =>
  [defaults[id], ...overrides.flatMap((one) => one.properties.filter((set) => set.id === id).map((set) => set.value))]
    .filter(Boolean)
    .flat();

for (const dashboard of DASHBOARDS) {
  const panels = dashboard.panels.filter(({ type }) => type !== 'row');
  const queries = panels.flatMap((panel) => panel.targets.map((target) => target.expr));

  test(`${dashboard.uid} takes its data source, jobs and instances from variables`, () => {
    const variables = variablesOf(dashboard);
    assert.equal(variables.get('datasource').type, 'datasource');
    const oneHost = dashboard.uid === 'virtdrift-host';
    assert.equal(Boolean(variables.get('instance').multi), !oneHost);
    const toHost = dashboard.links.find(({ url }) => url.startsWith('/d/virtdrift-host?'));
    assert.equal(
      toHost.includeVars || toHost.url.includes('instance'),
      oneHost,
      'Host must not be opened with all hosts',
    );
    for (const name of oneHost ? ['job'] : ['job', 'instance']) {
      assert.equal(variables.get(name).multi, true);
      assert.equal(variables.get(name).allValue, '.+');
    }
    for (const user of [...panels, ...panels.flatMap((panel) => panel.targets)]) {
      assert.equal(user.datasource.uid, '${datasource}');
    }
    for (const [, metric, selector] of queries.flatMap((query) => [...query.matchAll(METRIC)])) {
      assert.ok(selector, `${metric} is not limited to the chosen jobs and instances`);
    }
    assert.equal(dashboard.editable, false);
  });

  test(`${dashboard.uid} gives each panel a title, a description and known units`, () => {
    for (const panel of panels) {
      assert.ok(panel.title && panel.description && panel.fieldConfig.defaults.unit, panel.title);
      settingsOf(panel, 'unit').forEach((unit) => assert.ok(UNITS.includes(unit), unit));
    }
  });

  test(`${dashboard.uid} reads counters only through rate or increase, and rates over $__rate_interval`, () => {
    for (const query of queries) {
      assert.doesNotMatch(query, /(?<!rate\(|increase\(|\w)\w+_total\b/);
      assert.doesNotMatch(query, /\brate\([^[]*\[(?!\$__rate_interval\])/);
    }
  });

  test(`${dashboard.uid} has rates that hold several scrapes of a minute`, () => {
    for (const target of panels
      .flatMap((panel) => panel.targets)
      .filter(({ expr }) => expr.includes('$__rate_interval'))) {
      assert.equal(target.interval, '1m');
    }
  });

  test(`${dashboard.uid} lets names into queries only as escaped text`, () => {
    for (const query of queries) {
      const rest = query.replaceAll(/`[^`$]*(\$\{(whole|head|tail|search):regex\}[^`$]*)+`/g, '');
      assert.doesNotMatch(rest, /\$(?!job"|instance"|__rate_interval\]|__range\])/);
    }
  });

  test(`${dashboard.uid} links only to dashboards and variables that exist`, () => {
    const links = panels.flatMap((panel) => settingsOf(panel, 'links'));
    assert.ok(links.length > 0);
    for (const link of links) {
      const url = new URL(link.url, 'http://grafana.invalid');
      const target = DASHBOARDS.find(({ uid }) => url.pathname === `/d/${uid}`);
      for (const [name, value] of [...url.searchParams].filter(([key]) => key.startsWith('var-'))) {
        assert.ok(variablesOf(target).has(name.slice('var-'.length)), link.url);
        assert.match(value, /:percentencode\}$/);
      }
    }
  });

  test(`${dashboard.uid} fills each line of its grid, and names its tables' values as Grafana will`, () => {
    for (const y of new Set(panels.map((panel) => panel.gridPos.y))) {
      const line = panels.filter((panel) => panel.gridPos.y === y);
      assert.equal(
        line.reduce((width, panel) => width + panel.gridPos.w, 0),
        24,
        line[0].title,
      );
    }
    // Only with several queries does Grafana call the values "Value #A" and so on.
    panels.filter(({ type }) => type === 'table').forEach((table) => assert.ok(table.targets.length > 1));
  });
}

test('each rank of the recording rule has its words', () => {
  const rules = readFileSync(new URL('../../../conf/prometheus/findings.rules.yml', import.meta.url), 'utf8');
  const ranks = [...rules.matchAll(/(\d+) \* group without/g)].map(([, rank]) => rank);
  const timeline = DASHBOARDS[0].panels.find(
    (panel) => panel.type === 'state-timeline' && panel.targets[0].expr.includes(TROUBLE_RANK),
  );
  assert.deepEqual(Object.keys(timeline.fieldConfig.defaults.mappings[0].options), [
    '0',
    ...ranks.sort((a, b) => a - b),
  ]);
});

// Runs each table through Grafana's transformations, on the answers of the Prometheus whose URL is the argument.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DASHBOARDS } from '../dashboards/index.js';
import { data, lastValueFrom, transformV2 } from './grafana.js';

const [url, instance, domain] = process.argv.slice(2);
const VARIABLES = { $job: '.+', $instance: instance, $__range: '2m', $__rate_interval: '4m', '${search:regex}': '' };

// The frames that Grafana's backend makes of an instant query: one for each series, or else an empty one.
async function framesOf({ refId, expr }, time) {
  const query = expr.replace(/\$\{\w+:regex\}|\$\w+/g, (name) => VARIABLES[name] ?? domain);
  const answer = await (
    await fetch(`${url}/api/v1/query`, { method: 'POST', body: new URLSearchParams({ query, time }) })
  ).json();
  const frames = answer.data.result.map(({ metric, value }) => [
    { name: 'Time', type: 'time', values: [1000 * value[0]] },
    { name: 'Value', type: 'number', values: [Number(value[1])], labels: metric },
  ]);
  return (frames.length ? frames : [[]]).map((fields) =>
    data.createDataFrame({ refId, fields, meta: { custom: { resultType: 'vector' } } }),
  );
}

for (const dashboard of DASHBOARDS) {
  for (const { title, targets, transformations, fieldConfig, options } of dashboard.panels.filter(
    ({ type }) => type === 'table',
  )) {
    test(`${dashboard.uid} / ${title} has its columns, and one row for each VM or host`, async () => {
      const time = Date.now() / 1000;
      const frames = (await Promise.all(targets.map((target) => framesOf(target, time)))).flat();
      const answered = transformV2({ data: frames }, { targets, app: 'dashboard' }, {}).data;
      const [table, ...more] = await lastValueFrom(data.transformDataFrame(transformations, answered));
      const headings = new Map(
        fieldConfig.overrides.map(({ matcher, properties }) => [
          matcher.options,
          properties.find(({ id }) => id === 'displayName').value,
        ]),
      );
      const names = table.fields.map(({ name }) => name);

      assert.equal(more.length, 0);
      assert.ok(table.length > 0);
      assert.deepEqual(
        names,
        [...headings.keys()].filter((name) => names.includes(name)),
      );
      (options.sortBy ?? []).forEach(({ displayName }) =>
        assert.ok(
          names.some((name) => headings.get(name) === displayName),
          displayName,
        ),
      );
      const keys = table.fields.filter(({ name }) => ['instance', 'domain', 'storage_pool'].includes(name));
      assert.equal(
        new Set(Array.from({ length: table.length }, (none, row) => keys.map(({ values }) => values[row]).join('/')))
          .size,
        table.length,
      );
    });
  }
}

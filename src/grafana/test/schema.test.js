// Holds the shipped JSON against the types that Grafana publishes. Unknown keys are errors.
import Ajv from 'ajv';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createGenerator } from 'ts-json-schema-generator';
import { DASHBOARDS, fileOf, jsonOf } from '../dashboards/index.js';

const TYPES = fileURLToPath(new URL('../node_modules/@grafana/schema/dist/types/raw', import.meta.url));
const ajv = new Ajv({ strict: false, allErrors: true });

function checkerOf(file, type) {
  const generator = createGenerator({ path: `${TYPES}/${file}/x/types.gen.d.ts`, expose: 'none', skipTypeCheck: true });
  const validate = ajv.compile(generator.createSchema(type));
  return (value, what) => assert.ok(validate(value), `${what}: ${JSON.stringify(validate.errors)}`);
}

const panelChecker = (folder, type) => checkerOf(`composable/${folder}/panelcfg`, type);
const checkDashboard = checkerOf('dashboard', 'Dashboard');
const PANELS = {
  stat: { options: panelChecker('stat', 'Options') },
  table: { options: panelChecker('table', 'Options'), custom: panelChecker('table', 'FieldConfig') },
  timeseries: { options: panelChecker('timeseries', 'Options'), custom: panelChecker('timeseries', 'FieldConfig') },
  'state-timeline': {
    options: panelChecker('statetimeline', 'Options'),
    custom: panelChecker('statetimeline', 'FieldConfig'),
  },
};

// The schema leaves an override's value open, so each is checked as the field settings that it results in.
function withOverride(defaults, { properties }) {
  const field = structuredClone(defaults);
  for (const { id, value } of properties) {
    const [owner, key] = id.startsWith('custom.') ? [field.custom, id.slice('custom.'.length)] : [field, id];
    owner[key] = value;
  }
  return field;
}

for (const dashboard of DASHBOARDS) {
  test(`${dashboard.uid}.json is what npm run build writes`, () => {
    assert.ok(readFileSync(fileOf(dashboard), 'utf8') === jsonOf(dashboard));
  });

  test(`${dashboard.uid} fits Grafana's schema`, () => {
    const shipped = JSON.parse(readFileSync(fileOf(dashboard), 'utf8'));
    checkDashboard(shipped, shipped.uid);
    for (const panel of shipped.panels.filter(({ type }) => type !== 'row')) {
      const { defaults, overrides } = panel.fieldConfig;
      PANELS[panel.type].options(panel.options, panel.title);
      for (const field of [defaults, ...overrides.map((override) => withOverride(defaults, override))]) {
        const resulting = { type: panel.type, fieldConfig: { defaults: field, overrides: [] } };
        checkDashboard({ schemaVersion: shipped.schemaVersion, panels: [resulting] }, panel.title);
        PANELS[panel.type].custom?.(field.custom, panel.title);
      }
    }
  });
}

test('the schema refuses a misspelt key and a wrong value', () => {
  assert.throws(() => checkDashboard({ ...DASHBOARDS[0], titel: 'x' }, 'misspelt'), /titel/);
  assert.throws(() => PANELS.timeseries.custom({ showPoints: 'sometimes' }, 'wrong'), /showPoints/);
});

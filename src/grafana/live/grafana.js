// Grafana's own libraries, outside a browser.
import Module, { createRequire } from 'node:module';
import { JSDOM } from 'jsdom';

const require = createRequire(import.meta.url);
const { window } = new JSDOM('', { url: 'http://localhost' });
Object.assign(globalThis, { window, document: window.document, localStorage: window.localStorage });
globalThis.navigator ??= window.navigator;

// It is imported for exemplars, which the dashboards lack, and would bring all of Grafana's interface with it.
const load = Module._load;
Module._load = (name, ...rest) => (name === '@grafana/runtime' ? {} : load(name, ...rest));

export const data = require('@grafana/data');
export const { lastValueFrom } = require('rxjs');
export const { transformV2 } = require('../node_modules/@grafana/prometheus/dist/cjs/result_transformer.cjs');

data.standardTransformersRegistry.setInit(() =>
  Object.values(data.standardTransformers)
    .filter((one, place, all) => all.indexOf(one) === place)
    .map((one) => ({ id: one.id, name: one.name, transformation: () => Promise.resolve(one) })),
);

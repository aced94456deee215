import fleet from './fleet.js';
import hints from './hints.js';
import host from './host.js';
import vm from './vm.js';

export const DASHBOARDS = [fleet, host, vm, hints];

export const fileOf = (dashboard) => new URL(`../../../grafana-dashboards/${dashboard.uid}.json`, import.meta.url);

export const jsonOf = (dashboard) => JSON.stringify(dashboard, null, 2) + '\n';

// Writes the JSON in grafana-dashboards.
import { writeFileSync } from 'node:fs';
import { DASHBOARDS, fileOf, jsonOf } from './dashboards/index.js';

for (const dashboard of DASHBOARDS) {
  writeFileSync(fileOf(dashboard), jsonOf(dashboard));
}

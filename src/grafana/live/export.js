// Prints a CSV as Grafana would export each graph of the VM dashboard, all joined. Its values are 0.039, 0.39 and so on.
import vm from '../dashboards/vm.js';
import { data } from './grafana.js';

const lines = vm.panels
  .filter(({ type }) => type === 'timeseries')
  .flatMap(({ targets, fieldConfig }) =>
    targets.map(({ legendFormat }) => [legendFormat.replace(/\{\{\w+\}\}/, 'vda'), fieldConfig.defaults.unit]),
  );
const columns = [...lines, ...['ops', 'reqps', 'bps', 'binBps', 'bytes', 'decbytes'].map((unit) => [unit, unit])];
const formatted = (value, unit) => data.formattedValueToString(data.getValueFormat(unit)(value, 3));

console.log(['Time', ...columns.map(([name]) => name)].join());
for (let power = -2; power < 10; power++) {
  console.log([1.7e9 + power, ...columns.map(([, unit]) => formatted(3.9 * 10 ** power, unit))].join());
}

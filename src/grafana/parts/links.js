// Links from a row or a line to the dashboard of its VM or host.

const cell = (label) => `\${__data.fields.${label}:percentencode}`;
const line = (label) => `\${__field.labels.${label}:percentencode}`;

function link(title, uid, valueOf, labels) {
  const variables = labels.map((label) => `var-${label}=${valueOf(label)}`);
  // The name goes last, so that nothing in it can cut off the other parameters.
  const kept = ['${datasource:queryparam}', '${job:queryparam}', '${__url_time_range}'];
  return [{ title, url: `/d/${uid}?${[...kept, ...variables].join('&')}` }];
}

const toVm = (valueOf) => link('Open this VM', 'virtdrift-vm', valueOf, ['instance', 'domain']);
const toHost = (valueOf) => link('Open this host', 'virtdrift-host', valueOf, ['instance']);

export const VM_OF_ROW = toVm(cell);
export const VM_OF_LINE = toVm(line);
export const HOST_OF_ROW = toHost(cell);
export const HOST_OF_LINE = toHost(line);

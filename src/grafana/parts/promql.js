// Pieces of PromQL that the dashboards share.

export const HOST = 'job=~"$job",instance=~"$instance"';

// No format of Grafana's escapes every name for PromQL, but a raw string fails only on a backtick. So hidden variables
// cut the name at its backticks, and \x60 stands for those.
export const VM = HOST + ',domain=~`${whole:regex}|${head:regex}\\x60(.*\\x60)?${tail:regex}`';

export const HOST_KEY = 'job, instance';
export const VM_KEY = 'job, instance, domain';

// The most lines that a graph of hosts or VMs draws.
const LINES = 10;

export const rate = (counter, selector) => `rate(${counter}{${selector}}[$__rate_interval])`;

// A function of the dashboard's whole range, worked out once. A plain topk would choose anew at each step.
export const overRange = (aggregate, metric) => `${aggregate}(${metric}{${HOST}}[$__range] @ end())`;

export const scoreRatio = (selector) =>
  `virtdrift_anomaly_score{${selector}} / virtdrift_anomaly_threshold{${selector}}`;

export const memoryUsedRatio = (selector) => `libvirt_domain_memory_stats_used_percent{${selector}} / 100`;

// The lines of `expr` for the hosts that rank highest.
export const topHosts = (expr, rank) => `(${expr}) and on (${HOST_KEY}) topk(${LINES}, ${rank})`;

export const topHostsOf = (metric) => topHosts(`${metric}{${HOST}}`, overRange('avg_over_time', metric));

// The lines of `expr` for the VMs that rank highest. The label `vm` holds the domain and, if it has one, Nova's name.
export function topVms(expr, rank, lines = LINES) {
  const top = `topk(${lines}, ${rank})`;
  const nova = `topk by (${VM_KEY}) (1, libvirt_domain_openstack_info{${HOST}} @ end() and on (${VM_KEY}) ${top})`;
  const names = `${nova} or on (${VM_KEY}) group by (${VM_KEY}) (${top})`;
  return `label_join((${expr}) * on (${VM_KEY}) group_left (instance_name) (${names}), "vm", " ", "domain", "instance_name")`;
}

export const topVmsOf = (metric) => topVms(`${metric}{${HOST}}`, overRange('avg_over_time', metric));

// The same for the sum of some counters' rates, over all of a VM's devices.
export function topVmsByRate(...counters) {
  const sum = (change) => counters.map((counter) => `sum by (${VM_KEY}) (${change(counter)})`).join(' + ');
  return topVms(
    sum((counter) => rate(counter, HOST)),
    sum((counter) => overRange('increase', counter)),
  );
}

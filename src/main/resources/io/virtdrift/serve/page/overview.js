// The header, the daemon's own problems, and the four tiles.
import { capitalised, counted, duration, element, figure, link, percent } from "./dom.js";

export function showOverview(overview, hints) {
  const troubled = overview.vms.filter((vm) => ["critical", "warning"].includes(vm.severity));
  const marks = (troubled.length ? `(${troubled.length}) ` : "") + (overview.simulated ? "Simulated: " : "");
  document.title = `${marks}${overview.hostname} · virtdrift`;
  document.getElementById("hostname").textContent = overview.hostname;
  document.getElementById("simulated").hidden = !overview.simulated;
  document.getElementById("freshness").textContent = [
    `Read at ${new Date(overview.time * 1000).toTimeString().slice(0, 8)}`,
    `a sample every ${duration(overview.sample_interval_seconds)}`,
    `version ${overview.version}`,
  ].join(" · ");
  showProblems(overview.problems);
  document
    .getElementById("tiles")
    .replaceChildren(vmsTile(overview, troubled), hostTile(overview.host), arrivalsTile(hints), placementTile(hints));
}

/** A screen reader announces each change here, so the same words are left in place. */
export function showProblems(sentences) {
  const problems = document.getElementById("problems");
  if (problems.textContent !== sentences.join("")) {
    problems.replaceChildren(...sentences.map((sentence) => element("p.problem", sentence)));
  }
}

function tile(title, headline, remark) {
  return [element("h3", title), element("strong", headline), element("p", remark)];
}

function vmsTile({ vms, libvirt_up }, troubled) {
  const count = (...watches) => vms.filter((vm) => watches.includes(vm.watch)).length;
  const remark = [
    [count("scored"), "scored"],
    [count("warming_up"), "warming up"],
    [count("paused", "migrating", "unobservable"), "not scored"],
    [count("ignored"), "ignored"],
    [count("inactive"), "inactive"],
  ]
    .filter(([number], index) => number > 0 || index === 0)
    .map(([number, words]) => `${figure(number)} ${words}`.replaceAll(" ", "\u00a0"))
    .join(" · ");
  if (troubled.length) {
    const headline = `${figure(troubled.length)} of ${figure(vms.length)} ${troubled.length === 1 ? "needs" : "need"} a look`;
    return element(`div.card.tile.${troubled[0].severity}`, tile("VMs", headline, remark));
  }
  if (!libvirt_up) return element("div.card.tile", tile("VMs", "Unknown", remark));
  return count("scored")
    ? element("div.card.tile.ok", tile("VMs", "None needs a look", remark))
    : element("div.card.tile", tile("VMs", "None is scored", remark));
}

function hostTile(host) {
  const remark = `${counted(host.cpus, "CPU")}, ${percent(host.cpu_usage_ratio)} busy · memory ${percent(host.memory_used_ratio)} used`;
  return link(`a.card.tile.${host.severity}`, "host", tile("Host", capitalised(host.conditions[0].title), remark));
}

function arrivalsTile({ arrivals }) {
  const known = arrivals.arrivals_per_second != null;
  const remark = known
    ? `${figure(arrivals.arrivals_per_second, "/s")} · burst index ${figure(arrivals.index)}`
    : "No arrivals have been counted yet";
  const title = arrivals.source === "fleet" ? "The fleet's arrivals" : "This host's packets";
  const headline = arrivals.bursting ? "In a burst" : known ? "Calm" : "Unknown";
  return element(`div.card.tile${arrivals.bursting ? ".notice" : ""}`, tile(title, headline, remark));
}

function placementTile({ k, k_burst, k_calm, fleet, host }) {
  const weight = host.available ? `this host weighs ${percent(host.weight_ratio)}` : "this host is unavailable";
  const headline = `Best ${figure(k)} of ${counted(fleet.available, "host")}`;
  const made = element("div.card.tile", tile("Place new VMs among", headline, `Calm ${k_calm}, burst ${k_burst} · ${weight}`));
  made.title = `The fleet's size comes from ${fleet.source === "prometheus" ? "Prometheus" : "the settings"}.`;
  return made;
}

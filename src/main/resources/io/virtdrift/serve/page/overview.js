// The header, the daemon's own problems, and the four tiles.
import { capitalised, counted, duration, element, figure, link, patch, percent } from "./dom.js";

/** As the daemon's own health check has it. */
const STALLED_SECONDS = 30;
const OBSTACLES = { drained: "is drained", libvirt: "has lost libvirt", memory: "is short of memory", trouble: "is in trouble" };

/** `known` is what the daemon last said, if it ever did, and `trouble` says why it has not answered since. */
export function showOverview(known, now, trouble) {
  const old = Boolean(trouble) || known.overview.age_seconds > STALLED_SECONDS;
  document.body.classList.toggle("old", old);
  const since = known ? `, so this page is as it was ${duration(now - known.overview.time)} ago` : "";
  const problems = trouble ? [`${trouble}${since}. It keeps trying.`] : known.overview.problems;
  patch(document.getElementById("problems"), problems.map((sentence) => element("p.problem", sentence)));
  if (!known) return;
  const { overview, hints, episodes } = known;
  const troubled = overview.vms.filter((vm) => ["critical", "warning"].includes(vm.severity));
  const marks = (old ? "Out of date: " : troubled.length ? `(${troubled.length}) ` : "") + (overview.simulated ? "Simulated: " : "");
  document.title = `${marks}${overview.hostname} · virtdrift`;
  document.getElementById("hostname").textContent = overview.hostname;
  document.getElementById("simulated").hidden = !overview.simulated;
  document.getElementById("freshness").textContent = [
    `Read at ${new Date(overview.time * 1000).toTimeString().slice(0, 8)}`,
    `a sample every ${duration(overview.sample_interval_seconds)}`,
    `version ${overview.version}`,
  ].join(" · ");
  patch(document.getElementById("tiles"), [vmsTile(overview, troubled, old), hostTile(overview.host, old), episodesTile(episodes), placementTile(hints)]);
}

function tile(title, headline, remark) {
  return [element("h3", title), element("strong", headline), element("p", remark)];
}

function vmsTile({ vms, list_is_current }, troubled, old) {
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
  if (troubled.length && !old) {
    const headline = `${figure(troubled.length)} of ${figure(vms.length)} ${troubled.length === 1 ? "needs" : "need"} a look`;
    return element(`div.card.tile.${troubled[0].severity}`, tile("VMs", headline, remark));
  }
  if (old || !list_is_current) return element("div.card.tile", tile("VMs", "Unknown", remark));
  return count("scored")
    ? element("div.card.tile.ok", tile("VMs", "None needs a look", remark))
    : element("div.card.tile", tile("VMs", "None is scored", remark));
}

function hostTile(host, old) {
  const remark = `${counted(host.cpus, "CPU")}, ${percent(host.cpu_usage_ratio)} busy · memory ${percent(host.memory_used_ratio)} used`;
  return link(old ? "a.card.tile" : `a.card.tile.${host.severity}`, "host", tile("Host", old ? "Unknown" : capitalised(host.conditions[0].title), remark));
}

function episodesTile(episodes) {
  const harmful = episodes.filter((episode) => episode.harm).length;
  const remark = episodes.length ? `${figure(harmful)} did harm · see the timeline` : "See earlier ones";
  return link("a.card.tile", "episodes", tile("Episodes", `${episodes.length ? figure(episodes.length) : "None"} in the last day`, remark));
}

function placementTile({ k, arrivals, fleet, host }) {
  const starts = arrivals.bursting ? "VMs are starting in a burst" : "No burst of VM starts";
  const headline = `Best ${figure(k)} of ${counted(fleet.available, "host")}`;
  const made = element("div.card.tile", tile("Place new VMs among", headline, `${starts} · this host ${OBSTACLES[host.obstacle] ?? "can take one"}`));
  made.title = `The fleet's size comes from ${fleet.source === "prometheus" ? "Prometheus" : "the settings"}.`;
  return made;
}

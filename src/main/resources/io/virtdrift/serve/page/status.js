// Polls the API and keeps the page current. The address's fragment says what is selected.
import { detailInUse, showDetail, showNoDetail } from "./detail.js";
import { showList } from "./list.js";
import { showOverview, showProblems } from "./overview.js";

const POLL_MILLIS = 5000;
const TIMEOUT_MILLIS = 8000;

let overview;
// Until the reader chooses, the page stays with the VM that was the worst when it opened.
let firstWorst;
let polling = false;

/** Null for 404. The address is rebuilt because fetch refuses one that carries a password. */
async function get(path) {
  const url = new URL(`api/v1/${path}`, location.origin + location.pathname);
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}

function selected() {
  if (!overview.vms.some((vm) => vm.uuid === firstWorst)) firstWorst = overview.vms[0]?.uuid;
  const asked = location.hash.slice(1);
  if (asked === "" || asked === "host") return asked || (firstWorst ?? "host");
  const named = (field) => overview.vms.filter((vm) => vm[field] === asked || encodeURIComponent(vm[field]) === asked);
  return ["uuid", "name", "display_name"].map(named).find((found) => found.length === 1)?.[0].uuid;
}

async function showSelected() {
  const key = selected();
  const subject = key && (await get(key === "host" ? "host" : `vms/${key}`));
  if (key !== selected()) return;
  if (subject) showDetail(subject, overview.sample_interval_seconds);
  else showNoDetail("No single VM on this host has that name now.");
}

function showFailure(failure) {
  document.body.classList.add("disconnected");
  showProblems([`virtdrift does not answer (${failure.message}), so this page is out of date. It keeps trying.`]);
}

async function refresh() {
  if (polling || (document.hidden && overview)) return;
  polling = true;
  try {
    const [latest, hints] = await Promise.all([get("vms"), get("hints")]);
    overview = latest;
    document.body.classList.remove("disconnected");
    showOverview(overview, hints);
    const detail = detailInUse() || showSelected();
    showList(overview.vms, selected());
    await detail;
  } catch (failure) {
    showFailure(failure);
  } finally {
    polling = false;
  }
}

addEventListener("hashchange", () => {
  if (!overview) return;
  document.getElementById("detail").scrollTop = 0;
  showSelected().catch(showFailure);
  showList(overview.vms, selected());
});
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, POLL_MILLIS);
refresh();

// The list of VMs, in the daemon's order.
import { badge, bar, counted, element, figure, link, patch, percent } from "./dom.js";

const UUID_START = /^[\da-f]{8}/;

const list = document.getElementById("vms");
const filter = document.getElementById("filter");
let shown = { vms: [], selected: "" };

filter.addEventListener("input", () => showList(shown.vms, shown.selected));
filter.addEventListener("keydown", (event) => event.key === "Enter" && list.querySelector("a")?.click());

export function showList(vms, selected) {
  const moved = selected !== shown.selected;
  shown = { vms, selected };
  const matching = filtered(vms, filter.value.trim().toLowerCase());
  const empty = element("p.muted", vms.length ? "No VM matches the filter." : "No VMs are known on this host.");
  patch(list, matching.length ? matching.map((vm) => row(vm, vm.uuid === selected)) : [empty]);
  patch(document.getElementById("count"), [new Text((filter.value ? `${figure(matching.length)} of ` : "") + counted(vms.length, "VM"))]);
  const current = list.querySelector("[aria-current]");
  if (moved && current && (current.offsetTop < list.scrollTop || current.offsetTop + current.offsetHeight > list.scrollTop + list.clientHeight)) {
    list.scrollTop = current.offsetTop;
  }
}

/** A whole name or project means just that one, and not those that it is a part of. Anything else is looked for within them. */
function filtered(vms, text) {
  const names = (vm) => [vm.name, vm.display_name, vm.project].map((name) => name.toLowerCase());
  const states = (vm) => [vm.state, vm.harm, ...vm.conditions.flatMap((one) => [one.kind, one.title.toLowerCase(), one.severity])];
  const isName = (word) => word !== "" && vms.some((vm) => names(vm).includes(word));
  return (isName(text) ? [text] : text.split(/\s+/)).reduce((left, word) => {
    const whole = isName(word);
    const named = (vm) => names(vm).some((name) => (whole ? name === word : name.includes(word)));
    return left.filter((vm) => named(vm) || states(vm).some((state) => ` ${state}`.includes(` ${word}`)) || (UUID_START.test(word) && vm.uuid.startsWith(word)));
  }, vms);
}

function row(vm, selected) {
  const [first] = vm.conditions;
  const quiet = [vm.project, vm.cpu_usage_ratio != null && `CPU ${percent(vm.cpu_usage_ratio)}`].filter(Boolean);
  const made = link(
    `a.vm.${vm.severity}`,
    vm.uuid,
    element("strong", vm.display_name),
    badge(first),
    element("small", first.text || quiet.join(" · ")),
    vm.score != null && scoreBar(vm),
  );
  if (selected) made.setAttribute("aria-current", "true");
  return made;
}

/** The mark in the middle is the threshold. */
function scoreBar(vm) {
  const made = bar(vm.score / vm.threshold / 2, "span.bar.marked");
  made.title = `Score ${vm.score.toFixed(2)}, threshold ${vm.threshold?.toFixed(2)}`;
  return made;
}

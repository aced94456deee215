// The list of VMs, in the daemon's order.
import { badge, bar, element, link, percent } from "./dom.js";

const list = document.getElementById("vms");
const filter = document.getElementById("filter");
let shown = { vms: [], selected: "" };

filter.addEventListener("input", () => showList(shown.vms, shown.selected));

export function showList(vms, selected) {
  const moved = selected !== shown.selected;
  shown = { vms, selected };
  const words = filter.value.toLowerCase().split(/\s+/);
  const matching = vms.filter((vm) => {
    const text = [vm.name, vm.display_name, vm.project, vm.uuid, ...vm.conditions.map((one) => one.title)].join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  });
  const focused = list.contains(document.activeElement) && document.activeElement.hash;
  const rows = matching.map((vm) => row(vm, vm.uuid === selected));
  list.replaceChildren(...rows);
  if (focused) rows.find((one) => one.hash === focused)?.focus({ preventScroll: true });
  if (moved) list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (rows.length === 0) {
    list.append(element("p.muted", vms.length ? "No VM matches the filter." : "No VMs are known on this host."));
  }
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

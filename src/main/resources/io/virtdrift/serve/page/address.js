// Works out what the address's fragment means: a VM, or else what became of the one that it meant.
import { need } from "./api.js";
import { clock, element, link } from "./dom.js";

const HOST_UUID = "00000000-0000-0000-0000-000000000000";
const MOST_SUGGESTIONS = 10;

/** Browsers escape only some characters, and a name may hold a percent sign of its own. */
export function asked() {
  const fragment = location.hash.slice(1);
  const bytes = (run) => Uint8Array.from(run.slice(1).split("%"), (digits) => parseInt(digits, 16));
  return [...new Set([fragment.replace(/(%[\da-f]{2})+/gi, (run) => new TextDecoder().decode(bytes(run))), fragment])];
}

export function keyOf(machine) {
  return machine.uuid === HOST_UUID ? "host" : machine.uuid;
}

/** Tenants choose names, so a UUID wins over a domain's name, and that over Nova's. */
function called(texts, vms) {
  const tests = [(vm, text) => vm.uuid === text.toLowerCase(), (vm, text) => vm.name === text, (vm, text) => vm.display_name === text];
  return tests.map((test) => vms.filter((vm) => texts.some((text) => test(vm, text)))).find((found) => found.length > 0) ?? [];
}

/** Gives {vm, notice} if it leads to one VM. Otherwise it gives {notice, episodes}, those of the VMs that were meant. */
export async function resolve(texts, overview) {
  const present = called(texts, overview.vms);
  if (present.length === 1 && present[0].uuid === texts[0].toLowerCase()) return { vm: present[0] };
  const [{ departed }, { episodes }] = await Promise.all([need("departed"), need(`episodes?vm=${encodeURIComponent(texts[0])}`)]);
  const here = new Set(overview.vms.map((vm) => vm.uuid));
  const [gone] = called(texts, [...departed, ...episodes].filter((vm) => !here.has(vm.uuid)));
  const name = `"${texts[0]}"`;
  if (present.length === 1) {
    return { vm: present[0], notice: gone && sentence(`Another VM had the name ${name} before this one. `, link("a", gone.uuid, "See what became of it.")) };
  }
  if (present.length > 1) return { notice: choice(`${present.length} VMs here are called ${name}. Choose one:`, present), episodes: [] };
  if (!overview.libvirt_up) return { notice: sentence(`libvirt is down, so it is not known whether ${name} is on this host.`), episodes };
  if (gone) {
    const heirs = overview.vms.filter((vm) => vm.name === gone.name || vm.display_name === gone.display_name);
    const fate = gone.time
      ? `${gone.migrated ? "migrated to another host" : "left this host"} at ${clock(gone.time, overview.time)}`
      : "is no longer on this host";
    return { notice: choice(`${gone.display_name} ${fate}.${heirs.length ? " Another VM has its name now:" : ""}`, heirs), episodes };
  }
  const start = texts[0].toLowerCase().slice(0, Math.max(2, texts[0].length - 2));
  const similar = overview.vms.filter((vm) => [vm.name, vm.display_name].some((one) => one.toLowerCase().includes(start)));
  return { notice: choice(`This host has no VM called ${name}, and no record of one.${similar.length ? " These are similar:" : ""}`, similar), episodes: [] };
}

function sentence(...parts) {
  return element("section.card.wide.remark", element("p", ...parts));
}

function choice(text, vms) {
  const facts = (vm) => [vm.name !== vm.display_name && vm.name, vm.project, vm.uuid].filter(Boolean).join(" · ");
  const items = vms.slice(0, MOST_SUGGESTIONS).map((vm) => element("li", link("a", vm.uuid, vm.display_name), element("span.muted", ` ${facts(vm)}`)));
  return element("section.card.wide.remark", element("p", text), items.length > 0 && element("ul", items));
}

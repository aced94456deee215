// Builds elements and writes figures. Tenants choose names, so text only ever becomes text nodes.

/** `kind` is a tag and its classes, as in "p.muted". Children that are null, undefined or false are left out. */
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat().filter((child) => child != null && child !== false));
  return made;
}

/**
 * Makes the children of `parent` like `wanted`, and keeps the nodes that it can, so that focus, a selection and a click
 * under way all last. A link is known by its address. What is inside an element of the class `kept` is left alone.
 */
export function patch(parent, wanted) {
  const focused = document.activeElement;
  const keyOf = (node) => `${node.nodeName} ${node.hash ?? ""} ${node.classList?.contains("kept") ? node.className : ""}`;
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const nodes = wanted.filter(Boolean).map((node) => updated(spare.get(keyOf(node))?.shift(), node));
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
}

function updated(old, wanted) {
  if (!old || old.classList?.contains("kept") || old.isEqualNode(wanted)) return old ?? wanted;
  if (old.nodeType === Node.TEXT_NODE) return Object.assign(old, { data: wanted.data });
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    // The content security policy forbids setting the attribute.
    if (name === "style") old.style.cssText = wanted.style.cssText;
    else if (wanted.hasAttribute(name)) old.setAttribute(name, wanted.getAttribute(name));
    else old.removeAttribute(name);
  }
  patch(old, [...wanted.childNodes]);
  return old;
}

export function card(title, ...content) {
  return element("section.card", element("h3", title), ...content);
}

/** `key` is a VM's UUID, "host", "episodes" or "episode/ID". */
export function link(kind, key, ...children) {
  return Object.assign(element(kind, ...children), { href: `#${key}` });
}

export function badge(condition) {
  return element(`span.badge.${condition.severity}`, condition.title);
}

export function bar(ratio, kind = "span.bar") {
  const made = element(kind);
  made.style.setProperty("--fill", `${100 * Math.min(1, Math.max(0, ratio))}%`);
  return made;
}

/** `headings` and each row's cells are elements. */
export function table(headings, rows) {
  return element("table", element("thead", element("tr", headings)), element("tbody", rows));
}

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function figure(value, unit = "") {
  if (value == null) return "unknown";
  return (value >= 1e6 ? shortNumber(value) : (value < 100 ? threeDigits : whole).format(value)) + unit;
}

export function percent(ratio) {
  return ratio == null ? "unknown" : `${Math.round(100 * ratio)}%`;
}

export function memory(bytes) {
  return bytes < 2 ** 30 ? figure(bytes / 2 ** 20, " MiB") : figure(bytes / 2 ** 30, " GiB");
}

export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds) {
  if (seconds < 90) return `${Math.max(0, Math.round(seconds))} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.round(seconds / 360) / 10} h` : `${Math.round(seconds / 86400)} days`;
}

/** The time in the browser's zone, with the date unless it is that of `now`. */
export function clock(epochSeconds, now) {
  const time = new Date(epochSeconds * 1000);
  const today = time.toDateString() === new Date(now * 1000).toDateString();
  return (today ? "" : `${time.toDateString().slice(4, 10)} `) + time.toTimeString().slice(0, 5);
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

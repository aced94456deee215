// Builds elements and writes figures. Tenants choose names, so text only ever becomes text nodes.

/** `kind` is a tag and its classes, as in "p.muted". Children that are null, undefined or false are left out. */
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat().filter((child) => child != null && child !== false));
  return made;
}

/** A link that selects a VM by its UUID, or the host by "host". */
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

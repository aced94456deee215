// All that is known of one VM, or of the host.
import { badge, capitalised, card, clock, counted, duration, element, figure, memory, percent } from "./dom.js";
import { episodesCard } from "./episodes.js";
import { causesCard, suspectsCard } from "./evidence.js";
import { mapPicture } from "./map.js";
import { scoresPlace } from "./scores.js";

/** `now` is the daemon's time, which runs on while its figures do not. */
export function subjectCards(subject, now) {
  const { score, threshold } = subject;
  const caption = score == null ? "Earlier scores" : `Score ${figure(score)}, threshold ${figure(threshold)}`;
  const runs = subject.watch !== "inactive";
  return [
    element("section.card.wide", heading(subject, now), conditions(subject, now), rule(subject), scoresPlace(caption, subject.history)),
    suspectsCard(subject, "Who may be taking its CPU"),
    runs && causesCard(subject),
    runs && model(subject),
    episodesCard("Recent episodes", subject.episodes, now),
    runs && burstsAndHints(subject),
  ];
}

function heading(subject, now) {
  const facts = subject.uuid
    ? [
        subject.display_name !== subject.name && subject.name,
        subject.project && `project ${subject.project}`,
        subject.flavor,
        subject.vcpus && counted(subject.vcpus, "vCPU"),
        subject.memory_bytes && memory(subject.memory_bytes),
      ]
    : ["the host itself", counted(subject.cpus, "CPU")];
  return element(
    "div.heading",
    element("h2", subject.display_name ?? subject.name),
    element("span.muted", facts.filter(Boolean).join(" · ")),
    subject.last_sample_time != null && element("span.muted.read", `read ${duration(now - subject.last_sample_time)} ago`),
  );
}

function conditions({ conditions }, now) {
  const since = (start) => element("span.muted", ` Since ${clock(start, now)}, ${duration(now - start)} ago.`);
  const change = (one) => one.kind === "anomalous" && one.severity === "notice" && " This is a change, and does no harm.";
  return element(
    "div.conditions",
    conditions.flatMap((one) => [
      badge(one),
      element("p", `${capitalised(one.text || "nothing unusual")}.`, change(one), one.since != null && since(one.since)),
    ]),
  );
}

function rule({ rule }) {
  return rule && element("p.note.rule", `Rule ${rule.number} applies: ${rule.text}`);
}

function model({ map, history, model, origin }) {
  const source = element("p.note", `${origin ? `It has ${origin.text}. ` : ""}It rests on ${counted(model.samples, "sample")}.`);
  if (map.side === 0) return card("Its model", element("p.muted", "There is no map of its states."), origin && source);
  const legend = "Each cell is a state, and a stronger colour is a more usual one. The path of recent samples ends at the large dot.";
  return card("Its model", mapPicture(map, history), element("p.note", legend), source);
}

function burstsAndHints(subject) {
  const { burst } = subject;
  const facts = [
    ["Packets", `${figure(burst.arrivals_per_second, "/s")}, when calm ${figure(burst.calm_arrivals_per_second, "/s")}`],
    ["Bursts so far", burst.bursts ? `${figure(burst.bursts)}, ${duration(burst.burst_seconds)} in all` : "none"],
    ["Burst index", figure(burst.index)],
  ];
  if (subject.uuid) {
    facts.push(
      ["CPU stolen, throttled", `${percent(subject.cpu_steal_ratio)}, ${percent(subject.cpu_throttled_ratio)}`],
      ["Load-balancer weight", percent(subject.weight_ratio)],
    );
  }
  return card(
    subject.uuid ? "Bursts and hints" : "Bursts",
    element("dl", facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)])),
    element("p.note", "The index says how uneven the packets of the last minutes were. Steady random traffic gives 1, and one burst raises it for a while."),
  );
}

// All that is known of one VM, or of the host.
import { badge, bar, capitalised, clock, counted, duration, element, figure, link, percent, table } from "./dom.js";
import { mapPicture } from "./map.js";

const LEADING_SHARE = 0.15;
const RESTING_MILLIS = 15000;
const OUTCOMES = {
  ongoing: { severity: "warning", title: "ongoing" },
  recovered: { severity: "ok", title: "recovered" },
  accepted: { severity: "notice", title: "new normal" },
  interrupted: { severity: "inactive", title: "interrupted" },
};

const detail = document.getElementById("detail");
let chart;
let movedMillis = -Infinity;

detail.addEventListener("pointermove", () => (movedMillis = performance.now()));

/** Whether the reader is pointing at the chart or copying text, which a refresh would undo. A resting pointer is no reader. */
export function detailInUse() {
  const pointing = !getSelection().isCollapsed || detail.querySelector(".u-over:hover") != null;
  return pointing && performance.now() - movedMillis < RESTING_MILLIS;
}

export function showNoDetail(sentence) {
  replace(element("section.card.wide", element("p.muted", sentence)));
}

export function showDetail(subject, intervalSeconds) {
  const plot = element("div.chart");
  const legend = element("div.key", element("span.warning", "anomalous"), element("span.notice", "burst"));
  const scored = subject.history.score.some((score) => score != null);
  replace(
    element("section.card.wide", heading(subject), conditions(subject), scored && [chartCaption(subject, legend), plot]),
    subject.suspects?.length > 0 && suspects(subject),
    causes(subject),
    map(subject),
    episodes(subject),
    burstsAndHints(subject),
  );
  if (scored) chart = scoreChart(plot, legend, subject.history, intervalSeconds);
}

function replace(...cards) {
  chart?.destroy();
  chart = undefined;
  detail.replaceChildren(...cards.filter(Boolean));
}

function card(title, ...content) {
  return element("section.card", element("h3", title), ...content);
}

function heading(subject) {
  const facts = subject.uuid
    ? [
        subject.display_name !== subject.name && subject.name,
        subject.project && `project ${subject.project}`,
        subject.flavor,
        subject.vcpus && counted(subject.vcpus, "vCPU"),
        subject.memory_bytes && figure(subject.memory_bytes / 2 ** 30, " GiB"),
        subject.last_sample_time && `read ${duration(subject.time - subject.last_sample_time)} ago`,
      ]
    : ["the host itself", counted(subject.cpus, "CPU")];
  return element(
    "div.heading",
    element("h2", subject.display_name ?? subject.name),
    element("span.muted", facts.filter(Boolean).join(" · ")),
  );
}

function conditions({ conditions, time }) {
  const since = (start) => element("span.muted", ` Since ${clock(start, time)}, ${duration(time - start)} ago.`);
  return element(
    "div.conditions",
    conditions.flatMap((one) => [
      badge(one),
      element("p", `${capitalised(one.text || "nothing unusual")}.`, one.since != null && since(one.since)),
    ]),
  );
}

function chartCaption({ score, threshold }, legend) {
  return element(
    "div.caption",
    element("h3", score == null ? "Earlier scores" : `Score ${figure(score)}, threshold ${figure(threshold)}`),
    legend,
  );
}

function scoreChart(parent, legendParent, history, intervalSeconds) {
  const rows = { times: [], scores: [], thresholds: [] };
  const bands = [];
  const add = (time, score, threshold) => {
    rows.times.push(time);
    rows.scores.push(score);
    rows.thresholds.push(threshold);
  };
  history.time.forEach((time, sample) => {
    // After the clock has stepped back, older samples would lie in the future.
    if (history.time.slice(sample + 1).some((later) => later <= time)) return;
    const before = rows.times.at(-1) ?? time;
    const gap = time - before > 3 * intervalSeconds + 10;
    if (gap) add(before + intervalSeconds, null, null);
    add(time, history.score[sample], history.threshold[sample]);
    const from = gap ? time - intervalSeconds : before;
    if (history.anomalous[sample]) extend(bands, { from, to: time, colour: "warning" });
    if (history.bursting[sample]) extend(bands, { from, to: time, colour: "notice", strip: true });
  });
  const threshold = Math.max(...history.threshold);
  return timeChart(parent, {
    times: rows.times,
    lines: [
      { label: "score", values: rows.scores, colour: "accent" },
      { label: "threshold", values: rows.thresholds, colour: "critical", dashed: true },
    ],
    bands,
    legendParent,
    linearBelow: Math.max(...history.score) > 5 * threshold ? threshold : undefined,
  });
}

function extend(bands, band) {
  const touching = bands.find((one) => one.colour === band.colour && one.to === band.from);
  if (touching) touching.to = band.to;
  else bands.push(band);
}

function share(ratio) {
  return element("td.share", bar(ratio), percent(ratio));
}

function causes({ causes, anomalous }) {
  const title = "Observed against usual";
  if (causes.length === 0) return card(title, element("p.muted", "There is nothing to compare while it is not scored."));
  const rows = causes.map((cause, rank) =>
    element(
      anomalous && (rank === 0 || cause.share_ratio >= LEADING_SHARE) ? "tr.leading.warning" : "tr.inactive",
      element("td", capitalised(cause.title)),
      element("td.number", cause.observed_text),
      element("td.number.muted", cause.usual_text),
      element("td"),
      share(cause.share_ratio),
    ),
  );
  const headings = [element("th", "Metric"), element("th.number", "Now"), element("th.number", "Usually"), element("th"), element("th", "Share of the score")];
  return card(title, table(headings, rows));
}

function suspects({ suspects }) {
  const rows = suspects.map((suspect) =>
    element(
      "tr.warning",
      element("td", link("a", suspect.uuid, suspect.display_name)),
      element("td.number", percent(suspect.cpu_usage_ratio)),
      element("td.number.muted", percent(suspect.usual_cpu_usage_ratio)),
      element("td"),
      share(suspect.blame_ratio),
    ),
  );
  const headings = [element("th", "Neighbour"), element("th.number", "Its CPU use"), element("th.number", "Usually"), element("th"), element("th", "Share of the blame")];
  return element("section.card.wide", element("h3", "Who may be taking its CPU"), table(headings, rows));
}

function map({ map, history, model, origin }) {
  const learned = `Learned from ${counted(model.samples, "sample")}.${origin ? ` The model has ${origin.text}.` : ""}`;
  if (map.side === 0) return card("Map of its states", element("p.muted", "There is no map yet."));
  const legend = "Each cell is a state, and a stronger colour is a more usual one. The path of recent samples ends at the large dot.";
  return card("Map of its states", mapPicture(map, history), element("p.note", `${legend} ${learned}`));
}

function episodes({ episodes, time }) {
  const title = "Recent episodes";
  if (episodes.length === 0) return card(title, element("p.muted", "None is on record."));
  const rows = episodes.map((episode) =>
    element(
      "tr",
      element("td.when", clock(episode.start, time)),
      element("td.number", duration((episode.outcome === "ongoing" ? time : episode.end) - episode.start)),
      element("td", badge(OUTCOMES[episode.outcome])),
      element("td", capitalised(episode.text) + episode.suspects.slice(0, 1).map((suspect) => `; the likeliest cause was ${suspect.display_name}`).join("")),
    ),
  );
  return card(title, table([element("th", "Start"), element("th.number", "Length"), element("th", "Outcome"), element("th", "At its peak")], rows));
}

function burstsAndHints(subject) {
  const { burst } = subject;
  const facts = [
    ["Packets", `${figure(burst.arrivals_per_second, "/s")}, when calm ${figure(burst.calm_arrivals_per_second, "/s")}`],
    ["Burst index", figure(burst.index)],
    ["Bursts so far", burst.bursts ? `${figure(burst.bursts)}, ${duration(burst.burst_seconds)} in all` : "none"],
  ];
  if (subject.uuid) {
    facts.push(
      ["CPU stolen, throttled", `${percent(subject.cpu_steal_ratio)}, ${percent(subject.cpu_throttled_ratio)}`],
      ["Load-balancer weight", percent(subject.weight_ratio)],
    );
  }
  return card(subject.uuid ? "Bursts and hints" : "Bursts", element("dl", facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)])));
}

// The chart of a machine's or an episode's scores. It keeps its zoom for as long as the same one is selected.
import { element } from "./dom.js";

let shown = {};

/** The place for the chart, which `drawScores` fills once it is on the page. */
export function scoresPlace(title, history) {
  if (!history.score.some((score) => score != null)) return [];
  const key = element("div.key.kept", element("button", "Show all"), element("span.warning", "anomalous"), element("span.notice", "burst"));
  return [element("div.caption", element("h3", title), key), element("div.chart.kept")];
}

export function drawScores(key, history, intervalSeconds) {
  const parent = document.querySelector("#detail .chart");
  const same = key === shown.key && parent === shown.parent;
  if (same && (history?.time.at(-1) === shown.lastTime || parent?.matches(":active"))) return;
  shown.chart?.destroy();
  shown = { key, parent, zoom: key === shown.key ? shown.zoom : null, lastTime: history?.time.at(-1), firstTime: history?.time[0] };
  if (!parent) return;
  // An episode's chart is thinned, so its own pace tells what a gap is.
  const pace = Math.max(intervalSeconds, (shown.lastTime - shown.firstTime) / history.time.length);
  shown.chart = scoreChart(parent, document.querySelector("#detail .key"), history, 3 * pace + 10);
  document.querySelector("#detail .key button").onclick = () => onZoom(null);
  onZoom(shown.zoom);
}

function onZoom(range) {
  shown.zoom = range;
  shown.chart.show(range ?? { min: Math.min(shown.firstTime, shown.lastTime - 1), max: shown.lastTime });
  document.querySelector("#detail .key button").hidden = range == null;
}

function scoreChart(parent, legendParent, history, gapSeconds) {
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
    const gap = time - before > gapSeconds;
    if (gap) add(before + 0.001, null, null);
    add(time, history.score[sample], history.threshold[sample]);
    const from = gap ? time : before;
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
    onZoom,
    linearBelow: Math.max(...history.score) > 5 * threshold ? threshold : undefined,
  });
}

function extend(bands, band) {
  const touching = bands.find((one) => one.colour === band.colour && one.to === band.from);
  if (touching) touching.to = band.to;
  else bands.push(band);
}

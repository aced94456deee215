// Adds the plots to replay's report. It shares one inline module with the status page's dom.js.

const part = (id) => document.getElementById(id);
const data = JSON.parse(part("data").textContent);
const charts = [];

const prefixed = (value, unit, prefixes = " kMGT") =>
  Math.abs(value) < 1000 || prefixes.length === 1
    ? `${shortNumber(value)} ${prefixes[0].trim()}${unit}`
    : prefixed(value / 1000, unit, prefixes.slice(1));
const formats = {
  ratio: (value) => `${shortNumber(100 * value)}%`,
  seconds: (value) => (value < 1 ? `${shortNumber(1000 * value)} ms` : `${shortNumber(value)} s`),
  bytes: (value) => prefixed(value, "B"),
  bytes_per_second: (value) => prefixed(value, "B/s"),
  bits_per_second: (value) => prefixed(value, "b/s"),
  per_second: (value) => `${shortNumber(value)}/s`,
  none: shortNumber,
};

// The end of summer time must not send the plots backwards.
let latest = -Infinity;
const times = data.times.map((time) => (latest = Math.max(latest, time)));
const fullSpan = { min: times[0], max: times.at(-1) };
const numbers = (text) => text.split(",").map((cell) => (cell === "" ? null : Number(cell)));

/** Only the times at which the first series is known. A line breaks where a step is far longer than is usual for it. */
function recorded(...series) {
  const known = times.map((time, at) => at).filter((at) => series[0][at] != null);
  const steps = known.slice(1).map((at, place) => times[at] - times[known[place]]);
  const longest = 4 * ([...steps].sort((a, b) => a - b)[Math.floor(steps.length * 0.9)] || Infinity);
  const withGaps = (point, gap) => known.flatMap((at, place) => (steps[place] > longest ? [point(at), gap(at)] : [point(at)]));
  return [withGaps((at) => times[at], (at) => times[at] + 0.001), ...series.map((values) => withGaps((at) => values[at], () => null))];
}

function zoom(range) {
  part("whole").hidden = range == null;
  charts.forEach((chart) => chart.show(range ?? fullSpan));
}

function draw(parent, episodes, options) {
  const bands = episodes.map(({ from, to }) => ({ from, to, colour: "warning" }));
  charts.push(timeChart(parent, { bands, utc: true, sync: "report", onZoom: zoom, ...options }));
}

function drawScore() {
  part("overview").hidden = false;
  const [at, score, threshold] = recorded(numbers(data.score), numbers(data.threshold));
  draw(part("score"), data.episodes, {
    times: at,
    height: 230,
    linearBelow: threshold.filter((value) => value > 0).sort((a, b) => a - b)[at.length >> 2],
    lines: [
      { label: "score", values: score, colour: "accent", filled: true },
      { label: "threshold", values: threshold, colour: "critical", dashed: true },
    ],
  });
  part("whole").onclick = () => zoom(null);
  document.querySelectorAll("#episodes button").forEach((button, place) => {
    const { from, to } = data.episodes[place];
    const margin = Math.max(3 * (to - from), 1800);
    button.onclick = () => {
      zoom({ min: Math.max(fullSpan.min, from - margin), max: Math.min(fullSpan.max, to + margin) });
      part("overview").scrollIntoView({ behavior: "smooth" });
    };
  });
}

function drawMetrics() {
  const plotted = data.charts.filter(({ values }) => /\d/.test(values));
  const cards = plotted.map(({ title }) => element("section.card", element("h2", title), element("div")));
  part("charts").append(...cards);
  plotted.forEach(({ title, unit, values }, place) => {
    const [at, known] = recorded(numbers(values));
    const episodes = data.episodes.filter((episode) => episode.leading.includes(title));
    draw(cards[place].lastChild, episodes, { times: at, height: 170, lines: [{ label: "value", values: known, colour: "accent" }], format: formats[unit] });
  });
}

if (data.counts.scored > 0) drawScore();
drawMetrics();
zoom(null);

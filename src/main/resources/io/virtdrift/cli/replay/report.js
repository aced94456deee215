// Draws replay's report from the data in the page. It shares one inline module with the status page's dom.js.

const part = (id) => document.getElementById(id);
const data = JSON.parse(part("data").textContent);
const counts = data.counts;
const plots = [];
const plotted = data.charts.filter(({ values }) => /\d/.test(values));
const unrecorded = data.charts.filter((chart) => !plotted.includes(chart)).map(({ title }) => title);

const rounded = (number) => number.toLocaleString("en", { maximumSignificantDigits: 2 });
const wallClock = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 16).replace("T", " ");
const bytes = (value, prefixes = " kMGT") =>
  Math.abs(value) < 1000 || prefixes.length === 1 ? `${shortNumber(value)} ${prefixes[0].trim()}B` : bytes(value / 1000, prefixes.slice(1));
const formats = {
  RATIO: (value) => `${shortNumber(100 * value)}%`,
  SECONDS: (value) => (value < 1 ? `${shortNumber(1000 * value)} ms` : `${shortNumber(value)} s`),
  BYTES_PER_SECOND: (value) => `${bytes(value)}/s`,
  PER_SECOND: (value) => `${shortNumber(value)}/s`,
  NONE: shortNumber,
};

// A line must break where nothing was recorded, so each long step gets a point with no value.
const steps = data.times.slice(1).map((time, at) => time - data.times[at]);
const longestStep = 4 * ([...steps].sort((a, b) => a - b)[Math.floor(steps.length * 0.75)] || Infinity);
const withGaps = (points, gap) => points.flatMap((point, at) => (steps[at] > longestStep ? [point, gap(point)] : [point]));
let latest = -Infinity;
const times = withGaps(data.times, (time) => time + 0.001).map((time) => (latest = Math.max(latest, time)));
const series = (text) => withGaps(text.split(",").map((cell) => (cell === "" ? null : Number(cell))), () => null);

function zoom(min, max) {
  part("whole").hidden = min <= times[0] && max >= times.at(-1);
  for (const plot of plots) {
    if (plot.scales.x.min !== min || plot.scales.x.max !== max) plot.setScale("x", { min, max });
  }
}

function chart(parent, episodes, options) {
  const bands = episodes.map(({ from, to }) => ({ from, to, colour: "warning" }));
  const { plot } = timeChart(parent, { times, bands, utc: true, sync: "report", ...options });
  plots.push(plot);
  return plot;
}

/** A heading that starts with # is of a column of numbers. */
function listing(headings, rows) {
  const cell = (tag) => (content, at) => element(headings[at].startsWith("#") ? `${tag}.number` : tag, content);
  return table(
    headings.map((heading) => heading.replace("#", "")).map(cell("th")),
    rows.map((cells) => element("tr", cells.map(cell("td")))),
  );
}

function drawSummary() {
  document.title = `${data.name} · virtdrift backtest`;
  part("name").textContent = data.name;
  part("span").textContent =
    `${wallClock(times[0])} to ${wallClock(times.at(-1))} (${data.zone}), ` +
    `scored by ${data.method === "paper" ? "the published method" : "the daemon's detector"}`;
  const tile = (value, words) => element("div.card", element("strong", value), element("span.muted", words));
  part("figures").append(
    tile(figure(counts.episodes), counts.episodes === 1 ? "episode" : "episodes"),
    tile(counts.scoredDays > 0 ? rounded(counts.episodes / counts.scoredDays) : "–", "alarms per scored day"),
    tile(counts.scored > 0 ? `${rounded((100 * counts.anomalous) / counts.scored)}%` : "–", "of scored samples were anomalous"),
    tile(figure(counts.samples), `samples of ${counted(counts.metrics, "metric")}`),
  );
  part("footnote").textContent =
    (unrecorded.length > 0 ? `Never recorded: ${unrecorded.join(", ")}. ` : "") +
    (data.charts.length < counts.metrics ? `${plotted.length} of the ${figure(counts.metrics)} metrics are plotted, the causes first. ` : "") +
    (counts.runLength > 2 ? `The plots show the lowest and highest of every ${figure(counts.runLength)} samples. ` : "") +
    `Made by virtdrift ${data.version}.`;
}

function drawScore() {
  const threshold = series(data.threshold);
  const known = threshold.filter((value) => value > 0).sort((a, b) => a - b);
  const plot = chart(part("score"), data.episodes, {
    height: 230,
    linearBelow: known[known.length >> 1],
    lines: [
      { label: "score", values: series(data.score), colour: "accent", filled: true },
      { label: "threshold", values: threshold, colour: "critical", dashed: true },
    ],
  });
  (plot.hooks.setScale ??= []).push((plot, key) => key === "x" && queueMicrotask(() => zoom(plot.scales.x.min, plot.scales.x.max)));
  part("whole").onclick = () => zoom(times[0], times.at(-1));
  part("reading").textContent =
    counts.scored === 0
      ? "The samples end during the warm-up, so none was scored."
      : "Episodes are shaded. One metric that is far from its normal can raise one while the score is under its threshold. Drag to zoom.";
}

function drawDays() {
  const days = Object.entries(data.days);
  const most = Math.max(3, ...days.map(([, alarms]) => alarms));
  for (const [day, alarms] of days) {
    const column = element(alarms > 0 ? "div" : "div.quiet.muted", days.length <= 35 && element("span", alarms));
    column.style.height = `${(100 * alarms) / most}%`;
    column.title = `${day}: ${alarms}`;
    part("days").append(column);
  }
  part("day-span").append(...[days[0][0], days.length > 35 ? `at most ${most} a day` : "", days.at(-1)[0]].map((text) => element("span", text)));
}

function drawEpisodes() {
  if (counts.episodes === 0) {
    part("causes").append(element("span.muted", "No metric led an episode."));
    part("episodes").append(element("span.muted", "Nothing was anomalous."));
    return;
  }
  part("causes").append(
    listing(["Leading metric", "#Episodes", "#In all"], data.causes.map(({ title, episodes, length }) => [title, figure(episodes), length])),
  );
  if (data.episodes.length < counts.episodes) {
    part("episodes-title").textContent = `The worst ${data.episodes.length} of ${figure(counts.episodes)} episodes`;
  }
  const outcomes = { recovered: ["ok", "recovered"], accepted: ["notice", "became normal"], ongoing: ["warning", "still going"] };
  const rows = data.episodes.map((episode) => {
    const start = element("button", wallClock(episode.from));
    start.onclick = () => {
      const margin = Math.max(3 * (episode.to - episode.from), (times.at(-1) - times[0]) / 60);
      zoom(Math.max(times[0], episode.from - margin), Math.min(times.at(-1), episode.to + margin));
      part("overview").scrollIntoView({ behavior: "smooth" });
    };
    const [severity, title] = outcomes[episode.outcome] ?? ["inactive", episode.outcome];
    return [start, episode.length, rounded(Number(episode.score)), episode.explanation, badge({ severity, title })];
  });
  part("episodes").append(listing(["Start", "#Length", "#Peak score", "What was different", "Outcome"], rows));
}

function drawMetrics() {
  const cards = plotted.map(({ title, unit }) => element("section.card", element("h2", unit === "NONE" ? title : capitalised(title)), element("div")));
  part("charts").append(...cards);
  plotted.forEach(({ title, unit, values }, at) => {
    const line = { label: "value", values: series(values), colour: "accent" };
    const episodes = data.episodes.filter((episode) => episode.leading.includes(title));
    chart(cards[at].lastChild, episodes, { height: 170, lines: [line], format: formats[unit] });
  });
}

drawSummary();
drawDays();
drawEpisodes();
drawScore();
drawMetrics();

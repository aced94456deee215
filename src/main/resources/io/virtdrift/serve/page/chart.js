// Time charts in the colours of theme.css. A classic script that needs only uPlot, so that a page can hold it inline.
"use strict";

/** The present value of one of theme.css's colours, such as "accent". */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Draws a chart that fills the width of `parent` and follows the colour scheme. Dragging zooms, and a double click undoes it.
 *
 *   times   epoch seconds, rising
 *   lines   [{label, values, colour, dashed, filled}]; a null value is a gap
 *   bands   [{from, to, colour, strip}]: stretches of time to shade, or with `strip` to underline
 *   linearBelow  if set, the scale turns logarithmic above this value, so that one spike does not flatten the rest
 *   format  writes a value; sync: charts with the same key share a cursor; utc: shows times in UTC
 *   legendParent  where the legend goes, if not below the chart
 *
 * Returns {plot, destroy}.
 */
function timeChart(parent, { times, lines, bands = [], height = 180, linearBelow, format = shortNumber, sync, utc, legendParent }) {
  const axis = {
    stroke: () => themeColour("muted"),
    font: `12px ${getComputedStyle(parent).fontFamily}`,
    grid: { stroke: () => themeColour("track"), width: 1 },
    ticks: { show: false },
  };
  const clock = ["{HH}:{mm}", "\n{YYYY}-{MM}-{DD}", null, "\n{YYYY}-{MM}-{DD}", null, null, null, 1];
  const timeLabels = [
    [86400, "{MM}-{DD}", "\n{YYYY}", null, null, null, null, null, 1],
    [60, ...clock],
    [0.001, "{HH}:{mm}:{ss}", ...clock.slice(1)],
  ];
  const inZone = (seconds) => (utc ? uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC") : new Date(seconds * 1000));
  const fullTime = uPlot.fmtDate("{YYYY}-{MM}-{DD} {HH}:{mm}:{ss}");
  const range = (plot, least, most) => [Math.min(0, least ?? 0), most > 0 ? most * 1.1 : 1];
  const plot = new uPlot(
    {
      width: parent.clientWidth,
      height,
      padding: [8, 18, 0, 0],
      legend: {
        markers: { dash: (plot, series) => (lines[series - 1]?.dashed ? "dashed" : "solid") },
        ...(legendParent && { mount: (plot, legend) => legendParent.append(legend) }),
      },
      tzDate: inZone,
      cursor: { y: false, ...(sync && { sync: { key: sync } }) },
      scales: { y: linearBelow > 0 ? { distr: 4, asinh: linearBelow, range } : { range } },
      axes: [
        { ...axis, values: timeLabels, space: 80, size: 44, gap: 8 },
        {
          ...axis,
          size: (plot, labels) => 16 + 7 * Math.max(3, ...(labels ?? []).map((label) => label?.length ?? 0)),
          values: (plot, ticks) => ticks.map((tick) => (tick == null ? null : format(tick))),
          ...(linearBelow > 0 && { splits: (plot, index, least, most) => roundTicks(linearBelow, most), filter: (plot, ticks) => ticks }),
        },
      ],
      series: [
        { label: " ", value: (plot, seconds) => (seconds == null ? "" : fullTime(inZone(seconds))) },
        ...lines.map((line) => ({
          label: line.label,
          stroke: () => themeColour(line.colour),
          fill: line.filled ? () => `${themeColour(line.colour)}1f` : undefined,
          dash: line.dashed ? [6, 5] : undefined,
          width: 1.5,
          points: { show: times.length < 3 },
          value: (plot, value) => (value == null ? "" : format(value)),
        })),
      ],
      hooks: { drawClear: [(plot) => bands.forEach((band) => drawBand(plot, band))] },
    },
    [times, ...lines.map((line) => line.values)],
    parent,
  );
  const resizing = new ResizeObserver(() => plot.setSize({ width: parent.clientWidth, height }));
  resizing.observe(parent);
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  const recolour = () => plot.redraw(false, true);
  scheme.addEventListener("change", recolour);
  return {
    plot,
    destroy() {
      resizing.disconnect();
      scheme.removeEventListener("change", recolour);
      plot.destroy();
    },
  };
}

function drawBand(plot, { from, to, colour, strip }) {
  const { left, top, width, height } = plot.bbox;
  const start = Math.max(left, plot.valToPos(from, "x", true));
  const end = Math.min(left + width, plot.valToPos(to, "x", true));
  if (end < start) return;
  const thickness = strip ? 4 * devicePixelRatio : height;
  plot.ctx.save();
  plot.ctx.fillStyle = themeColour(colour) + (strip ? "" : "26");
  plot.ctx.fillRect(start, strip ? top + height + devicePixelRatio : top, Math.max(end - start, 2), thickness);
  plot.ctx.restore();
}

/** Zero, then at most five of 1, 3, 10, 30 and so on. */
function roundTicks(least, most) {
  const ticks = [];
  for (let power = 10 ** Math.floor(Math.log10(least)); power <= most; power *= 10) {
    ticks.push(...[power, 3 * power].filter((tick) => tick >= least / 2 && tick <= most));
  }
  const step = Math.ceil(ticks.length / 5);
  return [0, ...ticks.filter((tick, index) => index % step === 0)];
}

const shortNumber = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

// Time charts in the colours of theme.css. A classic script that needs only uPlot, so that a page can hold it inline.
"use strict";

const LEAST_DRAG_PIXELS = 8;

// No script runs while a page is laid out for paper, so a chart takes a width that fits A4 and Letter beforehand.
const PRINT_PIXELS = 620;

/** The present value of one of theme.css's colours, such as "accent". */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Draws a chart that fills the width of `parent` and follows the colour scheme. Dragging zooms, by mouse or by touch.
 *
 *   times   epoch seconds, rising
 *   lines   [{label, values, colour, dashed, filled}]; a null value is a gap
 *   bands   [{from, to, colour, strip}]: stretches of time to shade, or with `strip` to underline
 *   linearBelow  if set, the scale turns logarithmic above this value, so that one spike does not flatten the rest
 *   format  writes a value; sync: charts with the same key share a cursor; utc: shows times in UTC
 *   legendParent  where the legend goes, if not below the chart
 *   onZoom  hears the {min, max} that the reader has dragged over, or null after a double click
 *
 * Returns {show, destroy}, where `show` takes such a range.
 */
function timeChart(parent, { times, lines, bands = [], height = 180, linearBelow, format = shortNumber, sync, utc, legendParent, onZoom }) {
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
      cursor: { y: false, drag: { setScale: false }, bind: { dblclick: () => () => onZoom(null) }, ...(sync && { sync: { key: sync, filters: { pub: (type) => type === "mousemove" } } }) },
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
          points: { filter: () => lonePoints(line.values), show: false, size: 4, fill: () => themeColour(line.colour) },
          value: (plot, value) => (value == null ? "" : format(value)),
        })),
      ],
      hooks: {
        drawClear: [(plot) => bands.forEach((band) => drawBand(plot, band))],
        setSelect: [(plot) => zoomTo(plot.select.left, plot.select.left + plot.select.width)],
      },
    },
    [times, ...lines.map((line) => line.values)],
    parent,
  );
  function zoomTo(left, right) {
    plot.setSelect({ width: 0, height: 0 }, false);
    if (right - left >= LEAST_DRAG_PIXELS) onZoom({ min: plot.posToVal(left, "x"), max: plot.posToVal(right, "x") });
  }
  followTouch(plot, zoomTo);
  let printing = false;
  const resize = () => plot.batch(() => plot.setSize({ width: printing ? PRINT_PIXELS : parent.clientWidth, height }));
  const resizing = new ResizeObserver(resize);
  resizing.observe(parent);
  const listening = new AbortController();
  const { signal } = listening;
  for (const moment of ["beforeprint", "afterprint"]) {
    addEventListener(moment, () => {
      printing = moment === "beforeprint";
      resize();
    }, { signal });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw(false, true), { signal });
  return {
    show: (range) => plot.setScale("x", range),
    destroy() {
      resizing.disconnect();
      listening.abort();
      plot.destroy();
    },
  };
}

/** uPlot knows only the mouse. A finger that moves up or down still scrolls the page. */
function followTouch(plot, zoomTo) {
  let from;
  const position = (event) => Math.max(0, Math.min(plot.over.clientWidth, event.clientX - plot.over.getBoundingClientRect().left));
  const span = (event) => [Math.min(from, position(event)), Math.max(from, position(event))];
  const on = (type, act) => plot.over.addEventListener(type, (event) => event.pointerType === "touch" && act(event));
  plot.over.style.touchAction = "pan-y";
  on("pointerdown", (event) => (from = position(event)));
  on("pointermove", (event) => {
    const [left, right] = span(event);
    plot.setSelect({ left, width: right - left, top: 0, height: plot.over.clientHeight }, false);
  });
  on("pointerup", (event) => zoomTo(...span(event)));
  on("pointercancel", () => zoomTo(0, 0));
}

/** A value between two gaps has no line. */
function lonePoints(values) {
  return values.flatMap((value, at) => (value != null && values[at - 1] == null && values[at + 1] == null ? [at] : []));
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

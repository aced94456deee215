// The tables that say why: the metrics behind a score, and the neighbours behind stolen CPU.
import { bar, capitalised, card, element, link, percent, table } from "./dom.js";

const LEADING_SHARE = 0.15;

function share(ratio) {
  return element("td.share", bar(ratio), percent(ratio));
}

export function causesCard({ causes, anomalous }, heading = "Now") {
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
  const headings = [element("th", "Metric"), element("th.number", heading), element("th.number", "Usually"), element("th"), element("th", "Share of the score")];
  return card(title, table(headings, rows));
}

export function suspectsCard({ suspects }, title) {
  if (!suspects?.length) return null;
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
  return element("section.card.wide", element("h3", title), table(headings, rows));
}

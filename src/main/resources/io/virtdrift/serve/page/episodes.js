// Episodes: the host's timeline, lists of them, and one on its own.
import { keyOf } from "./address.js";
import { badge, capitalised, card, clock, counted, duration, element, figure, link, table } from "./dom.js";
import { causesCard, suspectsCard } from "./evidence.js";
import { scoresPlace } from "./scores.js";

export const DAY_SECONDS = 86400;
const MOST_LANES = 30;
const MOST_ROWS = 200;
const TICKS = 4;
const OUTCOMES = { accepted: "became normal", ongoing: "ongoing", recovered: "recovered", interrupted: "interrupted" };
const HARMS = { slowed: "slowed", silent: "silent", memory: "memory running out" };

const harmOf = ({ harm }) => (harm ? { severity: "warning", title: HARMS[harm] ?? harm } : { severity: "notice", title: "a change" });
const endOf = (episode, now) => (episode.outcome === "ongoing" ? now : episode.end);
const open = (kind, episode, ...children) => link(kind, `episode/${episode.id}`, ...children);

function told({ text, suspects }) {
  return capitalised(text) + (suspects.length ? `; the likeliest cause was ${suspects[0].display_name}` : "");
}

export function episodesCard(title, episodes, now, named) {
  if (episodes.length === 0) return card(title, element("p.muted", "None is on record."));
  const rows = episodes.slice(0, MOST_ROWS).map((episode) =>
    element(
      "tr",
      element("td.when", open("a", episode, clock(episode.start, now))),
      element(
        "td",
        named && element("strong", `${episode.display_name} `),
        badge(harmOf(episode)),
        ` ${told(episode)}. `,
        element("span.muted", `${duration(endOf(episode, now) - episode.start)}, ${OUTCOMES[episode.outcome]}.`),
      ),
    ),
  );
  const more = episodes.length > MOST_ROWS && element("p.note", `These are the newest ${MOST_ROWS} of ${figure(episodes.length)}.`);
  return card(title, table([element("th", "Start"), element("th", "At its worst")], rows), more);
}

/** `spans` has the days that each address shows, and `key` is the present one. */
export function timelineCards(episodes, spans, key, now) {
  const seconds = spans[key] * DAY_SECONDS;
  const position = (time) => Math.max(0, 100 - (100 * (now - time)) / seconds);
  const lanes = new Map();
  for (const episode of [...episodes].sort((one, other) => !one.harm - !other.harm)) {
    lanes.set(episode.uuid, [...(lanes.get(episode.uuid) ?? []), episode]);
  }
  const mark = (episode) => {
    const made = open(`a.${harmOf(episode).severity}`, episode);
    made.title = `${clock(episode.start, now)}: ${told(episode)}`;
    made.style.setProperty("--from", `${position(episode.start)}%`);
    made.style.setProperty("--to", `${position(endOf(episode, now))}%`);
    return made;
  };
  const drawn = [...lanes.values()].slice(0, MOST_LANES).flatMap((lane) => [link("a", keyOf(lane[0]), lane[0].display_name), element("div.lane", lane.map(mark))]);
  const ticks = Array.from({ length: TICKS }, (none, tick) => element("span", clock(now - seconds * (1 - tick / (TICKS - 1)), now)));
  const choices = Object.entries(spans).map(([other, days]) => (other === key ? element("strong", counted(days, "day")) : link("a", other, counted(days, "day"))));
  const list = episodesCard("The newest first", episodes, now, true);
  list.classList.add("wide");
  return [
    element(
      "section.card.wide",
      element("div.heading", element("h2", "Episodes on this host"), choices),
      element("div.key", element("span.warning", "harm"), element("span.notice", "a change")),
      element("div.timeline", drawn, element("span"), element("div.ticks.note", ticks)),
      lanes.size > MOST_LANES && element("p.note", `${MOST_LANES} of ${figure(lanes.size)} machines are drawn, those that were harmed first.`),
    ),
    list,
  ];
}

/** `episode` is null if none has that ID. */
export function episodeCards(episode, now) {
  if (!episode) {
    return [element("section.card.wide.remark", element("p", "This host keeps no such episode. It may be older than state.retention. ", link("a", "episodes", "See the timeline.")))];
  }
  const when = `From ${clock(episode.start, now)}, for ${duration(endOf(episode, now) - episode.start)}; ${OUTCOMES[episode.outcome]}.`;
  const causes = causesCard({ causes: episode.causes, anomalous: true }, "At its worst");
  causes.classList.add("wide");
  return [
    element(
      "section.card.wide",
      element("div.heading", element("h2", "An episode of ", link("a", keyOf(episode), episode.display_name)), link("a", "episodes", "All episodes")),
      element("div.conditions", badge(harmOf(episode)), element("p", `${told(episode)}. `, element("span.muted", when))),
      scoresPlace("Scores", episode.history),
    ),
    suspectsCard(episode, "Who may have taken its CPU"),
    causes,
  ];
}

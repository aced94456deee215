// Polls the API and keeps the page current. The address's fragment says what is selected.
import { asked, resolve } from "./address.js";
import { Unanswered, get, need } from "./api.js";
import { subjectCards } from "./detail.js";
import { element, patch } from "./dom.js";
import { DAY_SECONDS, episodeCards, episodesCard, timelineCards } from "./episodes.js";
import { showList } from "./list.js";
import { showOverview } from "./overview.js";
import { drawScores } from "./scores.js";

const POLL_MILLIS = 5000;
const EPISODES_LAST_MILLIS = 30000;
const TIMELINE_DAYS = { episodes: 1, "episodes/7d": 7, "episodes/30d": 30 };

const detail = document.getElementById("detail");
let known;
let recent = { millis: -Infinity };
let trouble;
let selected;
// What is to be said of the name by which the selected VM was found.
let notice;
let polling = false;
let pressed = Promise.resolve();

/** The daemon's time now, even while it is silent. */
function now() {
  return known.overview.time + known.overview.age_seconds + (performance.now() - known.millis) / 1000;
}

async function episodesOf(days, overview) {
  if (recent.days < days || performance.now() - recent.millis > EPISODES_LAST_MILLIS) {
    const { episodes } = await need(`episodes?since=${overview.time - days * DAY_SECONDS}`);
    recent = { days, episodes, millis: performance.now() };
  }
  return recent.episodes.filter((episode) => episode.outcome === "ongoing" || episode.end >= overview.time - days * DAY_SECONDS);
}

/** Gives {key, cards, history}. An address that leads to a VM becomes its UUID, so that it never comes to mean another. */
async function view(texts, overview) {
  const [key] = texts;
  if (Object.hasOwn(TIMELINE_DAYS, key)) {
    return { key, cards: timelineCards(await episodesOf(TIMELINE_DAYS[key], overview), TIMELINE_DAYS, key, now()) };
  }
  if (/^episode\/[\da-f-]+$/i.test(key)) {
    const episode = await get(`episodes/${key.slice("episode/".length)}`);
    return { key, cards: episodeCards(episode, now()), history: episode?.history };
  }
  const found = key === "host" ? {} : key === "" ? { vm: overview.vms[0] } : await resolve(texts, overview);
  if (found.episodes) return { key, cards: [found.notice, found.episodes.length > 0 && episodesCard("Its episodes", found.episodes, now())] };
  const subject = await get(found.vm ? `vms/${found.vm.uuid}` : "host");
  if (!subject) return { key, cards: [element("section.card.wide", element("p", "It has just left this host."))] };
  return { key: subject.uuid ?? "host", cards: subjectCards(subject, now()), history: subject.history, notice: found.notice };
}

async function showSelected() {
  const address = location.hash;
  const shown = await view(asked(), known.overview);
  await pressed;
  if (address !== location.hash) return;
  if (!asked().includes(shown.key)) history.replaceState(null, "", `#${shown.key}`);
  if (shown.notice || shown.key !== selected) notice = shown.notice;
  if (shown.key !== selected) detail.scrollTop = 0;
  selected = shown.key;
  patch(detail, [notice?.cloneNode(true), ...shown.cards]);
  drawScores(selected, shown.history, known.overview.sample_interval_seconds);
  showList(known.overview.vms, selected);
}

function fail(failure) {
  trouble = failure instanceof Unanswered ? failure.message : "This page does not understand the daemon's answer. If reloading does not help, use `virtdrift status`";
  if (!(failure instanceof Unanswered)) console.error(failure);
  showOverview(known, known && now(), trouble);
  document.querySelectorAll("#detail .read").forEach((age) => age.remove());
}

async function refresh() {
  if (polling || (document.hidden && known)) return;
  polling = true;
  try {
    const [overview, hints] = await Promise.all([need("vms"), need("hints")]);
    const millis = performance.now();
    const episodes = await episodesOf(1, overview);
    await pressed;
    known = { overview, hints, episodes, millis };
    trouble = undefined;
    showOverview(known, now(), trouble);
    await showSelected();
  } catch (failure) {
    fail(failure);
  } finally {
    polling = false;
  }
}

// Rows that moved between a press and its release would take the click elsewhere.
addEventListener("pointerdown", () => {
  pressed = new Promise((released) => {
    for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => setTimeout(released, 100), { once: true });
    setTimeout(released, 4 * POLL_MILLIS);
  });
});
addEventListener("hashchange", () => known && showSelected().then(reveal, fail));
document.getElementById("back").addEventListener("click", () => document.querySelector("nav").scrollIntoView());

/** On a phone the detail lies below the list. */
function reveal() {
  if (detail.getBoundingClientRect().left === document.querySelector("nav").getBoundingClientRect().left) {
    document.getElementById("back").scrollIntoView();
  }
}

const linked = location.hash !== "";
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, POLL_MILLIS);
refresh().then(() => linked && reveal());

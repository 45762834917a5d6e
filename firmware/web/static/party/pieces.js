// What the big screen, the host's page and the phones all draw.

import { follow } from "../api.js";
import { byId, element, minutesAndSeconds, setText } from "../dom.js";
import { allOf, capitalized, oneOf, tr, trIn, trPlural, word } from "../language.js";

export const URGENT_SECONDS = 30;
const TALLIES = {
  // Translators: this and the next five count a team's turns, as in “1 won, 2 lost”. Keep them short.
  won: (count) => trPlural("{count} won", "{count} won", count),
  "won with help": (count) => trPlural("{count} won with help", "{count} won with help", count),
  lost: (count) => trPlural("{count} lost", "{count} lost", count),
  "lost with help": (count) => trPlural("{count} lost with help", "{count} lost with help", count),
  skipped: (count) => trPlural("{count} skipped", "{count} skipped", count),
  // Translators: turns that a team missed by coming late. The star points to a footnote.
  missed: (count) => trPlural("{count} missed*", "{count} missed*", count),
};
const VERDICTS = { won: "won", out_of_time: "lost", struck_out: "lost", skipped: "skipped" };

/** A typed name, isolated so that right-to-left text cannot reorder what is around it. */
export const named = (name) => element("bdi", {}, name);
export const isolated = (name) => `\u2068${name}\u2069`;
export const listed = (names) => allOf(names.map(isolated));
export const levelName = (level) => capitalized(word("Difficulty", level));
export const unseen = (text) => element("span", { className: "unseen" }, text);

export const phoneState = ({ phone, away }) => (phone ? trIn("a player’s phone", "connected") : away ? trIn("a player’s phone", "away") : tr("no phone"));
export const playerLabel = (player) => (player.phone ? player.name : `${isolated(player.name)} (${phoneState(player)})`);

/** Call `show` with all that the feed has said so far, whenever it says more. Returns a way to call it again. */
export function followParty(path, show) {
  const known = {};
  const refresh = (news) => Object.assign(known, news).state && show(known);
  follow(path, refresh);
  return refresh;
}

const drawnFrom = new WeakMap();

/** Rebuild the children of an element, or of its id, only when their data changes, and keep the keyboard's place. */
export function redraw(id, data, children) {
  const target = typeof id === "string" ? byId(id) : id;
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(target) === key) return;
  drawnFrom.set(target, key);
  const focused = target.contains(document.activeElement) && document.activeElement.id;
  target.replaceChildren(...(data ? children(data) : []));
  if (focused) byId(focused)?.focus();
}

/** The clock and strikes of one turn, or else the countdown. */
export function showGauges({ state: { party }, seconds_left: secondsLeft, countdown }, turn) {
  const counting = party?.stage === "countdown";
  const running = Boolean(turn) && !turn.result && !counting;
  const seconds = party?.stage === "dealing" ? party.plan.minutes * 60 : (secondsLeft ?? 0);
  byId("gauges").hidden = !running && !counting;
  byId("gauges").classList.toggle("counting", counting);
  setText(byId("clock"), counting ? (countdown ?? "") : minutesAndSeconds(seconds));
  document.body.classList.toggle("urgent", running && party.stage === "playing" && seconds <= URGENT_SECONDS);
  showStrikes(byId("strikes"), party, running && turn);
}

export function showStrikes(target, party, turn) {
  const { strikes, strike_limit: limit } = turn || {};
  redraw(target, turn && party.plan.puzzles.includes("alliances") && { strikes, limit }, () => [
    unseen(trPlural("{strikes} of {count} strike", "{strikes} of {count} strikes", limit, { strikes })),
    ...Array.from({ length: limit }, (_, index) =>
      element("i", { className: index < strikes ? "struck" : "", ariaHidden: "true" }, index < strikes ? "✗" : ""),
    ),
  ]);
}

export function showScores(party) {
  const rows = party?.standings.map((standing) => ({
    ...standing,
    ...party.teams[standing.team],
    place: standing.place ? `${standing.tied ? "=" : ""}${standing.place}` : "",
    playing: !party.plan.race && standing.team === party.turn?.team,
    begun: party.stage === "playing" && party.turns.some(({ team }) => team === standing.team),
  }));
  redraw("scores", rows, () => rows.map(scoreRow));
  byId("stand-ins").hidden = !rows?.some(({ results }) => results.some(({ late }) => late));
}

function scoreRow({ place, name, results, wins, seconds, strikes, playing, begun }) {
  const summary = results.length ? record(results) : [begun ? trIn("a team", "playing") : trIn("a team", "yet to play")];
  const team = element("th", { scope: "row" }, named(name), element("span", { className: "record" }, ...summary));
  team.style.setProperty("--letters", [...name].length);
  return element(
    "tr",
    { ariaCurrent: playing ? "true" : null },
    element("td", {}, place),
    team,
    ...[wins, minutesAndSeconds(seconds), strikes].map((value) => element("td", {}, results.length ? value : "–")),
  );
}

/** How a team's turns have gone, such as "1 won, 2 lost". */
function record(results) {
  const verdicts = results.map(({ outcome, assisted, late }) =>
    late ? "missed" : VERDICTS[outcome] + (assisted ? " with help" : ""),
  );
  return [...new Set(verdicts)].flatMap((verdict, index) => [
    index ? ", " : "",
    element("i", { className: verdict.split(" ")[0] }, TALLIES[verdict](verdicts.filter((each) => each === verdict).length)),
  ]);
}

/** Who reads which part, in split mode. */
export function showParts(turn) {
  const titlesOf = (reader) => turn.parts.filter(({ readers }) => readers.includes(reader)).map(({ title }) => title);
  const shares = turn?.parts.length && turn.readers.map((reader) => [reader, titlesOf(reader).sort().join(" · ")]);
  redraw("parts", shares, () => shares.map(([reader, titles]) => element("li", {}, element("b", {}, named(reader)), " ", titles)));
}

export function showInvitation({ urls, qr, loopback }, party) {
  const [address, ...others] = urls;
  byId("qr").hidden = byId("invited").hidden = !address;
  byId("uninvited").hidden = Boolean(address);
  byId("loopback").hidden = !loopback;
  byId("no-network").hidden = loopback;
  if (qr && byId("qr").getAttribute("src") !== qr) byId("qr").src = qr;
  redraw("address", address, () => address.split(/(?<=:\/\/)|(?=\/party)/).flatMap((piece) => [piece, element("wbr")]));
  const away = party?.teams.flatMap(({ players }) => players).filter((player) => player.away).length;
  // Translators: follows “3 phones joined”. These have not been heard from for a minute.
  const absent = away ? [trPlural("{count} away", "{count} away", away)] : [];
  setText(byId("phones"), party ? [joined(party.phones, address), ...absent].join(", ") : "");
  byId("help").hidden = !party || party.phones > 0;
  byId("other-addresses").hidden = !others.length;
  setText(byId("other-addresses"), tr("Also try {addresses}", { addresses: oneOf(others.slice(0, 2)) }));
  for (const tip of document.querySelectorAll(".network-help")) tip.hidden = !address;
}

function joined(count, byPhone) {
  if (!count) return byPhone ? tr("No phones joined") : tr("No players joined");
  return byPhone
    ? trPlural("{count} phone joined", "{count} phones joined", count)
    : trPlural("{count} player joined", "{count} players joined", count);
}

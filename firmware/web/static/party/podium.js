// The big screen's podium and confetti.

import { element, minutesAndSeconds } from "../dom.js";
import { tr, trPlural } from "../language.js";
import { named, redraw } from "./pieces.js";

const PLACES = [
  // Translators: the podium's steps, in large type: at most 11 characters.
  [tr("1st"), tr("Tied 1st")],
  [tr("2nd"), tr("Tied 2nd")],
  [tr("3rd"), tr("Tied 3rd")],
];
const CONFETTI = 60;

export function showPodium(party) {
  const crowned = party?.stage === "podium" && party.winners.length > 0;
  const wins = party?.turns.filter(({ result }) => result?.outcome === "won").length;
  redraw("podium", crowned && [party.standings, party.teams.map(({ name }) => name)], () => podium(party));
  redraw("confetti", crowned || wins, confetti);
}

function podium({ standings, teams }) {
  return PLACES.flatMap(([alone, shared], index) => {
    const level = standings.filter(({ place }) => place === index + 1);
    if (!level.length) return [];
    const [{ wins, seconds, strikes, tied }] = level;
    const names = element("div", { className: "champions" }, ...level.map(({ team }) => named(teams[team].name)));
    names.style.setProperty("--names", level.length);
    const score = [`${trPlural("{count} win", "{count} wins", wins)} · ${minutesAndSeconds(seconds)}`];
    if (strikes) score.push(trPlural("{count} strike", "{count} strikes", strikes));
    const step = element(
      "div",
      { className: "step" },
      element("b", {}, tied ? shared : alone),
      ...score.map((line) => element("span", {}, line)),
    );
    return [element("li", { className: `place-${index + 1}` }, names, step)];
  });
}

function confetti() {
  return Array.from({ length: CONFETTI }, () => {
    const piece = element("i");
    piece.style.cssText = `left: ${100 * Math.random()}%; --hue: ${360 * Math.random()}; --late: ${Math.random()}`;
    return piece;
  });
}

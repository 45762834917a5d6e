// The evening's rounds: their levels, how many there are, and whether everyone gets to hold the box.

import { byId, element, setText } from "../dom.js";
import { tr, trPlural } from "../language.js";
import { isolated, levelName, redraw } from "./pieces.js";
import { tell } from "./sending.js";

const chooser = byId("rounds");
export const MOST_ROUNDS = chooser.options.length;
let rounds = null;

chooser.onchange = async () => {
  if (!(await tell("set_rounds", { rounds: Number(chooser.value) }, byId("rounds-problem")))) chooser.value = rounds;
};

/** `now` is the round in hand, if any. */
export function showShape(id, levels, now) {
  redraw(id, [levels, now], () =>
    levels.map((level, index) =>
      element("li", { ariaCurrent: index + 1 === now ? "step" : null }, levelName(level)),
    ),
  );
}

export function showRounds(party) {
  if (rounds !== party.plan.rounds) chooser.value = party.plan.rounds;
  rounds = party.plan.rounds;
  for (const option of chooser.options) option.disabled = Number(option.value) < party.round;
  showShape("levels", party.levels, party.turn && party.round);

  const needs = party.teams.map((team, index) => roundsForAll(team, party.turns.find((turn) => turn.team === index)));
  const wanted = Math.min(MOST_ROUNDS, Math.max(...needs));
  byId("offer").hidden = !["dealing", "ready", "reveal"].includes(party.stage) || wanted <= rounds;
  const largest = party.teams[needs.indexOf(Math.max(...needs))].name;
  setText(byId("offer").firstElementChild, tr("Not everyone on {team} will get to hold the box.", { team: isolated(largest) }));
  setText(byId("more-rounds"), trPlural("Add {count} round", "Add {count} rounds", wanted - rounds));
  byId("more-rounds").onclick = () => tell("set_rounds", { rounds: wanted });
}

/** No number of rounds brings the box to an unlisted guest who has left, or a phone's box to one who has no phone. */
function roundsForAll({ players, results, on_phone: onPhone }, turn) {
  const holders = [...results, ...(turn?.holder && !turn.result ? [turn] : [])].map(({ holder }) => holder);
  const able = players.filter(({ phone, listed }) => phone || (listed && !onPhone));
  return holders.length + able.filter(({ name }) => !holders.includes(name)).length;
}

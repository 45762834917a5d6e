// What the host's form says of a plan: its levels, and how long it will take.

import { byId, setText } from "../dom.js";
import { tr, trPlural, word } from "../language.js";

const MINUTES_BETWEEN_TURNS = 2;
const KINDS = JSON.parse(byId("setup").dataset.kinds);
const CLIMBS = JSON.parse(byId("setup").dataset.climbs);

/** Empty if the number of rounds is not one that a party can have. */
export const levelsOf = ({ difficulty, climb_to: top, rounds }) => CLIMBS[difficulty][top][rounds - 1] ?? [];

export function showEstimates(plan, valid) {
  setText(byId("estimate"), valid ? `${length(plan)} ${holding(plan)}` : "");
  setText(byId("playing-time"), valid ? warning(plan) : "");
}

function minutesFor(level, { puzzles }) {
  return KINDS.find((kind) => kind.difficulty === level && `${kind.puzzles}` === `${puzzles}`).estimate;
}

function length(plan) {
  const { race, teams, rounds, minutes } = plan;
  const turnsARound = race ? 1 : teams.length;
  const total = (turns) => turnsARound * turns.reduce((sum, turn) => sum + Math.min(turn, minutes) + MINUTES_BETWEEN_TURNS, 0);
  const likely = total(levelsOf(plan).map((level) => minutesFor(level, plan)[1]));
  const most = total(Array(rounds).fill(minutes));
  const count = turnsARound * rounds;
  const times = { likely: spoken(likely), most: spoken(most) };
  if (likely < most) {
    return race
      // Translators: how long the party will take. {likely} and {most} are like “1 hour 20 minutes”.
      ? trPlural("{count} race: about {likely}, and at most {most}, with the solutions.", "{count} races: about {likely}, and at most {most}, with the solutions.", count, times)
      : trPlural("{count} turn: about {likely}, and at most {most}, with the solutions.", "{count} turns: about {likely}, and at most {most}, with the solutions.", count, times);
  }
  return race
    ? trPlural("{count} race: at most {most}, with the solutions.", "{count} races: at most {most}, with the solutions.", count, times)
    : trPlural("{count} turn: at most {most}, with the solutions.", "{count} turns: at most {most}, with the solutions.", count, times);
}

function spoken(total) {
  const hours = total >= 60 && trPlural("{count} hour", "{count} hours", Math.floor(total / 60));
  const minutes = total % 60 && trPlural("{count} minute", "{count} minutes", total % 60);
  // Translators: joins “1 hour” and “20 minutes”.
  return hours && minutes ? tr("{hours} {minutes}", { hours, minutes }) : hours || minutes || "";
}

function holding({ teams, rounds }) {
  const largest = Math.max(...teams.map(({ players }) => players.length));
  if (!largest) return "";
  if (largest <= rounds) return tr("Everyone gets to hold the box.");
  return trPlural("It takes {count} round for everyone to hold the box.", "It takes {count} rounds for everyone to hold the box.", largest);
}

function warning(plan) {
  const level = levelsOf(plan).at(-1);
  const [least, most] = minutesFor(level, plan);
  if (plan.minutes >= (least + most) / 2) return "";
  const values = { level: word("Difficulty", level), least, most };
  return tr("A turn on {level} takes roughly {least} to {most} minutes. Allow more minutes or pick a shorter level, or most teams will lose.", values);
}

// How the party stands, in the words that all three pages use.

import { minutesAndSeconds } from "../dom.js";
import { tr, trPlural } from "../language.js";
import { isolated, levelName, listed } from "./pieces.js";

export const teamName = (party, index) => isolated(party.teams[index].name);
export const isPaused = ({ turns }) => turns.some(({ paused, disabled, result }) => !result && (paused || disabled));

/** By name while that stays short. */
export function teamsNamed(party, indexes) {
  return indexes.length > 2 ? trPlural("{count} team", "{count} teams", indexes.length) : listed(indexes.map((index) => party.teams[index].name));
}

export function roundLine({ round, plan, level }) {
  return `${tr("Round {round} of {rounds}", { round, rounds: plan.rounds })} · ${levelName(level)}`;
}

/** `turn` is the one that the reader cares about. Without it, a race is spoken of as a whole. */
export function headline(party, turn = party.plan.race ? null : party.turn) {
  if (!party.turn) return winnersLine(party);
  if (party.stage === "countdown") return tr("Get ready!");
  if (!turn) return raceLine(party);
  const team = teamName(party, turn.team);
  if (turn.result) return resultLine(team, turn.result);
  if (party.stage !== "playing") return party.plan.race ? raceLine(party) : tr("Next up: {team}", { team });
  return turn.paused || turn.disabled ? tr("Paused: {team}", { team }) : tr("Playing: {team}", { team });
}

function resultLine(team, { outcome, seconds, assisted }) {
  const values = { team, time: minutesAndSeconds(seconds) };
  switch (outcome) {
    case "won":
      // Translators: {team} is a typed name, such as Lions or Ana's lot: prefer wording that needs no number or gender. {time} is like 2:05.
      return assisted ? tr("{team} won in {time}, with the host’s help", values) : tr("{team} won in {time}", values);
    case "out_of_time":
      return assisted ? tr("{team} ran out of time, with the host’s help", values) : tr("{team} ran out of time", values);
    case "struck_out":
      // Translators: lost by making too many mistakes, although the host had helped.
      return assisted ? tr("{team} struck out, with the host’s help", values) : tr("{team} struck out", values);
    default:
      return tr("{team} was skipped", values);
  }
}

function raceLine(party) {
  if (party.stage === "playing") return isPaused(party) ? tr("Paused") : tr("The race is on");
  if (party.stage !== "reveal") return tr("Next up: race {number}", { number: party.round });
  // Not `turns`, which leaves out those who had finished before the race was carried on.
  const results = party.previous.map((team) => ({ team, ...party.teams[team].results.at(-1) }));
  const won = results.filter(({ outcome }) => outcome === "won");
  if (!won.length) return tr("The box beat everyone");
  const best = Math.min(...won.map(({ seconds }) => seconds));
  const fastest = won.filter(({ seconds }) => seconds === best).map(({ team }) => team);
  // Translators: {teams} is one team's name, two names, or “3 teams”.
  return tr("Fastest: {teams}", { teams: teamsNamed(party, fastest) });
}

function winnersLine(party) {
  const { winners, turns_played: played } = party;
  if (!winners.length) return played ? tr("Nobody won a turn") : tr("No turns were played");
  const teams = teamsNamed(party, winners);
  return winners.length === 1 ? tr("Victory to {team}!", { team: teams }) : tr("{teams} share the crown!", { teams });
}

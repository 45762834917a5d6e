// A team's lane: how far it has got, its strikes and its clock. Never what it has entered.

import { minutesAndSeconds, setText } from "../dom.js";
import { tr } from "../language.js";
import { stamp } from "./keyed.js";
import { isolated, showStrikes, URGENT_SECONDS } from "./pieces.js";

/** All that is known of each team in hand, for `showRows`. */
export function lanesOf(party, progress) {
  return (party?.turns ?? []).map((turn) => ({
    ...party.teams[turn.team],
    party,
    turn,
    progress: progress?.find(({ team }) => team === turn.team) ?? {},
  }));
}

export const boxIsShut = ({ turn, progress }) => turn.on_phone && !turn.result && !progress.box_open;

export function makeLane() {
  const { node, team, note, track, strikes, time } = stamp("lane");
  const show = (lane) => {
    const { party, turn, progress } = lane;
    const won = turn.result?.outcome === "won";
    const seconds = progress.seconds_left ?? party.plan.minutes * 60;
    const share = won ? 1 : (progress.done ?? 0) / (progress.out_of || 1);
    node.dataset.state = stateOf(lane, seconds);
    node.style.setProperty("--done", share);
    node.style.setProperty("--steps", progress.out_of || 1);
    track.ariaValueNow = Math.round(100 * share);
    track.ariaLabel = tr("Progress of {team}", { team: lane.name });
    setText(team, lane.name);
    setText(note, noteFor(lane));
    setText(time, turn.result ? (won ? "✓" : "✗") : minutesAndSeconds(seconds));
    showStrikes(strikes, party, turn);
  };
  return { node, show };
}

function stateOf(lane, seconds) {
  if (lane.turn.result) return lane.turn.result.outcome === "won" ? "won" : "lost";
  if (boxIsShut(lane)) return "shut";
  if (lane.party.stage !== "playing") return "ready";
  return seconds <= URGENT_SECONDS ? "urgent" : "playing";
}

function noteFor(lane) {
  const { holder, result, on_phone: onPhone } = lane.turn;
  if (result) return resultNote(result);
  const values = { name: isolated(holder) };
  if (!boxIsShut(lane)) {
    if (!holder) return onPhone ? tr("The team has the box open") : tr("The team has the shared box");
    return onPhone ? tr("{name} has the box open", values) : tr("{name} has the shared box", values);
  }
  if (!holder) return tr("Waiting for a player to join");
  const { phone, away } = lane.players.find(({ name }) => name === holder) ?? {};
  // Translators: it has not been heard from for a minute.
  if (away) return tr("{name}’s phone is away", values);
  return phone ? tr("Waiting for {name} to take the box", values) : tr("Waiting for {name} to join", values);
}

function resultNote({ outcome, seconds, assisted }) {
  const time = minutesAndSeconds(seconds);
  switch (outcome) {
    case "won":
      // Translators: under a team's name. {time} is like 2:05.
      return assisted ? tr("Won in {time}, with the host’s help", { time }) : tr("Won in {time}", { time });
    case "out_of_time":
      return assisted ? tr("Ran out of time, with the host’s help") : tr("Ran out of time");
    case "struck_out":
      // Translators: under a team's name. It lost by making too many mistakes, although the host had helped.
      return assisted ? tr("Struck out, with the host’s help") : tr("Struck out");
    default:
      return tr("Was skipped");
  }
}

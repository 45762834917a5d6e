// What this guest has to do now: the line under the headline, and the buttons for the box.

import { post } from "../api.js";
import { byId, confirmFirst, setText } from "../dom.js";
import { tr } from "../language.js";
import { teamName } from "./headlines.js";
import { isolated } from "./pieces.js";
import { attempt } from "./sending.js";

/** The turn of this guest's own team, if it is in hand. */
export const ownTurn = (party, you) => party?.turns.find(({ team }) => team === you?.team);
export const isPlaying = (party, you) => Boolean(you) && you.role !== "waiting" && ownTurn(party, you)?.result === null;

/** A reader's share of a split manual. Empty for anyone who has the whole of it, or none. */
export function ownParts(party, you) {
  if (!isPlaying(party, you) || ownTurn(party, you).parts.length < 2) return [];
  return ownTurn(party, you).parts.filter(({ readers }) => readers.includes(you.name));
}

export function showDuty(party, you) {
  const holder = ownTurn(party, you)?.holder;
  setText(byId("duty"), duty(party, you));
  byId("open-box").hidden = !you?.box || !isPlaying(party, you);
  byId("open-box").href = you?.box ?? "/party";
  byId("take-box").hidden = !you?.can_take_box;
  setText(byId("take-box"), holder ? tr("Take over the box") : tr("I have the box"));
  byId("take-box").onclick = async () => {
    if (holder && !(await confirmFirst(tr("Hold the box in place of {name}?", { name: isolated(holder) }), tr("Take over")))) return;
    attempt(post("/api/guest/party/take-box"), byId("box-problem"));
  };
  if (!you?.can_take_box) setText(byId("box-problem"), "");
}

function duty(party, you) {
  if (!party) return tr("Look through the manual while the host sets up.");
  if (!you) return party.turn ? tr("Join your team to get your part in the game.") : tr("Join a team to be in the rematch.");
  const name = isolated(you.name);
  if (!party.turn || party.stage === "reveal") return tr("{name}, your team is {team}.", { name, team: teamName(party, you.team) });
  const turn = ownTurn(party, you);
  if (turn?.result) return tr("{name}, the solution comes when every team is done.", { name });
  if (!isPlaying(party, you)) {
    const wait = tr("{name}, practice while you wait.", { name });
    return party.has_own_house ? `${wait} ${tr("Your turn will use the party’s own cards.")}` : wait;
  }
  if (you.role === "holder") {
    return turn.on_phone ? tr("{name}, you hold the box. It is this phone.", { name }) : tr("{name}, you hold the box.", { name });
  }
  const talk = turn.holder ? tr("Talk to {name}.", { name: isolated(turn.holder) }) : tr("Talk to the box’s holder.");
  return `${reading(name, ownParts(party, you).length, turn.parts.length)} ${talk}`;
}

function reading(name, yours, all) {
  // Translators: this player's job is to read the manual.
  if (!yours) return tr("{name}, you read.", { name });
  // Translators: parts of the manual. {all} is 2 or more.
  if (yours === all) return tr("{name}, you have all {all} parts.", { name, all });
  return tr("{name}, you have {yours} of the {all} parts.", { name, yours, all });
}

// The forms with which a guest picks a team and a name, and mends the name later.

import { post } from "../api.js";
import { byId, confirmFirst, element, setText, toast } from "../dom.js";
import { tr } from "../language.js";
import { ignoreDoubleTaps } from "../taps.js";
import { isolated, named, redraw } from "./pieces.js";
import { attempt } from "./sending.js";

let teams = [];
let chosen = null;
let seat = null;
const chosenTeam = () => teams.find(({ id }) => id === chosen);

ignoreDoubleTaps();
byId("joining").onsubmit = (event) => {
  event.preventDefault();
  join(byId("name").value);
};
byId("renaming").onsubmit = (event) => {
  event.preventDefault();
  attempt(post("/api/guest/party/rename", { name: byId("spelling").value }), byId("spelling-problem"));
};

export function showJoining(party, you) {
  teams = party?.teams ?? [];
  showSeat(you && { party: party.id, name: you.name, team: teams[you.team].id }, party);
  if (!chosenTeam()) chosen = seat?.team ?? null;
  redraw("teams", [teams.map(({ id, name }) => [id, name]), seat], () => teams.map(teamChoice));
  showPlayers();
}

/** The host may have changed it, so the guest is told. */
function showSeat(latest, party) {
  const sameParty = seat && seat.party === party?.id;
  if (latest && (latest.name !== seat?.name || latest.team !== seat.team)) {
    chosen = latest.team;
    byId("spelling").value = byId("name").value = latest.name;
    if (sameParty) toast(tr("You are now {name}, on {team}.", { name: isolated(latest.name), team: isolated(chosenTeam().name) }));
  }
  if (sameParty && !latest) toast(tr("This phone has been taken off its team. You can join again."));
  seat = latest;
  byId("renaming").hidden = !seat;
  setText(byId("which-team"), seat ? tr("Change team, or join as someone else") : tr("Which team are you on?"));
}

function teamChoice({ id, name }) {
  const onchange = () => {
    chosen = id;
    setText(byId("problem"), "");
    showPlayers();
  };
  const radio = element("input", { type: "radio", name: "team", id: `team-${id}`, checked: id === chosen, onchange });
  return element("label", { className: "choice" }, radio, named(name));
}

function showPlayers() {
  const free = chosenTeam()?.players.filter(({ phone, name }) => !phone && !(chosen === seat?.team && name === seat.name)) ?? [];
  byId("who").hidden = chosen === null;
  byId("roster").hidden = !free.length;
  redraw("players", free, () =>
    free.map(({ name }) => element("button", { type: "button", onclick: () => join(name) }, named(name))),
  );
}

async function join(name) {
  const isAway = chosenTeam()?.players.some((player) => player.away && player.name === name);
  if (isAway && !(await confirmFirst(tr("{name} has joined on a phone that is away. Use this one in its place?", { name: isolated(name) }), tr("Use this phone")))) return;
  attempt(post("/api/guest/party/join", { team: teams.indexOf(chosenTeam()), team_id: chosen, name }));
}

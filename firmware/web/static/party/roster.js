// The host's list of teams and players. A tap on either opens its editor.

import { byId, element, setText } from "../dom.js";
import { tr, trPlural } from "../language.js";
import { editPlayer, editTeam, followRoster } from "./roster_editor.js";
import { showRows, stamp } from "./keyed.js";
import { named, phoneState, redraw } from "./pieces.js";
import { changeRoster } from "./sending.js";

const newTeam = byId("new-team");

sendName(newTeam, (name) => changeRoster("add_team", { name }, byId("team-problem")));

export function showRoster(party) {
  followRoster(party);
  showRows(byId("roster"), party?.teams ?? [], makeTeam);
  newTeam.hidden = party?.teams.length >= Number(byId("setup").dataset.mostTeams);
}

function makeTeam(team) {
  const { node, title, box, edit, list, form, problem } = stamp("roster-team");
  const field = form.querySelector("input");
  edit.onclick = () => editTeam(team);
  sendName(form, (player) => changeRoster("add_player", { team_id: team, player }, problem));

  const playerButton = (player) =>
    element(
      "button",
      { type: "button", className: "player", id: `player-${team}-${encodeURIComponent(player.name)}`, onclick: () => editPlayer(team, player.name) },
      named(player.name),
      element("small", { className: player.phone ? "here" : "" }, phoneState(player)),
    );
  const show = ({ name, players, on_phone: onPhone }) => {
    setText(title, name);
    setText(box, `${trPlural("{count} player", "{count} players", players.length)} · ${onPhone ? tr("a phone is the box") : tr("on the shared box")}`);
    edit.ariaLabel = tr("Edit {name}", { name });
    field.ariaLabel = tr("Add a player to {team}", { team: name });
    redraw(list, players, () => players.map(playerButton));
  };
  return { node, show };
}

/** A refused name stays, to be mended. So does the next one, if it is begun before the answer comes. */
function sendName(form, send) {
  const field = form.querySelector("input");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const name = field.value;
    if ((await send(name)) && field.value.startsWith(name)) field.value = field.value.slice(name.length);
  };
}

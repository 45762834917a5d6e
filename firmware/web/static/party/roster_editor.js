// The dialogs that rename, move or remove one team or player. Live updates leave their fields alone.

import { byId, confirmFirst, setText } from "../dom.js";
import { tr, trPlural } from "../language.js";
import { isolated } from "./pieces.js";
import { changeRoster } from "./sending.js";

let teams = [];
const indexOf = (id) => teams.findIndex((team) => team.id === id);

export function followRoster(party) {
  teams = party?.teams ?? [];
  if (!party) for (const dialog of document.querySelectorAll(".editor")) dialog.close();
}

export function editTeam(team) {
  let { name, on_phone: onPhone } = teams[indexOf(team)];
  const place = indexOf(team);
  const { fields, send, onSave, onRemove } = openEditor("team-editor", name);
  offerPlaces(fields.place, teams.length, place);
  fields.box.value = onPhone ? "phone" : "shared";
  fields.remove.hidden = teams.length === 1;

  onSave(async () => {
    if (fields.name.value !== name && !(await send("rename_team", { team_id: team, name: fields.name.value }))) return false;
    name = fields.name.value;
    const wantsPhone = fields.box.value === "phone";
    if (wantsPhone !== onPhone && !(await send("set_box", { team_id: team, on_phone: wantsPhone }))) return false;
    onPhone = wantsPhone;
    return fields.place.selectedIndex === place || send("move_team", { team_id: team, to: fields.place.selectedIndex });
  });
  onRemove(
    fields.remove,
    () => {
      const played = teams[indexOf(team)]?.results.length;
      const question = tr("Remove {team} and its players?", { team: isolated(name) });
      // Translators: a team's results.
      const loss = played && trPlural("Its {count} result will be lost.", "Its {count} results will be lost.", played);
      return loss ? `${question} ${loss}` : question;
    },
    () => send("remove_team", { team_id: team }),
  );
}

export function editPlayer(team, name) {
  const { players } = teams[indexOf(team)];
  const place = players.findIndex((each) => each.name === name);
  const { fields, send, onSave, onRemove } = openEditor("player-editor", name);
  let player = name;
  fields.team.replaceChildren(...teams.map(({ id, name }) => new Option(name, id, false, id === team)));
  fields.team.onchange = () => {
    const size = teams[indexOf(Number(fields.team.value))]?.players.length ?? 0;
    if (Number(fields.team.value) === team) offerPlaces(fields.place, players.length, place);
    else offerPlaces(fields.place, size + 1, size);
  };
  fields.team.onchange();
  fields.unlink.hidden = !players[place].phone && !players[place].away;

  onSave(async () => {
    if (fields.name.value !== player && !(await send("rename_player", { team_id: team, player, name: fields.name.value }))) return false;
    player = fields.name.value;
    const [toTeam, to] = [Number(fields.team.value), fields.place.selectedIndex];
    return (toTeam === team && to === place) || send("move_player", { team_id: team, player, to_team_id: toTeam, to });
  });
  onRemove(
    fields.remove,
    () => tr("Remove {name} from the party? The team keeps its scores.", { name: isolated(player) }),
    () => send("remove_player", { team_id: team, player }),
  );
  onRemove(
    fields.unlink,
    () => tr("Remove the phone of {name}? Its parts go to the other readers, and it can join again.", { name: isolated(player) }),
    () => send("remove_phone", { team: indexOf(team), player }),
  );
}

/** The dialog closes when a job resolves to true, and otherwise shows the refusal. */
function openEditor(id, name) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  const problem = dialog.querySelector(".problem");
  const fields = form.elements;
  const closeAfter = async (job) => (await job()) && dialog.close();
  setText(problem, "");
  setText(dialog.querySelector("h2 bdi"), name);
  fields.name.value = name;
  fields.cancel.onclick = () => dialog.close();
  dialog.showModal();
  return {
    fields,
    send: (command, details) => changeRoster(command, details, problem),
    onSave(job) {
      form.onsubmit = (event) => {
        event.preventDefault();
        closeAfter(job);
      };
    },
    onRemove(button, question, job) {
      button.onclick = async () => (await confirmFirst(question(), tr("Remove"))) && closeAfter(job);
    },
  };
}

function offerPlaces(select, count, chosen) {
  select.replaceChildren(...Array.from({ length: count }, (_, index) => new Option(tr("{place} of {places}", { place: index + 1, places: count }))));
  select.selectedIndex = chosen;
}

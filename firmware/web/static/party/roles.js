// The host's card for each team in hand: its lane, who holds the box, who reads what, and help.

import { byId, confirmFirst, element } from "../dom.js";
import { tr } from "../language.js";
import { showRows, stamp } from "./keyed.js";
import { makeLane } from "./lanes.js";
import { isolated, listed, playerLabel, redraw } from "./pieces.js";
import { tell } from "./sending.js";

byId("split").onchange = async ({ target }) => {
  const on = target.checked;
  if (!(await tell("split", { on }))) target.checked = !on;
};

export function showRoles(party, lanes) {
  byId("roles").hidden = !party.turn || (party.stage === "reveal" && !party.plan.race);
  byId("roles").classList.toggle("race", party.plan.race);
  byId("split").checked = party.plan.split;
  showRows(byId("turns"), lanes, makeCard);
}

/** Where a phone is the box, only a player with a phone can hold it. */
function holderChoices(players, { holder, on_phone: onPhone }) {
  const choice = (label, name, disabled) => Object.assign(new Option(label, name, false, name === holder), { disabled });
  return [
    choice(onPhone ? tr("Nobody yet") : tr("Anyone"), "", onPhone),
    ...players.map((player) => choice(playerLabel(player), player.name, onPhone && !player.phone && !player.away)),
  ];
}

function makeCard(team) {
  const { node, controls, holder, helps, skip, shares, parts } = stamp("turn");
  const lane = makeLane();
  const helpButtons = helps.querySelectorAll("[value]");
  let shown;
  const order = (command, details) => tell(command, { call: shown.party.call, team_id: team, ...details });
  const orderIfSure = async (question, label, ...what) => (await confirmFirst(question, label)) && order(...what);

  node.prepend(lane.node);
  holder.onchange = async () => {
    if (!(await order("pass_box", { player: holder.value }))) holder.value = shown.turn.holder;
  };
  for (const button of helpButtons) {
    const details = { action: button.value };
    button.onclick = () =>
      button.value === "solve"
        ? orderIfSure(tr("Solve it for {team}? It counts as a win, marked “with help”.", { team: isolated(shown.name) }), tr("Solve"), "help", details)
        : order("help", details);
  }
  skip.onclick = () => orderIfSure(tr("Skip {teams}? It counts as a loss, with all of the time used.", { teams: isolated(shown.name) }), tr("Skip"), "skip");

  const partChooser = ({ id, title, readers: sharers }, readers) => {
    const options = readers.map((name) => new Option(name, name, false, name === sharers[0] && sharers.length === 1));
    if (sharers.length !== 1) options.unshift(Object.assign(new Option(listed(sharers) || tr("Nobody"), "", false, true), { disabled: true }));
    const onchange = ({ target }) => order("move_part", { part: id, player: target.value });
    return element("label", { className: "pair" }, title, element("select", { id: `part-${team}-${id}`, onchange }, ...options));
  };

  const show = (latest) => {
    const { name, players, party, turn } = latest;
    if (!shown) shares.open = !party.plan.race;
    shown = latest;
    lane.show(latest);
    node.ariaLabel = name;
    controls.hidden = Boolean(turn.result);
    for (const button of helpButtons) button.hidden = party.stage !== "playing";
    skip.hidden = !party.plan.race;
    shares.hidden = !turn.parts.length;
    redraw(holder, [players, turn.holder, turn.on_phone], () => holderChoices(players, turn));
    redraw(parts, [turn.parts, turn.readers], () =>
      turn.readers.length
        ? [...turn.parts].sort((one, other) => one.title.localeCompare(other.title)).map((part) => partChooser(part, turn.readers))
        : [element("p", { className: "muted" }, tr("No reader on this team has a phone. Hand out the paper manual or cards."))],
    );
  };
  return { node, show };
}

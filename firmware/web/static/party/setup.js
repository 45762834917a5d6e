// The host's form. What is typed is kept in the browser, for a reload and for the next party.

import { post } from "../api.js";
import { byId, confirmFirst, setText } from "../dom.js";
import { tr, trIn } from "../language.js";
import { levelsOf, showEstimates } from "./estimates.js";
import { redraw } from "./pieces.js";
import { MOST_ROUNDS, showShape } from "./rounds.js";
import { attempt } from "./sending.js";

const DRAFT = "tiltyard-party-plan";
const TEAM_NAMES = [
  trIn("team name", "Lions"),
  trIn("team name", "Dragons"),
  trIn("team name", "Griffins"),
  trIn("team name", "Stags"),
  trIn("team name", "Ravens"),
  trIn("team name", "Boars"),
  trIn("team name", "Wolves"),
  trIn("team name", "Unicorns"),
];
const BETWEEN_NAMES = /[\n,，、،]/;
const form = byId("setup");
const { mode, box, racer, rounds, minutes, difficulty, climb, house, puzzles, split } = form.elements;
const KEPT = { mode, box, rounds, minutes, difficulty, climb, house, puzzles };
const teamCards = () => [...byId("teams").children];
let boxInPlay = false;
let roundsTyped = false;
/** The card of the team that races on the shared box. */
let onSharedBox = null;

export function showSetup(state) {
  form.hidden = Boolean(state.party);
  boxInPlay = state.box_in_play;
}

form.oninput = ({ target }) => {
  if (target === rounds) roundsTyped = true;
  if (target === racer) onSharedBox = teamCards()[racer.value];
  noteChange();
};
// Clearing the number hands it back to the lists.
rounds.onblur = () => {
  roundsTyped &&= rounds.value !== "";
  noteChange();
};
byId("add-team").onclick = () => {
  const taken = readTeams().map(({ name }) => name);
  addTeam({ name: TEAM_NAMES.find((name) => !taken.includes(name)), players: [] }).select();
  noteChange();
};
// With no submit button, Enter in a field does not begin the party.
byId("begin").onclick = () => form.requestSubmit();
form.onsubmit = async (event) => {
  event.preventDefault();
  const needsBox = readTeams().some((team) => !team.on_phone);
  if (boxInPlay && needsBox && !(await confirmFirst(tr("A game is under way on the box. Abandon it?"), tr("Begin the party")))) return;
  attempt(post("/api/party", readPlan()), byId("setup-problem"));
};
restore(JSON.parse(localStorage.getItem(DRAFT)));
noteChange();

function restore(draft) {
  for (const team of draft?.teams ?? TEAM_NAMES.slice(0, 2).map((name) => ({ name, players: [] }))) addTeam(team);
  if (!draft?.fields) return;
  for (const [name, field] of Object.entries(KEPT)) field.value = draft.fields[name];
  split.checked = draft.fields.split === "on";
  onSharedBox = teamCards()[draft.fields.racer];
  roundsTyped = draft.roundsTyped;
}

/** A name that the form `offered` follows the page's language. */
function addTeam({ name, players, offered }) {
  const card = byId("team").content.firstElementChild.cloneNode(true);
  const [nameField, playersField, remove] = card.elements;
  nameField.value = TEAM_NAMES[offered] ?? name;
  playersField.value = players.join("\n");
  remove.onclick = () => {
    card.remove();
    noteChange();
    byId("add-team").focus();
  };
  byId("teams").append(card);
  return nameField;
}

function readTeams() {
  return teamCards().map((card) => ({
    name: card.elements[0].value,
    players: card.elements[1].value.split(BETWEEN_NAMES).map((player) => player.trim()).filter(Boolean),
    on_phone: mode.value === "race" ? card !== onSharedBox : box.value === "phone",
  }));
}

function readPlan() {
  return {
    teams: readTeams(),
    race: mode.value === "race",
    rounds: Number(rounds.value),
    minutes: Number(minutes.value),
    difficulty: difficulty.value,
    climb_to: climb.value,
    ...(!house.disabled && { house_rules: Number(house.value) }),
    puzzles: puzzles.value.split(" "),
    split: split.checked,
  };
}

function noteChange() {
  const teams = readTeams();
  const largest = Math.max(...teams.map(({ players }) => players.length));
  if (!roundsTyped) rounds.value = Math.min(MOST_ROUNDS, Math.max(Number(rounds.defaultValue), largest));
  for (const option of climb.options) option.disabled = option.index < difficulty.selectedIndex;
  climb.selectedIndex = Math.max(climb.selectedIndex, difficulty.selectedIndex);
  house.disabled = !difficulty.selectedOptions[0].hasAttribute("data-short");
  for (const part of form.querySelectorAll("[data-short-only]")) part.hidden = house.disabled;
  for (const part of form.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== mode.value;
  byId("touch-only").hidden = !teams.some((team) => team.on_phone);
  showTeams(teams);
  const plan = readPlan();
  showShape("shape", levelsOf(plan));
  showEstimates(plan, minutes.validity.valid && rounds.validity.valid);
  const fields = { ...Object.fromEntries(new FormData(form)), house: house.value };
  const kept = teams.map((team) => ({ ...team, offered: TEAM_NAMES.indexOf(team.name) }));
  localStorage.setItem(DRAFT, JSON.stringify({ teams: kept, fields, roundsTyped }));
}

function showTeams(teams) {
  for (const [index, card] of teamCards().entries()) {
    setText(card.querySelector("legend"), tr("Team {number}", { number: index + 1 }));
    const remove = card.querySelector("button");
    remove.ariaLabel = tr("Remove team {number}", { number: index + 1 });
    remove.hidden = teams.length === 1;
  }
  byId("add-team").disabled = teams.length >= Number(form.dataset.mostTeams);
  redraw(racer, teams.map(({ name }) => name), (names) => [
    new Option(tr("Nobody"), -1),
    ...names.map((name, index) => new Option(name || tr("Team {number}", { number: index + 1 }), index)),
  ]);
  racer.value = teamCards().indexOf(onSharedBox);
}

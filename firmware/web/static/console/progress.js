// What the players have entered, against the answer once it is asked for.
import { get } from "../api.js";
import { byId, element, setText } from "../dom.js";
import { tr, trIn, word } from "../language.js";
import { attempt } from "./controls.js";

const ARROWS = {
  up: "↑", "up-right": "↗", right: "→", "down-right": "↘", down: "↓", "down-left": "↙", left: "←", "up-left": "↖",
};
const AS_TEXT = "\uFE0E"; // Or phones draw the diagonal arrows as emoji.
const TITLES = { pointmore: "Pointmore", alliances: "Alliances" };
const SOLVED = `✓ ${trIn("a puzzle", "solved")}`;
let state;
let solution = null;

export function showProgress(next) {
  const before = state;
  state = next;
  // A reset hides the answer again; new castles after a strike just update it.
  if (solution && solution.game !== next.game) reveal(null);
  else if (solution && before.deal !== next.deal) fetchSolution();
  for (const name in TITLES) byId(name).hidden = !state.puzzles.includes(name);
  const { pointmore, alliances } = state;
  setText(byId("pointmore-tag"), pointmore.solved ? SOLVED : pointmore.listening ? trIn("the box waits for tilts", "listening") : "");
  const lockout = alliances.lockout_seconds ? tr("locked for {seconds} s", { seconds: Math.ceil(alliances.lockout_seconds) }) : "";
  setText(byId("alliances-tag"), alliances.solved ? SOLVED : lockout);
  showSlip("tilt-slip", state.tilt_slip && tr("Likely slip: {slip}", { slip: state.tilt_slip }));
  showSlip("strike-slip", state.strike_slip && tr("Last strike: {slip}", { slip: state.strike_slip }));
  compare();
}

function compare() {
  const arrow = (direction) => ARROWS[direction] + AS_TEXT;
  const shout = (action) => action.toUpperCase();
  // Translators: heads a row of what the players entered: about 9 characters.
  fillRow("tilts", tr("Tilted"), Array.from({ length: 6 }, (_, place) => state.tilts?.[place]), arrow, solution?.directions);
  fillRow("right-tilts", tr("Answer"), solution?.directions, arrow);
  // Translators: heads a row of what the players entered: about 9 characters.
  fillRow("answers", tr("Pressed"), state.answers, shout, solution?.actions);
  fillRow("right-answers", tr("Answer"), solution?.actions, shout);
}

function fillRow(id, heading, values, spell, right) {
  const cell = (value, place) => {
    const wrong = value && right && value !== right[place];
    const entry = value in ARROWS ? word("Direction", value) : value?.toUpperCase();
    // Translators: {entry} is a direction or a button's name.
    const title = wrong ? tr("{entry}, wrong", { entry }) : entry || tr("nothing yet");
    return element("td", { className: wrong ? "wrong" : "", title, ariaLabel: title }, value ? spell(value) : "");
  };
  byId(id).hidden = !values;
  byId(id).replaceChildren(element("th", { scope: "row" }, heading), ...(values ?? []).map(cell));
}

function showSlip(id, text) {
  byId(id).hidden = !text;
  setText(byId(id), text ?? "");
}

function fetchSolution() {
  attempt(async () => {
    const worked = await get("/api/console/solution");
    reveal(worked.game === state.game ? worked : null);
  });
}

function reveal(worked) {
  solution = worked;
  byId("reveal").ariaExpanded = Boolean(worked);
  setText(byId("reveal"), worked ? tr("Hide the answer") : tr("Show the answer"));
  byId("working").hidden = !worked;
  byId("working").replaceChildren(...(worked ? state.puzzles.map(working) : []));
  compare();
}

function working(puzzle) {
  const given = puzzle === "pointmore" ? solution.flashes.map((color) => word("FlashColor", color)).join(", ") : (solution.edgework ?? tr("Strength {strength}", { strength: solution.strength }));
  const lines = solution.steps.filter((step) => step.puzzle === puzzle).flatMap((step, place, steps) => [
    ...(step.section === steps[place - 1]?.section ? [] : [element("h4", {}, step.section)]),
    element("p", {}, `${step.question} `, element("strong", {}, step.shown), element("small", {}, step.reason)),
  ]);
  const summary = element("summary", {}, tr("{puzzle}, step by step", { puzzle: TITLES[puzzle] }));
  return element("details", {}, summary, element("p", { className: "muted" }, given), ...lines);
}

byId("reveal").onclick = () => (solution ? reveal(null) : fetchSolution());

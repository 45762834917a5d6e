// Next-step hints: a walk through the working of each unsolved puzzle, shown only on the page.

import { post } from "../api.js";
import { byId, confirmFirst, setText } from "../dom.js";
import { tr } from "../language.js";
import { titled } from "../picker.js";
import { attempt } from "./games.js";
import { handBackKeys, openManual, turnTo } from "./manual.js";

const panel = byId("hints");
/** Each unsolved puzzle's steps, and the place that the player has reached in them. */
let walks = new Map();
let puzzle;
/** The box keeps the working back while it would cost a medal, until this page or another asks for it. */
let withheld = false;
let asked = false;

const otherPuzzle = () => [...walks.keys()].find((name) => name !== puzzle);

/** A puzzle whose working has changed, as it does with new castles or the next banner, starts again. */
export function show(hints) {
  withheld = hints === null;
  const onShow = walks.get(puzzle);
  const walkFor = (name, steps) =>
    JSON.stringify(steps) === JSON.stringify(walks.get(name)?.steps) ? walks.get(name) : { steps, place: 0 };
  walks = new Map(Object.entries(hints ?? {}).map(([name, steps]) => [name, walkFor(name, steps)]));
  if (!walks.has(puzzle)) {
    [puzzle] = walks.keys();
    panel.hidden = true;
  }
  byId("hint").hidden = !puzzle && !withheld;
  draw();
  if (walks.get(puzzle) !== onShow) turnToStep();
  if (asked && puzzle) byId("hint").click();
  asked = false;
}

async function askForWorking() {
  asked = await confirmFirst(tr("With a hint, this game earns bronze at best, and sets no best time."), tr("Show the hint"));
  if (asked) attempt(() => post("/api/sim/working"));
  handBackKeys();
}

function draw() {
  byId("hint").disabled = false;
  if (panel.hidden) return;
  const { steps, place } = walks.get(puzzle);
  const step = steps[place];
  const other = otherPuzzle();
  setText(byId("hint-place"), tr("{puzzle}, step {number} of {steps}", { puzzle: titled(puzzle), number: place + 1, steps: steps.length }));
  for (const field of ["section", "question", "value", "reason"]) setText(byId(`hint-${field}`), step[field]);
  byId("hint").disabled = place === steps.length - 1;
  byId("hint-back").disabled = place === 0;
  byId("hint-other").hidden = !other;
  if (other) setText(byId("hint-other"), tr("{puzzle} hints", { puzzle: titled(other) }));
}

function turnToStep() {
  if (panel.hidden) return;
  const { steps, place } = walks.get(puzzle);
  turnTo(steps[place].part);
}

function onClick(button, change) {
  button.addEventListener("click", ({ detail }) => {
    if (withheld) return askForWorking();
    change();
    draw();
    turnToStep();
    panel.scrollIntoView({ block: "nearest" });
    // Someone who came by Tab keeps their place, so that Enter takes another step.
    if (detail || button.disabled || !button.offsetParent) handBackKeys();
  });
}

function openOrStepOn() {
  if (panel.hidden) {
    panel.hidden = false;
    openManual();
  } else {
    walks.get(puzzle).place += 1;
  }
}

onClick(byId("hint"), openOrStepOn);
onClick(byId("hint-back"), () => (walks.get(puzzle).place -= 1));
onClick(byId("hint-other"), () => (puzzle = otherPuzzle()));
onClick(byId("hint-close"), () => (panel.hidden = true));

// The prop checks each entry and draws the page. This keeps the player's place, and carries it to and fro.

import { post } from "../api.js";
import { byId, setText } from "../dom.js";
import { tr } from "../language.js";
import { ignoreDoubleTaps } from "../taps.js";

const [choice, desk, move] = ["choice", "desk", "move"].map(byId);
const { puzzles, difficulty, parts } = choice.elements;
// Each set of parts keeps a place of its own, so that a lesson never loses a puzzle that is half done.
const KEY = parts ? `tiltyard.practice.${difficulty.value}.${parts.value}` : "tiltyard.practice";
let progress = null;
let waiting = false;
/** What was stored when this tab last caught up. */
let seen;

// A browser that forbids storage throws. Practice then lasts until the page is closed.
function saved() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // As above.
  }
}

function movedOnElsewhere() {
  return saved() !== null && JSON.stringify(saved()) !== seen;
}

/** If another tab has moved on, its place stands, and what was just done here does not. */
async function newest(answer) {
  let looked = null;
  while (movedOnElsewhere() && JSON.stringify(saved()) !== looked) {
    looked = JSON.stringify(saved());
    answer = await post("/api/guest/practice/step", { progress: saved() });
    answer.regions.feedback = `<p>${tr("Carrying on from where you got to in another tab.")}</p>`;
  }
  return answer;
}

function catchUp() {
  if (!movedOnElsewhere() || waiting) return;
  if (!desk.hidden) return send(move, "step", { progress });
  progress = saved();
  seen = JSON.stringify(progress);
  showDesk(false);
}

function showDesk(shown) {
  desk.hidden = !shown;
  choice.hidden = shown;
  byId("resume").hidden = !progress;
}

function draw(answer) {
  const wasWorking = !desk.hidden && !byId("finish");
  progress = answer.progress;
  save();
  seen = JSON.stringify(saved());
  // The prop's templates have escaped whatever the player typed.
  for (const [id, markup] of Object.entries(answer.regions)) byId(id).innerHTML = markup;
  showDesk(true);
  move.querySelector("[data-focus]").focus({ preventScroll: !byId("finish") });
  if (wasWorking && byId("finish")) tellOfFinish();
}

/** For a page that has this one in a frame. */
function tellOfFinish() {
  const practiced = { steps: Number(byId("finish").dataset.steps), missed: progress.missed.length };
  parent.postMessage({ practiced }, location.origin);
}

/** One call at a time, so that a double tap cannot answer two steps. A failure is shown in the form. */
async function send(form, call, body) {
  if (waiting) return;
  waiting = true;
  const problem = form.querySelector(".problem");
  try {
    draw(await newest(await post(`/api/guest/practice/${call}`, body)));
    setText(problem, "");
  } catch (error) {
    setText(problem, error.message);
  } finally {
    waiting = false;
  }
}

async function deal(form, { puzzles, difficulty, parts }) {
  await send(form, "deal", { puzzles, difficulty, parts });
  scrollTo(0, 0);
}

function dealAsChosen() {
  return deal(choice, { puzzles: puzzles.value.split(","), difficulty: difficulty.value, parts: parts?.value.split(",") });
}

/** An address that asks for something else, such as a party's level, comes before an old puzzle. */
function asksForSaved() {
  const level = new URLSearchParams(location.search).has("difficulty") && difficulty.value;
  return location.hash !== "#choice" && (!level || level === progress.exercise?.difficulty);
}

choice.onsubmit = (event) => {
  event.preventDefault();
  dealAsChosen();
};

move.onsubmit = (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (name === "again") deal(move, progress.exercise);
  else if (name === "reveal") send(move, "step", { progress, reveal: true });
  else send(move, "step", { progress, entry: name ? value : byId("entry").value });
};

byId("leave").onclick = () => {
  showDesk(false);
  choice.querySelector(":checked").focus();
};
byId("resume").onclick = () => send(choice, "step", { progress });

ignoreDoubleTaps();
// Only a tab that is looked at catches up, since drawing takes the keyboard.
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

progress = saved();
seen = JSON.stringify(progress);
if (progress && asksForSaved()) await send(choice, "step", { progress });
if (parts && (desk.hidden || byId("finish"))) await dealAsChosen();
showDesk(!desk.hidden);
history.replaceState(null, "", location.pathname + location.search);

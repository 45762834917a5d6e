// Asking the box for another game.

import { command, post } from "../api.js";
import { byId, confirmFirst, setText } from "../dom.js";
import { LANGUAGE, tr } from "../language.js";
import { confirmWith, makePicker } from "../picker.js";
import { focusBox } from "./holding.js";
import { inTurn } from "./line.js";

let game = {};
let choosing = false;

export const lookAtBox = () => byId("desk").scrollTo(0, 0);

export const inPlay = () => game.phase === "running" || game.phase === "paused";
export const isOver = () => game.phase === "won" || game.phase === "lost";
export const isTodaysDaily = () => game.todays_daily;
const price = () => (isTodaysDaily() && game.mission.shortfall !== "known_deal" ? ` ${tr("It is today’s only try at a medal.")}` : "");

export function noteGame(latest) {
  game = latest;
  byId("code-warning").hidden = !inPlay();
  setText(byId("code-price"), price());
  if (game.team) closeSheets();
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog.sheet")) sheet.close();
}

/** In turn, so that a command cannot overtake a press. */
export function attempt(action, problem = byId("problem")) {
  inTurn(async () => {
    setText(problem, await action().then(() => "", (error) => error.message));
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  });
}

export function turnToBox(action) {
  closeSheets();
  attempt(() => action().then(lookAtBox));
  focusBox();
}

/** `route` is the last part of one under /api/sim. */
export async function deal(route, body) {
  if (!inPlay() || (await confirmFirst(tr("Give up this game?") + price(), tr("Deal a new one")))) turnToBox(() => post(`/api/sim/${route}`, body));
}

async function choose() {
  const { fields, chosen } = await makePicker("playing");
  const question = inPlay() ? tr("Give up this game, and choose another?") + price() : tr("Choose a game.");
  if (await confirmWith(fields, question, tr("Deal a new one"))) turnToBox(() => command("reset", { ...chosen(), language: LANGUAGE }));
}

byId("again").onclick = () => deal("again");
byId("new-game").onclick = async () => {
  if (choosing) return;
  choosing = true;
  await choose().catch((error) => setText(byId("problem"), error.message));
  choosing = false;
};
byId("enter-code").onclick = () => {
  setText(byId("code-problem"), "");
  byId("code-dialog").showModal();
  byId("code").select();
};
byId("code-form").onsubmit = (event) => {
  event.preventDefault();
  if (!byId("offline").hidden) return setText(byId("code-problem"), tr("The box cannot be reached, so nothing was sent."));
  attempt(async () => {
    if (!byId("code-dialog").open) return; // Enter was pressed twice.
    await post("/api/sim/code", { code: byId("code").value });
    byId("code").value = "";
    closeSheets();
    lookAtBox();
    focusBox();
  }, byId("code-problem"));
};

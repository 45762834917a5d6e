// The opening check. The box keeps its place, so every open page shows the same step.
import { follow, post } from "../api.js";
import { keepAwake } from "../awake.js";
import { byId, element, setText } from "../dom.js";
import { LEFT_OPEN, lastCheck, resultRow, sentence } from "./check_results.js";
import { attempt } from "./forms.js";

const PARTS = { lights: "Lights", screen: "Screen", sound: "Sound", buttons: "Buttons", imu: "Tilts", lock: "Lock" };
const WORST_FIRST = ["failed", "skipped", "ok"];
const RESTARTED = "The last check was stopped, because the box restarted.";
let shown = null;

keepAwake();
byId("begin").onclick = () => tap("begin");
follow("/api/console/check/live", show);

function tap(action, turn) {
  attempt(byId("check"), async () => {
    await post("/api/console/check", { action, turn, date: new Date().toISOString() }, { anyGame: true });
  });
}

function show({ walk, ended, last, refusal }) {
  const before = shown;
  shown = walk;
  // A box that has stopped a check in mid-step says why, unless it has lost its memory of it.
  const news = [ended || (before?.step && RESTARTED), last.left_open && LEFT_OPEN, refusal];
  setText(byId("news"), walk ? "" : news.filter(Boolean).join(" "));
  byId("start").hidden = Boolean(walk);
  byId("last").hidden = Boolean(walk) || !last.checked;
  byId("walk").hidden = !walk;
  byId("begin").disabled = Boolean(refusal);
  byId("last-check").replaceChildren(...lastCheck(last));
  if (walk) showWords(walk, last);
  if (walk?.turn === before?.turn) return;
  if (walk) showControls(walk);
  // The button that had the focus has gone. From the heading, Tab reaches the first of the new ones.
  const focus = document.activeElement;
  if (focus === document.body || byId("check").contains(focus)) byId(walk ? "step-title" : "start-title").focus();
}

function showWords({ step, taking, words, tip, question, results }, last) {
  const line = (className, text) => (text ? [element("p", { className }, text)] : []);
  let lines;
  if (!step) {
    lines = [...line("", "Tap Finish to give the box back to the game."), ...line("notice", last.left_open && LEFT_OPEN)];
  } else if (!taking) {
    lines = [...line("asking", sentence(step.problem)), element("p", {}, ...withSettingsLink(step.cure))];
  } else {
    lines = [...line(question ? "" : "asking", words.join(" ")), ...line("asking", question?.text), ...line("muted", tip)];
  }
  setText(byId("step-title"), step ? `${step.title}${taking ? "" : ": something is wrong"}` : verdict(results));
  byId("words").replaceChildren(...lines);
}

function showControls({ turn, step, taking, card, question, actions, results }) {
  const button = (action, label, more = {}) =>
    actions.includes(action) || action === "stop" ? element("button", { onclick: () => tap(action, turn), ...more }, label) : "";
  const retry = `retry ${step?.step}`;
  const [primary, calibrate] = [{ className: "primary" }, button("calibrate", "Calibrate")];
  let choices = [button("stop", "Finish", primary)];
  let others = [calibrate];
  if (taking) {
    choices = Object.entries(question?.choices ?? {}).map(([choice, label]) => button(`answer ${choice}`, label));
    others = [button("skip", "Skip"), button(retry, "Try again"), calibrate, button("stop", "Stop")];
  } else if (step) {
    choices = [button(retry, "Try again", primary), calibrate, button("next", "Carry on")];
    others = [button("stop", "Stop")];
  }
  const again = (result) => button(`retry ${result.step}`, "Try again", { ariaLabel: `Try again: ${result.title}` });
  byId("choices").replaceChildren(...choices);
  byId("others").replaceChildren(...others);
  const worstFirst = WORST_FIRST.flatMap((status) => results.filter((result) => result.status === status));
  byId("results").replaceChildren(...(step ? [] : worstFirst.map((result) => resultRow(result, again(result)))));
  byId("parts").replaceChildren(...progress(results, step));
  byId("card").hidden = !card;
  if (card) byId("card").src = "/api/console/check/card.png";
}

function progress(results, step) {
  return [...new Set(results.map(({ part }) => part))].map((part) => {
    const status = worst(results.filter((result) => result.part === part));
    const item = element("li", { className: status }, `${status === "failed" ? "✗" : ""}${PARTS[part]}`);
    if (part === step?.part) item.setAttribute("aria-current", "step");
    return item;
  });
}

function worst(results) {
  return WORST_FIRST.find((status) => results.some((result) => result.status === status));
}

function verdict(results) {
  return { ok: "All is well", skipped: "Not everything was checked", failed: "Not ready yet" }[worst(results)];
}

/** In another tab, since the check ends when its page is left. */
function withSettingsLink(cure) {
  const link = (words) => element("a", { href: "/console/settings", target: "_blank" }, words);
  return cure.split(/(Settings page)/).map((words, place) => (place % 2 ? link(words) : words));
}

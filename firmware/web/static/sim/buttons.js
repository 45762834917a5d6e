// The arcade buttons.

import { byId } from "../dom.js";
import { holdByKey, makeHoldable } from "./holding.js";
import { insist, inTurn, send } from "./line.js";

const buttons = [...document.querySelectorAll("[data-button]")];
const fingers = new Map(buttons.map((button) => [button, 0]));
const named = (name) => buttons.find((button) => button.dataset.button === name);
let wired = [];
let resetAllowed = true;
let running = false;

export function showPressed(names) {
  for (const button of buttons) button.classList.toggle("down", names.includes(button.dataset.button));
}

export function showWired(build) {
  wired = build.buttons;
  showPresent();
}

export function allowReset(allowed) {
  resetAllowed = allowed;
  showPresent();
}

export function notePhase({ phase }) {
  running = phase === "running";
}

function showPresent() {
  for (const button of buttons) button.hidden = !wired.includes(button.dataset.button);
  named("reset").hidden ||= !resetAllowed;
}

/** A key and the mouse may hold the same button. It rises when the last lets go. */
function press(button) {
  const name = button.dataset.button;
  const addFingers = (count) => {
    fingers.set(button, fingers.get(button) + count);
    button.classList.toggle("touched", fingers.get(button) > 0);
    return fingers.get(button);
  };
  if (addFingers(1) === 1) inTurn(() => send("button", { name, down: true }));
  return () => addFingers(-1) || inTurn(() => insist("button", { name, down: false }));
}

/** Returns the way to let go, or nothing if the box has no such button now. */
export function pressNamed(name) {
  return named(name).hidden ? null : press(named(name));
}

function buttonFor({ key, code, target }) {
  if (key === " ") return target.closest("a, button, input, select") ? null : named("select");
  if (!byId("letter-keys").checked) return null;
  // On a keyboard with no Latin letters, go by the key's place.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return buttons.find((button) => button.getAttribute("aria-keyshortcuts") === letter);
}

for (const button of buttons) {
  const name = button.dataset.button;
  makeHoldable(button, () => press(button), {
    repeats: ["left", "right", "reset"].includes(name),
    // In a game only RESET is ever held, so a finger may rest on the others and still go on to scroll.
    mayHold: () => name === "reset" || !running,
  });
}
holdByKey((event) => {
  const button = buttonFor(event);
  return button && !button.hidden && (() => press(button));
});

// Small helpers for pages. Text only ever goes in as text, never as markup.

import { tr } from "./language.js";

const TOAST_MS = 6000;
let toastTimer;

export const byId = (id) => document.getElementById(id);

/** element("li", { className: "done" }, "text", child) */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that screen readers do not announce it again. */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = text;
}

export function minutesAndSeconds(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function toast(message) {
  setText(byId("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(byId("toast"), ""), TOAST_MS);
}

/** Answer "no" to any open question, and say why. */
export function closeDialogs(reason) {
  for (const dialog of document.querySelectorAll("dialog.question[open]")) {
    dialog.close();
    toast(reason);
  }
}

/** Change the words of the open question. */
export function reword(question) {
  const dialog = document.querySelector("dialog.question[open]");
  if (!dialog) return;
  dialog.ariaLabel = question;
  setText(dialog.firstChild, question);
}

/** Resolves to true if the person goes ahead. */
export function confirmFirst(question, action) {
  const form = element(
    "form",
    { method: "dialog", className: "row" },
    element("button", { value: "no", autofocus: true }, tr("Cancel")),
    element("button", { value: "yes", className: "primary" }, action),
  );
  const dialog = element("dialog", { className: "question", ariaLabel: question }, element("p", {}, question), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    // The close event comes late enough for the game, or the question, to have changed.
    form.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      resolve(event.submitter.value === "yes");
    };
    dialog.onclose = () => {
      dialog.remove();
      resolve(false);
    };
  });
}

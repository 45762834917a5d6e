// What the owner's forms share.
import { setText } from "../dom.js";
import { ignoreDoubleTaps } from "../taps.js";

ignoreDoubleTaps();

/**
 * Run one action at a time for a form or a section. A refusal goes into its `.problem`, and any text that
 * the action returns into its `.done`. What was typed is left alone.
 */
export async function attempt(part, action) {
  if (part.getAttribute("aria-busy") === "true") return;
  const say = (where, text) => {
    const line = part.querySelector(where);
    if (!line) return;
    setText(line, text);
    const { top, bottom } = line.getBoundingClientRect();
    if (text && (top < 0 || bottom > innerHeight)) line.scrollIntoView({ block: "nearest" });
  };
  part.setAttribute("aria-busy", "true");
  say(".problem", "");
  say(".done", "");
  try {
    say(".done", (await action()) ?? "");
  } catch (error) {
    say(".problem", error.message);
  } finally {
    part.removeAttribute("aria-busy");
  }
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, () => action(event));
  });
}

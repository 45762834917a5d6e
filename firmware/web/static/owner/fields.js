// Putting the settings into their fields, and reading back those that have changed.
import { setText } from "../dom.js";

const NUMBER = /^-?\d*[.,]?\d+$/;
const asShown = new WeakMap();

const control = (field) => field.querySelector("input, select, textarea");
const boxes = (field) => [...field.querySelectorAll("[type=checkbox]")];
const lookUp = (tables, name) => name.split(".").reduce((table, key) => table?.[key], tables);

export const fieldsIn = (part) => [...part.querySelectorAll("[data-setting]")];
export const isChanged = (field) => JSON.stringify(read(field)) !== asShown.get(field);

/** Empty is null, which is the default. What is no number goes as typed, for the box to explain. */
export function read(field) {
  const typed = control(field).value.trim();
  switch (field.dataset.kind) {
    case "tick":
      return control(field).checked;
    case "ticks":
      return boxes(field).flatMap((box) => (box.checked ? [box.value] : []));
    case "choice":
      return JSON.parse(typed || "null");
    case "lines":
      return typed ? typed.split(/\s*\n\s*/) : null;
    case "secret":
      return control(field).value || (boxes(field)[0].checked ? null : field.masked);
    case "text":
      return typed || null;
    default:
      return NUMBER.test(typed) ? Number(typed.replace(",", ".")) : typed || null;
  }
}

export function write(field, value) {
  const input = control(field);
  switch (field.dataset.kind) {
    case "tick":
      input.checked = value;
      break;
    case "ticks":
      for (const box of boxes(field)) box.checked = value.includes(box.value);
      break;
    case "choice":
      if (value !== undefined) input.value = JSON.stringify(value);
      break;
    case "secret":
      field.masked = value ?? null;
      Object.assign(input, { value: "", placeholder: value ? "Saved, and hidden. Type to replace it." : "" });
      Object.assign(boxes(field)[0], { checked: false }).parentNode.hidden = !value || !!field.closest("#webhooks");
      break;
    default:
      input.value = [value ?? []].flat().join("\n");
  }
  showPercentage(field);
}

/** With `keepTyped`, a field that has been changed stays as it is. */
export function show(fields, tables, keepTyped = () => false) {
  for (const field of fields.filter((each) => !keepTyped(each))) {
    write(field, lookUp(tables, field.dataset.setting));
    asShown.set(field, JSON.stringify(read(field)));
  }
}

export function tablesOf(fields) {
  const tables = {};
  for (const field of fields) {
    const keys = field.dataset.setting.split(".");
    const last = keys.pop();
    const table = keys.reduce((outer, key) => Object.assign(outer, { [key]: outer[key] ?? {} })[key], tables);
    table[last] = read(field);
  }
  return tables;
}

export function showPercentage(field) {
  if (field?.dataset.kind !== "slider") return;
  const percentage = `${Math.round(100 * read(field))}%`;
  control(field).setAttribute("aria-valuetext", percentage);
  setText(field.querySelector("span"), percentage);
}

/** A browser moves a slider under a thumb that only meant to scroll. */
export function guardSlider(field) {
  const slider = control(field);
  let before;
  slider.onpointerdown = () => {
    before = slider.value;
  };
  slider.onpointercancel = () => {
    slider.value = before;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

const isNamedIn = (message, { dataset }) => message.match(/\w+(\.\w+)+/g)?.some((name) => `${dataset.setting}.`.startsWith(`${name}.`));

/** The fields that show a good value where the file has a bad one. Saving them mends it. */
export function countAsChanged(fields, problem) {
  for (const field of fields.filter((each) => isNamedIn(problem, each))) asShown.delete(field);
}

/** Marks the fields that a refusal names, and goes to the first. */
export function markRefused(fields, refusal) {
  const isNamed = (field) => {
    const hook = field.closest("#webhooks > *");
    return Boolean(isNamedIn(refusal, field)) && (!hook || fieldsIn(hook).some(isChanged) || read(field) === null);
  };
  for (const field of fields) control(field).setAttribute("aria-invalid", isNamed(field));
  const named = fields.filter(isNamed);
  const first = named.find(isChanged) ?? named[0];
  if (!first) return;
  first.closest("details")?.setAttribute("open", "");
  control(first).focus();
  first.scrollIntoView({ block: "center" });
}

/** "`game.minutes` cannot be…" becomes "“Minutes” cannot be…". */
export function inPlainWords(message, labels) {
  return message.replace(/`?\b(\w+(?:\.\w+)+|webhooks(?=`))`?/g, (whole, name) => (labels[name] ? `“${labels[name]}”` : whole));
}

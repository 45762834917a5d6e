// The opening check's results, on its own page and on the console.
import { element } from "../dom.js";
import { LANGUAGE, tr } from "../language.js";

export const LEFT_OPEN = tr("The opening check opened the lock. Shut the compartment, and give it a pull.");

export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

export function resultRow({ title, status, problem, cure }, ...more) {
  const verdict = { ok: "ok", skipped: "not checked" }[status] ?? problem;
  const words = element("span", {}, `${title}: ${verdict}`, cure ? element("small", {}, cure) : "");
  return element("li", { className: status }, words, ...more);
}

/** When a check last passed, and whatever was not ok in the latest. */
export function lastCheck({ results, checked, passed }) {
  if (!checked) return [element("p", { className: "muted" }, tr("It has never been run."))];
  const having = (status) => results.filter((result) => result.status === status);
  const rows = having("failed").map((result) => resultRow(result));
  const unchecked = having("skipped").map(({ title }) => title);
  if (unchecked.length) rows.push(resultRow({ title: unchecked.join(", "), status: "skipped" }));
  const lastPassed = element("p", {}, passed ? tr("Last passed {date}.", { date: when(passed) }) : tr("It has never passed."));
  if (!rows.length) return [lastPassed];
  const latest = element("p", {}, tr("The latest check, {date}:", { date: when(checked) }));
  return [lastPassed, latest, element("ul", { className: "results", lang: "en" }, ...rows)];
}

function when(date) {
  return new Date(date).toLocaleString(LANGUAGE === "en" ? undefined : LANGUAGE, { dateStyle: "medium", timeStyle: "short" });
}

// The opening check's results, on its own page and on the console.
import { element } from "../dom.js";

export const LEFT_OPEN = "The opening check opened the lock. Shut the compartment, and give it a pull.";

export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

export function resultRow({ title, status, problem, cure }, ...more) {
  const verdict = { ok: "ok", skipped: "not checked" }[status] ?? problem;
  const words = element("span", {}, `${title}: ${verdict}`, cure ? element("small", {}, cure) : "");
  return element("li", { className: status }, words, ...more);
}

/** When a check last passed, and whatever was not ok in the latest. */
export function lastCheck({ results, checked, passed }) {
  if (!checked) return [element("p", { className: "muted" }, "It has never been run.")];
  const having = (status) => results.filter((result) => result.status === status);
  const rows = having("failed").map((result) => resultRow(result));
  const unchecked = having("skipped").map(({ title }) => title);
  if (unchecked.length) rows.push(resultRow({ title: unchecked.join(", "), status: "skipped" }));
  const lastPassed = element("p", {}, passed ? `Last passed ${when(passed)}.` : "It has never passed.");
  if (!rows.length) return [lastPassed];
  return [lastPassed, element("p", {}, `The latest check, ${when(checked)}:`), element("ul", { className: "results" }, ...rows)];
}

function when(date) {
  return new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

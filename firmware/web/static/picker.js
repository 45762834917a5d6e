// Choosing a game's level, puzzles and minutes, for the simulator's New game and the console's Reset.

import { get } from "./api.js";
import { confirmFirst, element, setText } from "./dom.js";
import { capitalized, tr, word } from "./language.js";

const ABOUT = {
  starter: tr("One card, and no sums"),
  family: tr("One card, with a twist"),
  easy: tr("The full manual, gently"),
  normal: tr("The full manual"),
  hard: tr("Strikes speed up the clock"),
};
const MINUTES = [0, 2, 3, 5, 8, 10, 12, 15, 20, 25, 30, 45, 60, 90];

/** A level, or a puzzle, whose name is the same in every language. */
export const titled = (name) => capitalized(word("Difficulty", name));
export const kindName = (level, puzzles) => `${titled(level)} · ${puzzles.length === 1 ? titled(puzzles[0]) : tr("Both puzzles")}`;
const unique = (values) => [...new Set(values)];

/** As `confirmFirst`, with `extra` between the question and its buttons. */
export function confirmWith(extra, question, action) {
  const answer = confirmFirst(question, action);
  const dialog = document.querySelector("dialog.question[open]:last-of-type");
  dialog.classList.add("choosing");
  dialog.lastChild.before(extra);
  return answer;
}

/**
 * `from` is the game that it begins at: "settings" or "playing".
 * Resolves to its `fields`, and `chosen()`, which gives a reset's arguments.
 */
export async function makePicker(from) {
  const { kinds, printed, settings, [from]: first } = await get("/api/choices");
  const levels = choice(tr("Level"), "difficulty", unique(kinds.map((kind) => kind.difficulty)), first.difficulty, (level) => [
    element("b", {}, titled(level)),
    element("span", { className: "about" }, ABOUT[level]),
  ]);
  const puzzles = choice(tr("Puzzles"), "puzzles", unique(kinds.map((kind) => String(kind.puzzles))), String(first.puzzles), (names) => [
    // Translators: both puzzles.
    element("b", {}, names.includes(",") ? tr("Both") : titled(names)),
  ]);
  const clock = element("select", {}, ...unique([...MINUTES, first.minutes]).sort((a, b) => a - b).map(clockOption));
  clock.value = first.minutes;
  const verdict = element("p", { className: "verdict", role: "status" });
  // Translators: the time limit.
  const fields = element("div", { className: "picker" }, levels, puzzles, element("label", { className: "minutes" }, tr("Clock"), clock), verdict);

  const picked = (group) => group.querySelector(":checked").value;
  const chosen = () => ({ difficulty: picked(levels), puzzles: picked(puzzles).split(","), minutes: Number(clock.value) });
  const estimate = (changes) => {
    const game = { ...chosen(), ...changes };
    return kinds.find((kind) => kind.difficulty === game.difficulty && String(kind.puzzles) === String(game.puzzles)).estimate;
  };
  const showEstimates = () => {
    for (const { name, value, parentElement } of fields.querySelectorAll("input")) {
      // Translators: {range} is such as 3–5.
      setText(parentElement.lastChild, tr("about {range} min", { range: estimate({ [name]: value }).join("–") }));
    }
    const [least, most] = estimate();
    const { minutes, difficulty } = chosen();
    const notes = [
      tr("Estimated playing time: {least} to {most} minutes.", { least, most }),
      minutes && minutes < most && (minutes < least ? tr("The clock may be too short.") : tr("The clock may be too short for first-timers.")),
      !minutes && difficulty === "hard" && tr("With no clock, strikes have nothing to speed up."),
      printed && difficulty !== settings.difficulty &&
        // Translators: {level} is the name of another level, such as "normal".
        tr("Clues and answers that were printed for {level} may not fit this level.", { level: word("Difficulty", settings.difficulty) }),
    ];
    setText(verdict, notes.filter(Boolean).join(" "));
  };
  fields.onchange = showEstimates;
  showEstimates();
  return { fields, chosen };
}

function choice(title, name, values, first, words) {
  const option = (value) =>
    element("label", {}, element("input", { type: "radio", name, value, checked: value === first }), ...words(value), element("small"));
  return element("fieldset", { className: `pick-${name}` }, element("legend", {}, title), ...values.map(option));
}

function clockOption(minutes) {
  return element("option", { value: minutes }, minutes ? tr("{minutes} min", { minutes }) : tr("No clock"));
}

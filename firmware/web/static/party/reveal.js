// The worked solution of the turn that has just ended.

import { element } from "../dom.js";
import { LANGUAGE, tr, trPlural, withElements, word } from "../language.js";
import { redraw, unseen } from "./pieces.js";

const CLOCKWISE = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];

const box = (className, ...children) => element("div", { className }, ...children);
const line = (className, ...children) => element("p", { className }, ...children);
const chip = (color) => element("span", { className: `chip ${color}` }, colorName(color));
const colorName = (color) => word("FlashColor", color);
const wayName = (direction) => word("Direction", direction);
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

export function showReveal(reveal) {
  redraw("reveal", reveal, ({ pointmore, alliances }) =>
    [pointmore && pointmoreSheet(pointmore), alliances && alliancesSheet(alliances)].filter(Boolean),
  );
}

export function showSteps(reveal) {
  redraw("steps", reveal?.steps, (steps) =>
    steps.flatMap(({ section, question, shown, reason }, index) => [
      ...(section === steps[index - 1]?.section ? [] : [element("h3", {}, section)]),
      line("", `${question} `, element("b", {}, shown), element("small", {}, reason)),
    ]),
  );
}

function sheet(title, aside, slip, ...work) {
  const heading = box("sheet-title", element("h2", {}, title), line("caption", aside));
  const verdict = slip ? [line("slip", element("b", {}, tr("Where it went wrong:")), " ", slip)] : [];
  return element("section", { className: "sheet" }, heading, ...work, ...verdict);
}

function pointmoreSheet({ flashes, directions, slots, entered, slip, ...compass }) {
  const answer = (compass.backward ? [...flashes].reverse() : flashes).map((color, index) =>
    box("tile", chip(color), heading(directions[index]), ...moveMade(entered[index], directions[index], wayName)),
  );
  return sheet(
    "Pointmore",
    slots ? tr("Chain the colors into slots, then find their directions from slot 5 back to slot 1.") : tr("The flashes were {colors}.", { colors: flashes.map(colorName).join(", ") }),
    slip,
    ...(slots ? [box("slots", ...slots.map(slotTile))] : compassLines(compass)),
    line("caption", tr("Each flash is answered with its color’s direction."), entered.length ? ` ${tr("The team’s own tilts are underneath.")}` : ""),
    box("answer", ...answer),
  );
}

/** Starter has no `double`: its compass is never turned. */
function compassLines({ double, backward }) {
  if (!double) return [];
  const order = backward ? tr("The tilts go backward, from the last flash.") : tr("The tilts go forward, from the first flash.");
  // Translators: {chip} is a color's name on a patch of that color. It cannot take a capital.
  const twice = withElements(tr("{chip} flashed twice, and sets the compass."), { chip: chip(double) });
  return [line("", ...twice, " ", element("b", {}, order))];
}

function slotTile({ color, position, constant, tries }, index) {
  const taken = tries.slice(0, -1).map((direction) => element("s", {}, arrow(direction), unseen(`${isTaken(direction)}; `)));
  return box(
    "tile",
    line("label", tr("Slot {slot} · flash {flash}", { slot: index + 1, flash: position })),
    line("", chip(color)),
    line("muted", tr("steering color {color}", { color: colorName(constant) })),
    line("tries", ...taken, arrow(tries.at(-1)), " ", element("span", {}, wayName(tries.at(-1)))),
  );
}

function isTaken(direction) {
  // Translators: another color has that direction already.
  return tr("{direction} is taken", { direction: wayName(direction) });
}

function heading(direction) {
  return line("heading", arrow(direction), element("b", {}, wayName(direction)));
}

function moveMade(made, right, name = String) {
  if (!made) return [];
  // Translators: the team tilted or pressed this. It follows a tick, in about 10 characters.
  const entered = tr("entered");
  return [line(made === right ? "right" : "wrong", unseen(`${tr("Entered:")} `), made === right ? `✓ ${entered}` : `✗ ${name(made)}`)];
}

function arrow(direction) {
  const made = element("i", { className: "arrow" });
  made.style.rotate = `${45 * CLOCKWISE.indexOf(direction)}deg`;
  return made;
}

function alliancesSheet({ castles, entered, slip, ...yours }) {
  const { edgework, army, own_strength: strength, strength_reason: reason } = yours;
  const own = army
    // Translators: {stats} is like “DEF 3, STR 5, SIZE 2”.
    ? withElements(tr("Your army: {stats}, so your score is {score}"), { stats: stats(army), score: element("b", {}, army.score) })
    : withElements(tr("Your strength is {strength}"), { strength: element("b", {}, strength) });
  const working = (castle) => (army ? fullWorking(castle, army.score) : shortWorking(castle, strength));
  return sheet(
    "Alliances",
    edgework?.join(" · ") ?? reason,
    slip,
    line("own-army", ...own),
    box("castles", ...castles.map((castle, index) => castleTile(castle, working(castle), entered[index]))),
  );
}

/** `pressed` is null for a castle that got no answer, and undefined once the puzzle is solved. */
function castleTile({ castle, action }, working, pressed) {
  const [color, emblem, pattern, area] = castle.split(",");
  const banner = { color: word("BannerColor", color), emblem: word("Emblem", emblem), pattern: word("Pattern", pattern), area };
  const alt = area
    // Translators: describes a picture. The color is not inflected, so “Banner: {color}, …” will do.
    ? tr("{Color} banner, emblem {emblem}, pattern {pattern}, area {area}", banner)
    : tr("{Color} banner, emblem {emblem}, pattern {pattern}", banner);
  return box(
    "tile",
    element("img", { src: `/party/banner/${encodeURIComponent(castle)}?lang=${LANGUAGE}`, alt }),
    box(
      "working",
      ...working,
      line("action", action),
      ...(pressed === null ? [line("wrong", `✗ ${tr("not answered")}`)] : moveMade(pressed?.toUpperCase(), action.toUpperCase())),
    ),
  );
}

function fullWorking({ rows, points, remainder, turncoat, army }, ownScore) {
  // Translators: the points that one row of the manual's table gives.
  const sum = rows.map((row) => unbroken(tr("{points} (row {row})", row))).join(" + ");
  const total = trPlural("{count} point", "{count} points", points);
  return [
    line("muted", rows.length ? `${sum} =\u00a0${total}` : trPlural("No row fits: {count} point", "No row fits: {count} points", points)),
    line("", relation(remainder, turncoat, army)),
    ...(army ? [line("muted", stats(army)), line("", against(ownScore, army.score))] : []),
  ];
}

function relation(remainder, turncoat, army) {
  if (turncoat) return tr("Remainder {remainder}: highest area of three allies, so enemy", { remainder });
  return army ? tr("Remainder {remainder}: enemy", { remainder }) : tr("Remainder {remainder}: ally", { remainder });
}

function against(own, theirs) {
  // Translators: two numbers, the players' strength or score and the enemy's.
  return tr("Your {own} against {theirs}", { own, theirs });
}

function shortWorking({ reason, strength }, own) {
  return [line("muted", reason), line("", strength === null ? tr("An ally") : against(own, strength))];
}

function stats({ defense, strength, size }) {
  return `DEF\u00a0${defense}, STR\u00a0${strength}, SIZE\u00a0${size}`;
}

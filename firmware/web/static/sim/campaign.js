// The list of missions with the daily puzzle, and the lesson that comes before a mission.

import { post } from "../api.js";
import { byId, confirmFirst, element, minutesAndSeconds, setText } from "../dom.js";
import { LANGUAGE, tr, trIn, trPlural } from "../language.js";
import { OWN_LANGUAGE } from "../own_language.js";
import { kindName } from "../picker.js";
import { closeSheets, deal, inPlay, isTodaysDaily } from "./games.js";

export const MEDALS = { gold: trIn("medal", "Gold"), silver: trIn("medal", "Silver"), bronze: trIn("medal", "Bronze") };
let campaign;
/** The mission whose lesson is open, and the frame that holds it. */
let lesson = null;

export const missionNamed = (id) => campaign.missions.find((mission) => mission.id === id);
export const nextMission = () => missionNamed(campaign.next);
export const heading = ({ number, title }) => (number ? tr("Mission {number}: {title}", { number, title }) : title);
const hasGame = (mission) => mission.gold_seconds !== null;

export function show(latest) {
  campaign = latest;
  const { missions, daily } = campaign;
  setText(byId("tally"), tally(missions));
  byId("mission-list").replaceChildren(...missions.map(missionRow));
  byId("daily").replaceChildren(entry(daily, "☀︎", dailyFacts(daily), playDaily));
}

function tally(missions) {
  const golds = missions.filter((each) => each.medal === "gold").length;
  const values = { done: missions.filter((each) => each.done).length, all: missions.length };
  if (!golds) return campaign.next ? tr("{done} of {all} missions done.", values) : tr("Every mission is done. The tiltyard is yours.");
  // Translators: {count} is the number of gold medals.
  if (campaign.next) return trPlural("{done} of {all} missions done, with {count} gold.", "{done} of {all} missions done, with {count} gold.", golds, values);
  // Translators: a tiltyard is a jousting ground. {count} is the number of gold medals.
  return trPlural("Every mission is done. The tiltyard is yours, with {count} gold.", "Every mission is done. The tiltyard is yours, with {count} gold.", golds);
}

/** Dealing it again in mid-game would use up the day's only try. */
function playDaily() {
  if (isTodaysDaily() && inPlay()) closeSheets();
  else deal("daily");
}

/** A mission begins with its lesson, until that has been done once. */
export function begin(mission) {
  if (mission.lesson.length && !(mission.practiced && hasGame(mission))) openLesson(mission);
  else deal("mission", { id: mission.id });
}

function missionRow(mission) {
  const asLesson = mission.done ? tr("Lesson done") : tr("Lesson");
  const facts = hasGame(mission) ? record(mission) || kindName(mission.level, mission.puzzles) : asLesson;
  const row = element("li", {}, entry(mission, mission.number, facts, () => begin(mission)));
  if (mission.id === campaign.next) row.firstChild.setAttribute("aria-current", "step");
  if (mission.practiced && hasGame(mission)) {
    const label = tr("Lesson for {title}", { title: mission.title });
    row.append(element("button", { className: "quiet", ariaLabel: label, onclick: () => openLesson(mission) }, tr("Lesson")));
  }
  return row;
}

function entry(mission, mark, facts, onclick) {
  const medal = mission.medal ?? (mission.done ? "done" : "");
  return element(
    "button",
    { className: "mission", onclick },
    element("span", { className: `medal ${medal}` }, mark),
    element("b", {}, mission.title),
    element("span", { className: "idea" }, mission.idea),
    element("small", {}, facts),
  );
}

function record({ medal, best_seconds: seconds }) {
  if (!medal || seconds === null) return MEDALS[medal];
  // Translators: the medal won, and the best time, such as 1:05.
  return tr("{medal} · best {time}", { medal: MEDALS[medal], time: minutesAndSeconds(seconds) });
}

function dailyFacts(daily) {
  const day = new Date(`${daily.date}T12:00`).toLocaleDateString(LANGUAGE, { month: "long", day: "numeric" });
  // Translators: won on so many days in a row.
  const streak = daily.streak > 1 && trPlural("{count} day running", "{count} days running", daily.streak);
  // Translators: today's puzzle has been begun, and not won.
  return [day, record(daily) || (daily.tried && tr("Started")), streak].filter(Boolean).join(" · ");
}

async function openLesson(mission) {
  if (inPlay() && !(await confirmFirst(tr("The game on the box runs on during a lesson."), tr("Open the lesson")))) return;
  const query = new URLSearchParams({ puzzles: mission.puzzles, difficulty: mission.level, parts: mission.lesson, embed: 1 });
  closeSheets();
  lesson?.frame.remove();
  lesson = { mission, frame: element("iframe", { src: `/practice?${query}${OWN_LANGUAGE}`, title: tr("The lesson") }) };
  // Keys that are typed in the frame never reach the dialog.
  lesson.frame.onload = ({ target }) => target.contentWindow.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheets());
  byId("practice").firstElementChild.after(lesson.frame);
  setText(byId("practice-title"), heading(mission));
  showLesson(mission.idea, false);
  byId("practice").showModal();
}

function showLesson(news, finished) {
  const button = byId("after-practice");
  setText(byId("practice-news"), news);
  const toTheBox = finished ? tr("Now to the box") : tr("Skip to the box");
  setText(button, hasGame(lesson.mission) ? toTheBox : tr("Next mission"));
  button.hidden = !finished && !hasGame(lesson.mission);
  button.classList.toggle("primary", finished);
}

addEventListener("message", async ({ source, origin, data }) => {
  if (origin !== location.origin || source !== lesson?.frame.contentWindow || !data?.practiced) return;
  const { steps, missed } = data.practiced;
  const praise = tr("Lesson done, with {right} of {steps} right the first time.", { right: steps - missed, steps });
  const trouble = (error) => `${tr("The lesson is done, but that was not saved.")} ${error.message}`;
  showLesson(await post("/api/sim/practiced", { id: lesson.mission.id }).then(() => praise, trouble), true);
});

byId("after-practice").onclick = () => {
  const { mission } = lesson;
  if (hasGame(mission)) deal("mission", { id: mission.id });
  else begin(campaign.missions[mission.number]);
};
byId("open-missions").onclick = () => {
  byId("missions").showModal();
  byId("missions").querySelector("[aria-current]")?.focus();
};

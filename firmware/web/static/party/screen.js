// The big screen.

import { keepAwake } from "../awake.js";
import { byId, setText } from "../dom.js";
import { allOf, capitalized, tr } from "../language.js";
import { headline, isPaused, roundLine, teamName, teamsNamed } from "./headlines.js";
import { showRows } from "./keyed.js";
import { boxIsShut, lanesOf, makeLane } from "./lanes.js";
import { followParty, isolated, showGauges, showInvitation, showParts, showScores } from "./pieces.js";
import { showPodium } from "./podium.js";
import { showReveal } from "./reveal.js";
import { fastestFirst, pickReveal } from "./solutions.js";

const SMALLEST_PERCENT = 60;
const SOLUTION_MS = 15000;
let solution = null;
let solutionTimer = null;

keepAwake();
const refresh = followParty("/api/guest/party/screen", (feed) => {
  const { state: { party }, seconds_left: secondsLeft, invitation, progress } = feed;
  const stage = party?.stage ?? "none";
  const lanes = lanesOf(party, progress);
  const race = Boolean(party?.plan.race);
  document.body.dataset.stage = stage === "dealing" ? "ready" : stage;
  document.body.classList.toggle("race", race);
  const [kicker, headline, subline] = herald(party, lanes);
  setText(byId("kicker"), kicker);
  setText(byId("headline"), headline);
  byId("headline").style.setProperty("--letters", Math.max(...headline.split("\n").map(({ length }) => length)));
  setText(byId("subline"), subline);
  setText(byId("round"), party?.turn ? `${roundLine(party)} · ${allOf(party.plan.puzzles.map(capitalized))}` : "");
  byId("standings").hidden = !party;
  document.body.style.setProperty("--teams", party?.teams.length ?? 1);
  byId("fuse").style.setProperty("--left", party ? Math.min(1, secondsLeft / (party.plan.minutes * 60)) : 0);
  showGauges(feed, race ? null : party?.turn);
  showRows(byId("lanes"), race && stage !== "reveal" ? lanes : [], makeLane);
  showScores(party);
  showParts(race ? null : party?.turn);
  showSolution(party);
  showInvitation(invitation, party);
  showPodium(party);
  shrinkToFit();
});
addEventListener("resize", shrinkToFit);

/** Nobody can scroll a TV, so long names and long explanations make everything a little smaller. */
function shrinkToFit() {
  const overflows = (part) => part.scrollHeight > part.clientHeight + 1;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 3) {
    document.documentElement.style.setProperty("--fit", percent / 100);
    if (![byId("arena"), byId("standings")].some(overflows)) return;
  }
}

/** Each team's in turn, until somebody at the screen chooses one. */
function showSolution(party) {
  const choose = (team) => {
    solution = team;
    refresh();
  };
  const reveal = pickReveal(party, solution, (team) => {
    clearTimeout(solutionTimer);
    choose(team);
  });
  showReveal(reveal);
  if (!reveal) {
    clearTimeout(solutionTimer);
    solution = solutionTimer = null;
    return;
  }
  const reveals = fastestFirst(party);
  const following = reveals[(reveals.indexOf(reveal) + 1) % reveals.length];
  solutionTimer ??= setTimeout(() => {
    solutionTimer = null;
    choose(party.teams[following.team].id);
  }, SOLUTION_MS);
}

function beforeTheRace(shut) {
  if (!shut.length) return tr("Every box is ready. The host starts the race.");
  return shut.some(({ turn }) => turn.holder) ? tr("Holders, tap “Open the box” on your phones.") : tr("Join your team on your phone.");
}

function comingUp(party) {
  if (!party.coming.length) return tr("Next: the podium");
  return party.plan.race ? tr("Next: race {number}", { number: party.round + 1 }) : tr("Next: {team}", { team: teamsNamed(party, party.coming) });
}

function herald(party, lanes) {
  // Translators: a tiltyard is a jousting ground, and the game's name.
  if (!party) return [tr("Welcome to the tiltyard"), `${tr("One holds the box.")}\n${tr("The rest hold the manual.")}`, tr("The host is setting up the teams.")];
  if (!party.turn) return [tr("The tournament is over"), headline(party), ""];
  if (party.stage === "reveal") return ["", headline(party), comingUp(party)];
  const waiting = ["dealing", "ready"].includes(party.stage);
  if (party.plan.race || party.stage === "countdown") {
    return ["", headline(party), waiting ? beforeTheRace(lanes.filter(boxIsShut)) : ""];
  }
  const team = teamName(party, party.turn.team);
  const holder = party.turn.holder && tr("{name} holds the box.", { name: isolated(party.turn.holder) });
  if (waiting && party.turn.on_phone && !holder) return [tr("Next up"), team, tr("Join this team. One of your phones will be the box.")];
  // Translators: “it” is the box.
  const todo = lanes.some(boxIsShut) ? tr("Open it on your phone.") : tr("Press SELECT to begin.");
  if (waiting) return [tr("Next up"), team, `${holder || tr("Choose who holds the box.")} ${todo}`];
  const solved = party.turn.solved.map((puzzle) => ` ✓ ${tr("{puzzle} solved", { puzzle: capitalized(puzzle) })}`).join("");
  return [isPaused(party) ? tr("Paused") : tr("Now playing"), team, holder + solved];
}

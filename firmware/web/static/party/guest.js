// A guest's phone: it shows whatever this guest needs now.

import { keepAwake } from "../awake.js";
import { byId, element, setText } from "../dom.js";
import { tr } from "../language.js";
import { OWN_LANGUAGE } from "../own_language.js";
import { isPlaying, ownParts, ownTurn, showDuty } from "./duty.js";
import { headline } from "./headlines.js";
import { showJoining } from "./joining.js";
import { followParty, showGauges, showParts, showScores } from "./pieces.js";
import { showReveal, showSteps } from "./reveal.js";
import { pickReveal } from "./solutions.js";

const PLACE = "tiltyard-party-tab";
const tabs = [...byId("tabs").children];
const openTab = () => tabs.find((tab) => tab.ariaPressed === "true");
let situation = null;
let addresses = {};
let partyId = "";
let solution = null;

// A reader may not touch the page for minutes, and a phone that sleeps loses its parts.
keepAwake();
for (const tab of tabs) tab.onclick = () => open(tab.value);
addEventListener("languagechosen", () => sessionStorage.setItem(PLACE, JSON.stringify([situation, openTab()?.value])));

const refresh = followParty("/api/guest/party/live", (feed) => {
  const { party, you } = feed.state;
  const team = party?.teams[you?.team]?.id;
  const turn = party?.plan.race ? ownTurn(party, you) : party?.turn;
  setText(byId("headline"), party ? headline(party, turn) : tr("The party has not begun"));
  showDuty(party, you);
  showGauges(feed, turn);
  showScores(party);
  showParts(ownTurn(party, you));
  showSolution(party, team);
  showJoining(party, you);
  byId("shares").hidden = !isPlaying(party, you) || byId("parts").children.length < 2;
  setText(tabs.find((tab) => tab.value === "manual"), party?.has_cards ? tr("Cards") : tr("Manual"));
  partyId = party?.id ?? "";
  addresses = {
    manual: manualAddress(party, you),
    holder: `/manual/holder?${gameQuery(party)}`,
    practice: `/practice?${gameQuery(party)}`,
  };
  offer(panelsFor(party, you), [partyId, team, you?.role]);
});

function showSolution(party, ownTeam) {
  const choose = (team) => {
    solution = team;
    refresh();
  };
  const reveal = pickReveal(party, solution, choose, ownTeam);
  if (!reveal) solution = null;
  showReveal(reveal);
  showSteps(reveal);
}

/** The first is the one that opens. */
function panelsFor(party, you) {
  if (!party) return ["manual", "practice"];
  const manual = you || !party.has_own_house ? ["manual"] : [];
  if (!party.turn) return ["standings", ...manual, "practice", "join"];
  const always = ["standings", "join"];
  if (!you) return ["join", ...(party.reveal ? ["solution"] : []), ...manual, "practice", "standings"];
  if (party.reveal) return ["solution", "manual", "practice", ...always];
  if (isPlaying(party, you)) return [you.role === "holder" ? "holder" : "manual", ...always];
  return ownTurn(party, you)?.result ? [...always, "manual", "practice"] : ["practice", "manual", ...always];
}

function manualAddress(party, you) {
  if (!party) return "/manual?embed=1";
  if (you?.role === "holder" && isPlaying(party, you)) return null;
  // Those who wait keep their practice notes from one team's turn to the next.
  const turn = ownTurn(party, you) ? `&turn=${party.call}` : "";
  const parts = ownParts(party, you).map(({ id }) => id);
  const share = `${parts.length ? `parts=${parts}&` : ""}difficulty=${party.level}`;
  if (party.has_cards && you) return `/party/cards?${share}&embed=1${turn}`;
  return parts.length ? `/manual?${share}&embed=1${turn}` : `/manual?${gameQuery(party)}${turn}`;
}

function gameQuery(party) {
  return `${party ? `puzzles=${party.plan.puzzles}&difficulty=${party.level}&` : ""}embed=1`;
}

/** The guest's own choice of tab stands until their situation changes. */
function offer(panels, place) {
  const focused = document.activeElement;
  for (const tab of tabs) tab.hidden = !panels.includes(tab.value);
  const now = JSON.stringify([panels, place]);
  const [then, chosen] = situation ? [situation, openTab().value] : placeBeforeSwitch();
  open(now === then ? chosen : panels[0]);
  situation = now;
  if (focused.closest("[hidden]")) openTab().focus();
}

/** A change of language loads the page again. */
function placeBeforeSwitch() {
  try {
    const place = JSON.parse(sessionStorage.getItem(PLACE));
    sessionStorage.removeItem(PLACE);
    return place ?? [];
  } catch {
    return []; // A phone that blocks cookies has no storage either.
  }
}

function open(panel) {
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.value === panel);
    byId(tab.value).hidden = tab.value !== panel;
  }
  for (const [id, address] of Object.entries(addresses)) frame(byId(id), address && address + OWN_LANGUAGE);
}

/** A frame loads when first seen, and again only for a new address or party, so notes and scrolling stay. */
function frame(panel, address) {
  const old = panel.querySelector("iframe");
  if (old?.getAttribute("src") === address && old.dataset.party === partyId) return;
  old?.remove();
  if (address && !panel.hidden) {
    const fresh = element("iframe", { src: address, title: panel.ariaLabel });
    fresh.dataset.party = partyId;
    panel.append(fresh);
  }
}

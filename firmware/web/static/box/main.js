// A phone as the box. The controls, lights and sound are the simulator's; here they meet the phone's feed and sensors.

import { follow, get } from "../api.js";
import { keepAwake } from "../awake.js";
import { byId, setText, toast } from "../dom.js";
import { tr } from "../language.js";
import { showOutputs } from "../sim/box.js";
import { showWired } from "../sim/buttons.js";
import { focusBox } from "../sim/holding.js";
import { pageId, sendBy } from "../sim/line.js";
import { play, preload, setEdition, setSpeaker } from "../sim/sound.js";
import { ignoreDoubleTaps } from "../taps.js";
import { startMotion, stopMotion } from "./motion.js";
import { showRace } from "./race.js";
import { blankScreen, showPatch } from "./screen.js";
import { leanToward, setTouch } from "./touch.js";
import { pinToGlass } from "./turning.js";
import { addPress, breakStream, setUplink, token } from "./uplink.js";
import { vibrate } from "./vibration.js";

const SWITCHING = "tiltyard.switching";
const all = (selector) => [...document.querySelectorAll(selector)];
const DARK = { monitor: [0, 0, 0], hinges: Object.fromEntries(all("[data-hinge]").map((hinge) => [hinge.dataset.hinge, [0, 0, 0]])) };

/** As the feed has them. */
let box = null;
let why = token ? null : "unknown";
let byTouch = new URLSearchParams(location.search).has("touch");
/** The note that stands between the player and the box, if any. */
let obstacle = byTouch || isSecureContext ? "welcome" : "no-https";
const canDrawBox = CSS.supports("width", "1cqw");
let noteShown = null;

function show() {
  // A party's turn that is over leaves nothing to take, and a result to see.
  const inTheWay = box?.team && box.over ? null : obstacle;
  const open = Boolean(box) && canDrawBox && !inTheWay;
  const listening = open && box.listening;
  setUplink({ open: open && !obstacle, listening });
  pinToGlass(listening && !byTouch);
  byId("glass").inert = !open;
  showNote(canDrawBox ? (box ? inTheWay : why) : "too-old");
  const looks = { touch: byTouch, listening, party: box?.team, over: box?.over };
  for (const [name, on] of Object.entries(looks)) document.body.classList.toggle(name, Boolean(on));
  for (const radio of all("[name=tilt-by]")) radio.checked = (radio.dataset.tiltBy === "touch") === byTouch;
  showRace(box ?? {});
  if (box) {
    showWired(box);
    for (const label of all("[data-owner]")) setText(label, [box.team, box.holder].filter(Boolean).join(" · "));
  } else {
    blankScreen();
    showOutputs(DARK);
    setSpeaker({ looping: null, volume: 1 });
  }
}

function showNote(name) {
  if (name === noteShown) return;
  noteShown = name;
  byId("options").close();
  byId("notes").hidden = !name;
  for (const note of all("[data-note]")) note.hidden = note.dataset.note !== name;
  if (name) byId(`${name}-title`).focus();
  else focusBox();
}

/** The choice goes into the address and the history, so that a reload goes straight back to the box. */
function tiltBy(touch) {
  byTouch = touch;
  history.replaceState({ taken: true }, "", `/box${touch ? "?touch" : ""}#${token}`);
  setTouch(touch); // First, since it may add a last sample of its own.
  breakStream();
  if (touch) {
    stopMotion();
    noteMotion("working");
  } else {
    startMotion(noteMotion);
  }
}

function noteMotion(finding) {
  if (finding === noteShown) toast(tr("Still no motion."));
  if (finding === "working") {
    obstacle = null;
    fillScreen();
  } else {
    obstacle = finding === "needs-tap" ? "welcome" : finding;
  }
  show();
}

/** No sooner, since the cure for blocked motion is in the address bar. It works only just after a tap. */
function fillScreen() {
  if (matchMedia("(pointer: coarse)").matches) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** At the first tap of any kind, since a reload skips the welcome. */
function readySound() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // Or the silent switch would mute the box.
  get("/api/guest/box/sounds").then(({ sounds }) => preload(sounds), () => {});
}

function hear(news) {
  if (news.screen) showPatch(news.screen);
  if (news.lights) showOutputs(news.lights);
  if ("loop" in news || news.sounds) setEdition(news.sounds_edition);
  if ("loop" in news) setSpeaker({ looping: news.loop, volume: 1 });
  if (news.sounds) {
    play(news.sounds);
    vibrate(news.sounds);
  }
  if ("box" in news || "why" in news) {
    ({ box = box, why = why } = news);
    show();
  }
}

/** A turn's last press brings a link under the finger, which would click it on lifting. */
function keepPressesOffLinks() {
  let pressing = false;
  addEventListener("pointerdown", ({ target }) => (pressing = Boolean(target.closest("[data-button]"))), { capture: true });
  document.addEventListener("click", (event) => {
    if (pressing && event.detail && event.target.closest("a")) event.preventDefault();
    pressing = false;
  });
}

sendBy(async (route, body) => {
  if (route !== "button") return leanToward(body);
  addPress(body.name, body.down);
  if (body.down && !noteShown) vibrate(["press"]);
});

byId("take").addEventListener("click", () => tiltBy(byTouch));
for (const choice of all("[data-tilt-by]")) choice.addEventListener("click", () => tiltBy(choice.dataset.tiltBy === "touch"));
byId("take-back").addEventListener("click", () => location.reload());
byId("plate").addEventListener("click", () => byId("options").showModal());
byId("options").addEventListener("close", () => noteShown || focusBox());
byId("glass").addEventListener("contextmenu", (event) => event.preventDefault());
byId("to-https")?.setAttribute("href", `/box/start#${token}`);
addEventListener("click", readySound, { once: true });
addEventListener("hashchange", () => location.reload());
// Unlike a reload, a change of language drops the history's state.
addEventListener("languagechosen", () => history.state?.taken && sessionStorage.setItem(SWITCHING, token));

setText(byId("offline"), tr("Lost touch with the game. Check the Wi-Fi. Trying again…"));
ignoreDoubleTaps();
keepPressesOffLinks();
keepAwake();
showWired({ buttons: ["select", "pass"] });
setTouch(false);
if (history.state?.taken || sessionStorage.getItem(SWITCHING) === token) {
  sessionStorage.removeItem(SWITCHING);
  obstacle = null;
  tiltBy(byTouch);
}
show();
if (token) follow(`/api/guest/box/live?${new URLSearchParams({ token, page: pageId })}`, hear);

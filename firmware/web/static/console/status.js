// The clock, the ready check and the health of each part.
import { byId, element, minutesAndSeconds, setText } from "../dom.js";
import { capitalized, tr, trIn } from "../language.js";

const PHASES = {
  ready: trIn("the game’s state", "Ready"),
  running: trIn("the game’s state", "Running"),
  paused: trIn("the game’s state", "Paused"),
  won: trIn("the game’s state", "Won"),
  lost: trIn("the game’s state", "Lost"),
};
const PARTS = {
  imu: trIn("part of the box", "Tilt sensor"),
  screen: trIn("part of the box", "Screen"),
  lights: trIn("part of the box", "Lights"),
  sound: trIn("part of the box", "Sound"),
  buttons: trIn("part of the box", "Buttons"),
  lock: trIn("part of the box", "Lock"),
  power: trIn("part of the box", "Power"),
  store: trIn("part of the box", "Saving"),
  dealer: trIn("part of the box", "Dealing"),
  settings: trIn("part of the box", "Settings"),
  restore: trIn("part of the box", "Restore"),
  webhooks: trIn("part of the box", "Webhooks"),
  mqtt: "MQTT",
};
const CHECK_BY = {
  // Translators: {part} is a part of the box, such as “Screen”. A person must look, listen or feel.
  eye: (part) => tr("{part}: check by eye", { part }),
  ear: (part) => tr("{part}: check by ear", { part }),
  hand: (part) => tr("{part}: check by hand", { part }),
};
// The box knows what it told the lock, and cannot feel the compartment.
const LOCK = {
  // Translators: the small print follows the lock's state, as in “Locked · if the compartment is shut”.
  locked: [trIn("the lock", "Locked"), tr("if the compartment is shut")],
  released: [trIn("the lock", "Released"), tr("it may be open")],
  unknown: [tr("Lock failed"), tr("check it by hand")],
  unheard: [tr("Lock not known"), tr("until the box answers")],
};

addEventListener("losttouch", () => {
  setText(byId("clock"), "–:––");
  setText(byId("phase"), tr("Lost touch"));
  if (byId("lock-word")) showLock("unheard");
});

export function showStatus(state) {
  const clock = minutesAndSeconds(state.seconds_left ?? Math.floor(state.seconds_played));
  const phase = state.enabled ? PHASES[state.phase] : trIn("the game’s state", "Disabled");
  setText(byId("clock"), clock);
  setText(byId("phase"), state.team ? `${phase}: ${state.team}` : phase);
  setText(byId("strikes"), details(state).filter(Boolean).join(" · "));
  document.title = `${clock} ${phase} · Tiltyard`;
  if (state.lock) showLock(state.lock);

  const problems = Object.values(state.problems);
  setText(byId("alarm"), problems.length ? tr("Needs attention: {problems}.", { problems: problems.join("; ") }) : "");
  byId("ready-check").hidden = state.phase !== "ready";
  byId("opening-check").hidden = ["running", "paused"].includes(state.phase);
  showChecks("ready-checks", state.ready_check.map(({ name, problems, by }) => [name, capitalized(problems.join("; ")), "", by]));
  showChecks(
    "parts",
    Object.entries(state.cures).map(([part, cure]) => [
      PARTS[part] ?? capitalized(part),
      capitalized(state.problems[part] ?? ""),
      cure,
      state.checked_by[part],
      part === "settings",
    ]),
  );
}

function showLock(lock) {
  const [word, caveat] = LOCK[lock];
  byId("lock").dataset.lock = lock;
  setText(byId("lock-word"), word);
  setText(byId("lock-caveat"), `· ${caveat}`);
}

function details({ strikes, strike_limit, seconds_left, speed }) {
  return [
    strike_limit ? tr("Strikes: {strikes} of {limit}", { strikes, limit: strike_limit }) : tr("Strikes: {strikes}", { strikes }),
    seconds_left === null && tr("no time limit"),
    speed > 1 && tr("clock ×{speed}", { speed }),
  ];
}

function showChecks(id, checks) {
  const list = byId(id);
  // Rebuilding an unchanged list would undo a selection while someone copies a cure.
  if (list.shown === JSON.stringify(checks)) return;
  list.shown = JSON.stringify(checks);
  list.replaceChildren(
    ...checks.map(([name, problem, cure, by, linked]) =>
      problem
        ? element("li", { className: "bad" }, problem, element("small", { lang: "en" }, cure), linked ? element("a", { href: "/console/settings" }, tr("Open Settings")) : "")
        : element("li", { className: by ? "unchecked" : "" }, by ? CHECK_BY[by](name) : name),
    ),
  );
}

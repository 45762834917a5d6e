// The clock, the ready check and the health of each part.
import { byId, element, minutesAndSeconds, setText } from "../dom.js";

const PHASES = { ready: "Ready", running: "Running", paused: "Paused", won: "Won", lost: "Lost" };
const PARTS = { imu: "Tilt sensor", store: "Saving", mqtt: "MQTT", dealer: "Dealing" };
// The box knows what it told the lock, and cannot feel the compartment.
const LOCK = {
  locked: ["Locked", "if the compartment is shut"],
  released: ["Released", "it may be open"],
  unknown: ["Lock failed", "check it by hand"],
  unheard: ["Lock not known", "until the box answers"],
};

addEventListener("losttouch", () => {
  setText(byId("clock"), "–:––");
  setText(byId("phase"), "Lost touch");
  if (byId("lock-word")) showLock("unheard");
});

export function showStatus(state) {
  const clock = minutesAndSeconds(state.seconds_left ?? Math.floor(state.seconds_played));
  const phase = state.enabled ? PHASES[state.phase] : "Disabled";
  setText(byId("clock"), clock);
  setText(byId("phase"), state.team ? `${phase}: ${state.team}` : phase);
  setText(byId("strikes"), details(state).filter(Boolean).join(" · "));
  document.title = `${clock} ${phase} · Tiltyard`;
  if (state.lock) showLock(state.lock);

  const problems = Object.values(state.health).filter((health) => health !== "ok");
  setText(byId("alarm"), problems.length ? `Needs attention: ${problems.join("; ")}.` : "");
  byId("ready-check").hidden = state.phase !== "ready";
  byId("opening-check").hidden = ["running", "paused"].includes(state.phase);
  showChecks("ready-checks", state.ready_check.map(({ name, problems, by }) => [name, capitalized(problems.join("; ")), "", by]));
  showChecks(
    "parts",
    Object.entries(state.cures).map(([part, cure]) => [
      PARTS[part] ?? capitalized(part),
      state.health[part] === "ok" ? "" : capitalized(state.health[part]),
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

function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function details({ strikes, strike_limit, seconds_left, speed }) {
  return [
    `Strikes: ${strikes}${strike_limit ? ` of ${strike_limit}` : ""}`,
    seconds_left === null && "no time limit",
    speed > 1 && `clock ×${speed}`,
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
        ? element("li", { className: "bad" }, problem, element("small", {}, cure), linked ? element("a", { href: "/console/settings" }, "Open Settings") : "")
        : element("li", { className: by ? "unchecked" : "" }, by ? `${name}: check by ${by}` : name),
    ),
  );
}

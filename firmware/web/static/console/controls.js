// The command buttons: what they send. The box says which of them it would obey.
import { command, post } from "../api.js";
import { showBoxLanguage } from "../box_language.js";
import { byId, closeDialogs, confirmFirst, element, minutesAndSeconds, reword, setText, toast } from "../dom.js";
import { tr } from "../language.js";
import { confirmWith, kindName, makePicker } from "../picker.js";

const buttons = document.querySelectorAll("[data-command]");
let latest;
let askingAboutMinute = false;
let sendingHint = false;

export function showControls(state) {
  if (latest?.phase === "ready" && state.phase !== "ready") closeDialogs(tr("The game has started, so nothing was done."));
  latest = state;
  showBoxLanguage(state.language);
  setText(byId("game-kind"), kindName(state.difficulty, state.puzzles));
  if (askingAboutMinute) reword(minuteQuestion());
  setText(byId("next-hint"), state.next_hint ? tr("Next: “{hint}”", { hint: state.next_hint }) : tr("Ready-made hints begin with the game."));
  setText(byId("hint-showing"), tr("On the box now: {hint}", { hint: state.hint_showing }));
  byId("hint-showing").hidden = !state.hint_showing;
}

export function showAllowed(allowed) {
  for (const button of buttons) {
    const { command: name, puzzle } = button.dataset;
    const off = !allowed.includes(puzzle ? `${name} ${puzzle}` : name);
    if (button.classList.contains("primary")) button.hidden = off;
    else button.disabled = off;
  }
}

export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(error.message);
  }
}

const lastMinute = () => latest.seconds_left <= 60;

function minuteQuestion() {
  const outcome = lastMinute() ? tr("The players lose the game at once.") : tr("That leaves {time}.", { time: minutesAndSeconds(latest.seconds_left - 60) });
  return `${tr("Take one minute off the clock?")} ${outcome}`;
}

async function takeMinuteOff() {
  if (!latest) return;
  askingAboutMinute = true;
  const confirmed = await confirmFirst(minuteQuestion(), tr("−1 min"));
  askingAboutMinute = false;
  if (confirmed) await attempt(() => post("/api/console/minute-off", { warned: lastMinute() }));
}

/** The picker stays folded away, since most resets are to the settings' own game. */
async function reset(question) {
  const other = element("details", {}, element("summary", {}, tr("Choose another game")));
  let picker = null;
  other.ontoggle = () =>
    attempt(async () => {
      picker ??= await makePicker("settings");
      other.append(picker.fields);
    });
  // The choice stands if the picker is folded away again, so its heading names it.
  other.onchange = () => {
    const { difficulty, puzzles, minutes } = picker.chosen();
    const clock = minutes ? tr("{minutes} min", { minutes }) : tr("no clock");
    // Translators: {kind} is a level and its puzzles, and {clock} is “10 min” or “no clock”.
    setText(other.firstChild, tr("Next game: {kind} · {clock}", { kind: kindName(difficulty, puzzles), clock }));
  };
  if (await confirmWith(other, question, tr("Reset"))) await attempt(() => command("reset", picker?.chosen()));
}

for (const button of buttons) {
  const { command: name, ask, puzzle, seconds } = button.dataset;
  button.onclick = async () => {
    if (name === "minute_off") return takeMinuteOff();
    if (name === "reset") return reset(ask);
    const aside = name === "solve" && latest?.phase === "ready" ? ` ${tr("A win before Start stays out of the history.")}` : "";
    if (ask && !(await confirmFirst(ask + aside, button.textContent))) return;
    await attempt(() => command(name, { puzzle, seconds: seconds && Number(seconds) }));
  };
}

byId("hint-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("hint-text").value.trim();
  if (!text) return toast(tr("Type a hint first."));
  if (sendingHint) return;
  sendingHint = true;
  await attempt(async () => {
    await command("hint", { text });
    byId("hint-text").value = "";
  });
  sendingHint = false;
};

byId("shut-down")?.addEventListener("click", async () => {
  if (!(await confirmFirst(tr("Shut the box down? It needs its power cycled to start again."), tr("Shut down")))) return;
  await attempt(async () => {
    await post("/api/console/shutdown");
    toast(tr("Shutting down. Wait 15 seconds before you cut the power."));
  });
});

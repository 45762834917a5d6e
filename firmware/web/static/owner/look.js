// The page of the room's own words, pictures and sounds.
import { post } from "../api.js";
import { byId, setText } from "../dom.js";
import "../undrawable.js";
import { attempt, onSubmit } from "./forms.js";

const TYPING_MS = 300;
const { shown, largest, tooLarge } = byId("look").dataset;
const { files, volume } = JSON.parse(shown);
const form = byId("words");
const slots = [...document.querySelectorAll("[data-slot]")];
let drawings = 0;
let typing = null;
let audio = null;
let playing = null;

/** As api.js, but for files, which may take minutes. */
async function transfer(slot, options, query = "") {
  const response = await fetch(`/api/console/look/${slot.dataset.slot}${query}`, options).catch(() => {
    throw new Error("That did not get through. Check that the box is on, and that you are on its network.");
  });
  if (response.status === 401) location.assign(`/login?next=${location.pathname}`);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

function typedWords() {
  const fields = [...form.querySelectorAll("input")];
  return Object.fromEntries(fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]));
}

/** A refusal names a field by its key, and the page by its label. */
function labeled(error) {
  const label = (key) => form.elements[key]?.labels[0].textContent ?? key;
  return new Error(error.message.replace(/`(?:look\.)?(\w+)`/g, (_, key) => `“${label(key)}”`));
}

async function drawScreens() {
  drawings += 1;
  const mine = drawings;
  const query = `?${new URLSearchParams(typedWords())}`;
  for (const image of document.querySelectorAll(".screens img")) {
    const slot = image.closest("[data-slot]");
    // Words that are refused leave the saved ones on show.
    const response = await transfer(slot, {}, query).catch((error) => {
      if (mine === drawings) setText(form.querySelector(".problem"), labeled(error).message);
      return transfer(slot).catch(() => null);
    });
    const screen = await response?.blob();
    if (!screen || mine !== drawings) return;
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(screen);
  }
}

function show(slot, state) {
  const lost = state === "missing" || state === "damaged";
  slot.dataset.state = state;
  setText(slot.querySelector("[data-whose]"), state === "yours" ? "Yours" : "Ours");
  setText(slot.querySelector(".notice"), lost ? `Your file is ${state}, so the box uses ours. Send it again.` : "");
  slot.querySelector("[data-remove]").hidden = state === "ours";
}

async function change(slot, options) {
  const now = await (await transfer(slot, options)).json();
  if (playing?.slot === slot) stopSound();
  show(slot, now.files[slot.dataset.slot]);
  if (slot.querySelector("img")) await drawScreens();
}

async function send(slot, file) {
  if (file.size > Number(largest)) throw new Error(tooLarge);
  const progress = slot.querySelector(".done");
  setText(progress, `Sending and converting ${file.name}…`);
  await change(slot, { method: "POST", body: file }).finally(() => setText(progress, ""));
  return `The box now uses ${file.name}.`;
}

function stopSound() {
  if (!playing) return;
  playing.source.stop();
  setText(playing.slot.querySelector("[data-play] span"), "Play");
  playing = null;
}

async function playOrStop(slot) {
  const wasPlaying = playing?.slot === slot;
  stopSound();
  if (wasPlaying) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // Or the silent switch would mute it.
  audio ??= new AudioContext();
  audio.resume();
  const buffer = await audio.decodeAudioData(await (await transfer(slot)).arrayBuffer());
  const source = new AudioBufferSourceNode(audio, { buffer, loop: "loops" in slot.dataset });
  stopSound(); // Another may have begun meanwhile.
  playing = { slot, source };
  source.onended = () => playing?.source === source && stopSound();
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.start();
  setText(slot.querySelector("[data-play] span"), "Stop");
  return volume ? "" : "The box’s volume is 0, under Settings.";
}

for (const slot of slots) {
  const [chooser, choose] = [slot.querySelector("input"), slot.querySelector("[data-choose]")];
  show(slot, files[slot.dataset.slot]);
  if (slot.querySelector(".notice").textContent) slot.closest("details")?.setAttribute("open", "");
  choose.onclick = () => slot.hasAttribute("aria-busy") || chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (file) await attempt(slot, () => send(slot, file));
    chooser.value = ""; // The same file can then be chosen again.
  };
  slot.querySelector("[data-remove]").onclick = () =>
    attempt(slot, async () => {
      await change(slot, { method: "DELETE" });
      choose.focus();
      return "The box uses ours again.";
    });
  slot.querySelector("[data-play]")?.addEventListener("click", () => attempt(slot, () => playOrStop(slot)));
}

form.oninput = () => {
  for (const line of form.querySelectorAll(".problem, .done")) setText(line, "");
  clearTimeout(typing);
  typing = setTimeout(drawScreens, TYPING_MS);
};

onSubmit(form, async () => {
  await post("/api/settings", { look: typedWords() }).catch((error) => {
    throw labeled(error);
  });
  return "Saved. The box shows them now.";
});

drawScreens();

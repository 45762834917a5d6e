// Plays what the fake speaker was given.

import { byId } from "../dom.js";
import { onOffline } from "./line.js";

const MUTED = "tiltyard.muted";
const soundOn = byId("sound");
const clips = new Map();
let audio = null;
let loudness = null;
let speaker = { looping: null, volume: 1 };
let loop = null;
let edition;

export function play(ids) {
  if (audio && soundOn.checked) for (const id of ids) start(id, false);
}

export function setSpeaker(latest) {
  speaker = latest;
  if (!audio) return;
  loudness.gain.value = soundOn.checked ? speaker.volume : 0;
  const wanted = soundOn.checked ? speaker.looping : null;
  if (wanted === (loop?.id ?? null)) return;
  loop?.source.then((source) => source?.stop());
  loop = wanted && { id: wanted, source: start(wanted, true) };
}

/** When the room's own sounds have changed, those that were fetched are fetched again. */
export function setEdition(latest) {
  if (latest === edition) return;
  edition = latest;
  const stale = [...clips.keys()];
  clips.clear();
  preload(stale);
}

/** One at a time, so that inputs do not queue behind them. */
export async function preload(ids) {
  for (const id of ids) if (audio && !clips.has(id)) await clips.set(id, load(id)).get(id);
}

async function start(id, looping) {
  if (!clips.has(id)) clips.set(id, load(id));
  const buffer = await clips.get(id);
  if (!buffer) return null;
  const source = new AudioBufferSourceNode(audio, { buffer, loop: looping });
  source.connect(loudness);
  source.start();
  return source;
}

async function load(id) {
  try {
    const response = await fetch(`${soundOn.dataset.clips ?? "/api/sim/sound"}/${id}`);
    return await audio.decodeAudioData(await response.arrayBuffer());
  } catch {
    clips.delete(id);
    return null;
  }
}

/** Browsers allow sound only after a click or a key. */
function wake() {
  if (!audio) {
    audio = new AudioContext();
    loudness = new GainNode(audio);
    loudness.connect(audio.destination);
    setSpeaker(speaker);
  }
  if (audio.state !== "running") audio.resume();
}

for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wake, { capture: true });
onOffline(() => setSpeaker({ ...speaker, looping: null }));
soundOn.checked = !localStorage.getItem(MUTED);
soundOn.addEventListener("change", () => {
  localStorage.setItem(MUTED, soundOn.checked ? "" : "yes");
  setSpeaker(speaker);
});

// Draws the box from what its fake chips received.

import { byId, setText } from "../dom.js";
import { tr } from "../language.js";

/** An LED at this level already looks as bright as a screen can show. */
const DAZZLING = 110;
const EYE_GAMMA = 0.45;
const stage = byId("stage");
const lock = byId("lock");
const screen = byId("screen").getContext("2d", { alpha: false });
let painting = Promise.resolve();
let newest = null;

export function showBuild(build) {
  lock.hidden = !build.lock;
}

export function showOutputs({ monitor, hinges, lock_energized: powered }) {
  light(byId("monitor"), monitor);
  for (const hinge of stage.querySelectorAll("[data-hinge]")) light(hinge, hinges[hinge.dataset.hinge]);
  lock.classList.toggle("powered", powered);
  // Translators: a small lamp's label, for this and its opposite: up to three words of 9 letters.
  setText(lock, powered ? tr("Lock power on") : tr("Lock power off"));
}

export function showLean([right, up]) {
  stage.style.setProperty("--right", right);
  stage.style.setProperty("--up", up);
}

export function showGrip(degrees) {
  stage.style.setProperty("--grip", degrees);
}

/** The canvas is a whole multiple of the panel, so its pixels stay square and sharp at any size. */
export function showScreen(png) {
  newest = png;
  painting = painting.then(async () => {
    if (png !== newest) return; // A slow computer skips pictures, so that the screen keeps up with the lights.
    const picture = await createImageBitmap(png);
    screen.imageSmoothingEnabled = false;
    screen.drawImage(picture, 0, 0, screen.canvas.width, screen.canvas.height);
    picture.close();
  }).catch(console.error);
}

function light(lamp, color) {
  const level = Math.max(...color);
  lamp.style.setProperty("--hue", color.map((part) => Math.round((255 * part) / (level || 1))).join(" "));
  lamp.style.setProperty("--glow", (Math.min(1, level / DAZZLING) ** EYE_GAMMA).toFixed(2));
}

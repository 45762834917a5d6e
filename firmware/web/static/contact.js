// Whether the page is in touch with the box, and which game it is showing.

import { byId, closeDialogs } from "./dom.js";
import { tr } from "./language.js";

const LOST_TITLE = `${tr("Lost touch")} · Tiltyard`;
const usualTitle = document.title;
let stamp = null;
let game = null;

export const inTouch = () => stamp !== null;

/** With these, the box refuses a command that comes late or finds another game. */
export const asSeen = () => ({ "Tiltyard-Stamp": stamp, ...(game && { "Tiltyard-Game": game }) });

export function noteBeat(beat) {
  if (!inTouch()) {
    byId("offline").hidden = true;
    document.title = usualTitle;
    for (const error of document.querySelectorAll("[role=alert]")) error.replaceChildren();
  }
  stamp = beat.stamp;
  noteGame(beat.game);
}

export function noteGame(latest) {
  if (!latest) return;
  if (game && game !== latest) closeDialogs(tr("The box has moved on to another game, so nothing was done."));
  game = latest;
}

export function loseTouch() {
  stamp = null;
  if (!byId("offline").hidden) return;
  byId("offline").hidden = false;
  document.title = LOST_TITLE;
  dispatchEvent(new Event("losttouch"));
}

// Waiting for the host's start, and the countdown to it.

import { byId, element, setText } from "../dom.js";
import { tr } from "../language.js";
import { play } from "../sim/sound.js";
import { vibrate } from "./vibration.js";

const PIP = "tilt-up";
let count = null;

export function showRace({ waiting = false, countdown = null, team = "" }) {
  byId("waiting").hidden = !(team && waiting && !countdown);
  // The welcome may still be covering the box.
  // Translators: a countdown: 3, 2, 1.
  const ahead = countdown ? tr("The race starts in {seconds}!", { seconds: countdown }) : tr("Take it now, to be ready for the start.");
  setText(byId("hurry"), team && waiting ? ahead : "");
  if (countdown === count) return;
  count = countdown;
  // A new element, so that each number is stamped afresh.
  byId("countdown").replaceChildren(...(count ? [element("b", {}, count)] : []));
  if (!count) return;
  play([PIP]);
  vibrate(["answer"]);
}

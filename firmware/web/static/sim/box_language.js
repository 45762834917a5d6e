// Giving the box's screen the page's language.

import { command } from "../api.js";
import { LANGUAGE } from "../language.js";

let box = {};
/** Once for each game, so that two pages never take turns at it. */
let askedFor = null;

export function follow(latest) {
  box = latest;
  if (!box.unchosen || LANGUAGE === "en" || askedFor === box.game) return;
  askedFor = box.game;
  command("set_language", { language: LANGUAGE }).catch(() => (askedFor = null));
}

addEventListener("languagechosen", ({ detail: { code, waits } }) => {
  askedFor = box.game;
  if (!box.party) waits.push(command("set_language", { language: code }));
});

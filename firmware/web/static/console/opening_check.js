// How the opening check last went.
import { byId, setText } from "../dom.js";
import { tr } from "../language.js";
import { LEFT_OPEN, lastCheck } from "../owner/check_results.js";

const UNDER_WAY = tr("An opening check has the box. Start or Reset stops it.");

export function showOpeningCheck({ under_way, last }) {
  setText(byId("check-news"), under_way ? UNDER_WAY : last.left_open ? LEFT_OPEN : "");
  byId("last-check").replaceChildren(...lastCheck(last));
}

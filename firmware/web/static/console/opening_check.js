// How the opening check last went.
import { byId, setText } from "../dom.js";
import { tr } from "../language.js";
import { lastCheck } from "../owner/check_results.js";

const UNDER_WAY = tr("An opening check has the box. Start or Reset stops it.");
const LEFT_OPEN = tr("The opening check opened the lock. Shut the compartment, and give it a pull.");

export function showOpeningCheck({ under_way, last }) {
  setText(byId("check-news"), under_way ? UNDER_WAY : last.left_open ? LEFT_OPEN : "");
  byId("last-check").replaceChildren(...lastCheck(last));
}

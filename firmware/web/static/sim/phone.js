// Lending the box to a phone. Once the phone has it, this page is the manual's.

import { post } from "../api.js";
import { byId, element, setText } from "../dom.js";
import { tr } from "../language.js";
import { attempt } from "./games.js";
import { focusBox } from "./holding.js";
import { closeIfCramped, openManual } from "./manual.js";

const dialog = byId("lending");
let loan = null;
/** The token that a phone has used. The page keeps its shape while that phone sleeps or loses Wi-Fi. */
let taken = null;

export function show(latest) {
  const before = loan;
  loan = latest;
  if (loan?.in_hand) taken = loan.token;
  const arrived = loan?.in_hand && !before?.in_hand;
  if (arrived || (before && !loan)) dialog.close();
  showWhereTheBoxIs(loan?.token === taken);
  showTheWayIn(loan ?? { links: [] });
}

function showWhereTheBoxIs(away) {
  const moved = away !== byId("stage").hidden;
  byId("stage").hidden = away;
  byId("on-phone").hidden = !away;
  document.body.classList.toggle("lent", away);
  setText(byId("phone-news"), loan?.in_hand ? tr("Your phone has the box") : tr("Wake your phone, or scan again"));
  byId("show-code").hidden = Boolean(loan?.in_hand);
  if (!moved) return;
  if (away) return openManual();
  closeIfCramped();
  focusBox();
}

function showTheWayIn({ token, links, qr, loopback, command }) {
  byId("scan").hidden = !qr;
  if (qr) byId("phone-qr").src = qr;
  byId("phone-links").replaceChildren(...links.map((href) => element("li", {}, element("a", { href, target: "_blank" }, href))));
  byId("no-network").hidden = Boolean(!token || qr || loopback);
  byId("restart").hidden = !command;
  byId("loopback").hidden = !loopback;
  byId("no-https").hidden = loopback;
  // Word by word, or a line could break between an option's two dashes and its name.
  const words = command?.split(" ").flatMap((word) => [" ", element("span", {}, word)]) ?? [];
  byId("restart-command").replaceChildren(...words.slice(1));
}

function offer() {
  setText(byId("lending-problem"), byId("offline").hidden ? "" : tr("The box cannot be reached. Try again once it is back."));
  dialog.showModal();
  // A new code would shut out a phone that is on its way with the last.
  if (!loan) attempt(() => post("/api/sim/phone/lend"), byId("lending-problem"));
}

byId("lend").onclick = offer;
byId("show-code").onclick = offer;
for (const button of document.querySelectorAll("[data-take-back]")) {
  button.onclick = () => attempt(() => post("/api/sim/phone/take-back"));
}

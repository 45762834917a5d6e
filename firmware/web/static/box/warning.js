// Points the ways on at this phone's box, and goes straight on if it has passed the warning before.

import { byId } from "../dom.js";

const byMotion = byId("by-motion");
const secureSite = `https://${location.hostname}:${byMotion.dataset.port}`;

function passTokenOn() {
  byMotion.href = `${secureSite}/box${byMotion.search}${location.hash}`;
  byId("by-touch").hash = location.hash;
}

/** A browser fetches from the https port only once its owner has accepted the present certificate. */
function hasPassedTheWarning() {
  return fetch(`${secureSite}/static/icon.svg`, { mode: "no-cors", cache: "no-store" }).then(() => true, () => false);
}

passTokenOn();
addEventListener("hashchange", passTokenOn);
// Whoever comes here by Back is on their way out.
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (!cameBack) hasPassedTheWarning().then((passed) => passed && location.replace(byMotion.href));

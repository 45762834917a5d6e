// For a frame: a page whose address names its language keeps it, whatever another tab has since chosen.

import { LANGUAGE } from "./language.js";

/** To add to a query. */
export const OWN_LANGUAGE = new URLSearchParams(location.search).has("lang") ? `&lang=${LANGUAGE}` : "";

// The language of the box's own screen, for the group that has it now.

import { command } from "./api.js";
import { byId, toast } from "./dom.js";

const chooser = byId("box-language");
let onTheBox = null;
/** What the list last settled on. The feed may skip a choice that a reset undid at once. */
let shown = null;

chooser.onchange = () => {
  shown = chooser.value;
  command("set_language", { language: shown }).catch(({ message }) => {
    showBoxLanguage(onTheBox);
    toast(message);
  });
};

/** Only a change touches the list, which may be open. */
export function showBoxLanguage(code) {
  if (code !== shown) chooser.value = code;
  onTheBox = code;
  shown = code;
}

// The language of the box's own screen, for the group that has it now.

import { command } from "./api.js";
import { byId, toast } from "./dom.js";

const chooser = byId("box-language");
let onTheBox = null;

chooser.onchange = () =>
  command("set_language", { language: chooser.value }).catch(({ message }) => {
    chooser.value = onTheBox;
    toast(message);
  });

/** Only a change touches the list, which may be open. */
export function showBoxLanguage(code) {
  if (code !== onTheBox) chooser.value = code;
  onTheBox = code;
}

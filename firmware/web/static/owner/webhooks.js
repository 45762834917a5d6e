// The list of webhooks on the settings page, which is sent whole if any of it has changed.
import { byId } from "../dom.js";
import { fieldsIn, show, tablesOf } from "./fields.js";

const list = byId("webhooks");
let asShown = "[]";
let made = 0;

export const readWebhooks = () => [...list.children].map((hook) => tablesOf(fieldsIn(hook)).webhooks);
export const webhooksChanged = () => JSON.stringify(readWebhooks()) !== asShown;

export function showWebhooks(hooks) {
  list.replaceChildren();
  hooks.forEach(add);
  asShown = JSON.stringify(readWebhooks());
}

function add(hook) {
  const part = byId("webhook").content.firstElementChild.cloneNode(true);
  made += 1;
  for (const attribute of ["id", "for", "aria-describedby"]) {
    for (const each of part.querySelectorAll(`[${attribute}]`)) each.setAttribute(attribute, `${each.getAttribute(attribute)}-${made}`);
  }
  part.querySelector("button").onclick = () => {
    part.remove();
    byId("add-webhook").focus();
    announce();
  };
  list.append(part);
  show(fieldsIn(part), { webhooks: hook });
  return part;
}

const announce = () => list.dispatchEvent(new Event("input", { bubbles: true }));

byId("add-webhook").onclick = () => {
  add({}).querySelector("input").focus();
  announce();
};

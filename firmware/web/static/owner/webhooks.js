// The list of webhooks on the settings page, which is sent whole if any of it has changed here.
import { byId } from "../dom.js";
import { fieldsIn, isChanged, show, tablesOf } from "./fields.js";

const list = byId("webhooks");
let loaded = [];
let made = 0;

const edits = (part) => tablesOf(fieldsIn(part).filter(isChanged)).webhooks;

export const webhooksChanged = () => list.children.length !== loaded.length || [...list.children].some((part) => !part.hook.url || edits(part));

/** What was done here, on top of the list as it is `now`, which someone else may have changed. */
export function readWebhooks(now) {
  const current = (part) => now.find(({ url }) => url === part.hook.url);
  const kept = [...list.children].filter((part) => !part.hook.url || current(part) || edits(part));
  const added = now.filter((hook) => loaded.every(({ url }) => url !== hook.url));
  return [...kept.map((part) => ({ ...(current(part) ?? part.hook), ...edits(part) })), ...added];
}

export function showWebhooks(hooks) {
  list.replaceChildren();
  hooks.forEach(add);
  loaded = hooks;
}

function add(hook) {
  const part = byId("webhook").content.firstElementChild.cloneNode(true);
  part.hook = hook;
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

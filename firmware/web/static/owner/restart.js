// Asking before a restart, and waiting for the box to come back.
import { get } from "../api.js";
import { confirmFirst, element } from "../dom.js";

const ASK_EVERY_MS = 500;
const PATIENCE_MS = 120000;

/** `begin` has the box restart, and resolves to its reply. This resolves to the new run, or null if declined. */
export async function restartAfter(question, action, begin) {
  const before = await get("/api/console/restart");
  const notes = [
    question,
    "The box goes dark for up to a minute.",
    before.in_play && "A game is on: it waits, and then carries on.",
    before.maglock && "The maglock is open meanwhile.",
  ];
  if (!(await confirmFirst(notes.filter(Boolean).join(" "), action))) return null;
  const { new_port: port } = await begin();
  const waiting = element("dialog", { ariaLabel: "Restarting" }, element("p", { role: "status" }, "The box is restarting…"));
  if (port) {
    const { href } = Object.assign(new URL(location), { protocol: "http:", port });
    waiting.append(element("p", {}, "It is moving to ", element("a", { href }, href), ". Give it a minute, and go on there."));
  }
  document.body.append(waiting);
  waiting.showModal();
  try {
    return await comeBack(before.run, port ? Infinity : Date.now() + PATIENCE_MS);
  } finally {
    waiting.remove();
  }
}

/** Even after a move it asks here, which is where the box falls back to. */
async function comeBack(oldRun, giveUpAt) {
  while (Date.now() < giveUpAt) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const now = await get("/api/console/restart").catch(() => null);
    if (now && now.run !== oldRun) return now;
  }
  throw new Error("The box has not come back. Check that you are on its network, or switch it off and on.");
}

// Talking to the box.

import { asSeen, inTouch, loseTouch, noteBeat, noteGame } from "./contact.js";
import { LANGUAGE, tr } from "./language.js";

const RETRY_MS = 500;
const OPENING_MS = 1500;
const SILENCE_MS = 3500;
// Longer than a stamp lasts, so a command that has timed out can no longer land.
const COMMAND_MS = 5000;
const REQUEST_MS = 20000;
let live = false;

/** POST JSON. Resolves to the answer, or throws an Error whose message can be shown to a person. */
export async function post(path, body = {}, { anyGame = false } = {}) {
  if (live && !inTouch()) throw new Error(tr("This page is out of touch with the box, so nothing was sent."));
  const headers = { "Content-Type": "application/json", ...(live && asSeen()) };
  if (anyGame) delete headers["Tiltyard-Game"];
  return ask(path, { method: "POST", headers, body: JSON.stringify(body) }, live ? COMMAND_MS : REQUEST_MS);
}

export function get(path) {
  return ask(path, {}, live ? COMMAND_MS : REQUEST_MS);
}

export function command(name, details = {}) {
  return post("/api/command", { command: name, ...details });
}

/**
 * Follow a live feed for as long as the page is open, reconnecting by itself.
 * `receive` gets each message: parsed JSON, or a Blob.
 */
export async function follow(path, receive) {
  live = true;
  const address = new URL(path, location);
  address.searchParams.set("beat", "");
  if (LANGUAGE !== "en") address.searchParams.set("lang", LANGUAGE);
  const hear = (news) => (news.beat ? noteBeat(news.beat) : receive(news));
  let socketsWork = false;
  for (;;) {
    if (await listen(address, hear)) socketsWork = true;
    // A poll also learns why a socket failed. After an outage, sockets get one more try before polls take over.
    else if (socketsWork) socketsWork = await ask(`${address}&poll=`, {}, SILENCE_MS).then(() => false, () => true);
    else await poll(address, hear).catch(reportError);
    loseTouch();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Resolves when the socket closes or falls silent, to whether it ever spoke. */
function listen(address, hear) {
  return new Promise((resolve) => {
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    let spoke = false;
    const giveUp = () => {
      clearTimeout(patience);
      socket.onclose = socket.onmessage = null;
      socket.close();
      resolve(spoke);
    };
    let patience = setTimeout(giveUp, OPENING_MS);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      spoke = true;
      clearTimeout(patience);
      patience = setTimeout(giveUp, SILENCE_MS);
      hear(typeof data === "string" ? JSON.parse(data) : data);
    };
  }).catch(() => false);
}

/** Resolves when a poll fails. A picture comes as base64. */
async function poll(address, hear) {
  const next = (ticket) => ask(`${address}&poll=${ticket}`, {}, SILENCE_MS).catch(() => ({}));
  const picture = (text) => new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]);
  for (let reply = await next(""); reply.ticket; reply = await next(reply.ticket)) {
    for (const news of reply.news) hear(typeof news === "string" ? picture(news) : news);
  }
}

async function ask(path, options, patience) {
  const timer = new AbortController(); // AbortSignal.timeout is too new for older phones.
  const { signal } = timer;
  setTimeout(() => timer.abort(), patience);
  const failed = () => {
    if (signal.aborted) throw new Error(tr("The box did not answer in time. See whether that took effect before you try again."));
    throw new Error(tr("The box cannot be reached. Check that it is on, and that you are on its network."));
  };
  const headers = { ...options.headers, "Tiltyard-Language": LANGUAGE };
  const response = await fetch(path, { ...options, headers, signal }).catch(failed);
  if (response.status === 401) location.assign(`/login?next=${location.pathname}`);
  const answer = await response.json().catch(() => (response.ok ? failed() : {}));
  if (!response.ok) throw new Error(answer.error ?? tr("The box answered {status}.", { status: response.status }));
  noteGame(response.headers.get("Tiltyard-Game"));
  return answer;
}

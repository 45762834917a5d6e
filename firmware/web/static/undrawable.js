// Importing this makes each field with `data-on-box` say what in it the box's screen cannot draw.

import { element, setText } from "./dom.js";
import { tr } from "./language.js";

const LOOK_MS = 400;
const PATIENCE_MS = 20000;
const RETRY_MS = 3000;
const LONGEST_TEXT = 4200;
const BEYOND_ASCII = /[^\s -~]/;
const watched = new Map(); // For each field: its note, and the text that the note is about.
let notesMade = 0;

function addNote(field) {
  const note = element("p", { className: "undrawable", id: `undrawable-${++notesMade}` });
  note.setAttribute("role", "status");
  (field.closest("label") ?? field).after(note); // Inside a label, it would become part of the field's name.
  field.setAttribute("aria-describedby", `${field.getAttribute("aria-describedby") ?? ""} ${note.id}`.trim());
  watched.set(field, { note, text: "" });
}

async function warningFor(text) {
  if (!BEYOND_ASCII.test(text)) return "";
  const timer = new AbortController();
  setTimeout(() => timer.abort(), PATIENCE_MS);
  // Not `post`: this is no command, and must not count as the page having seen the game.
  const response = await fetch("/api/guest/undrawable", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text: [...text].slice(0, LONGEST_TEXT).join("") }),
    signal: timer.signal,
  });
  if (!response.ok) throw new Error(response.statusText);
  const { undrawable, more, instead } = await response.json();
  if (!undrawable.length) return "";
  const signs = [...undrawable.map((sign) => `\u2068${sign}\u2069`), ...(more ? ["…"] : [])].join(" ");
  // Translators: {signs} is one or more letters or emoji that were just typed. {square} is an empty square.
  return tr("The box cannot draw {signs}. Its screen will show {square} instead.", { signs, square: instead });
}

async function check(field) {
  const text = field.value;
  if (!watched.has(field) && BEYOND_ASCII.test(text)) addNote(field);
  const known = watched.get(field);
  if (!known || known.text === text) return;
  setText(known.note, await warningFor(text));
  known.text = text;
}

// Looking, unlike listening, also sees fields that a script adds, fills or empties, and paces the requests.
async function look() {
  for (const [field, { note }] of watched) {
    if (field.isConnected) continue;
    note.remove();
    watched.delete(field);
  }
  try {
    for (const field of document.querySelectorAll(":is(input, textarea)[data-on-box]")) await check(field);
    setTimeout(look, LOOK_MS);
  } catch {
    setTimeout(look, RETRY_MS); // It is only advice, so a busy or absent box is no cause for alarm.
  }
}

document.head.append(element("link", { rel: "stylesheet", href: "/static/undrawable.css" }));
look();

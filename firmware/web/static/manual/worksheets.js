// The worksheets hold notes and work nothing out. This imports nothing by path, so it also runs in a saved copy.

// A party names the turn, so that each turn starts on clean sheets.
const TURN = new URLSearchParams(location.search).get("turn");
const ANY_TURN = "tiltyard.turn.";
// Its page names the party on the frame, so that no party opens with another's notes.
const PARTY = frameElement?.dataset.party;
const PARTY_PREFIX = PARTY ? `${ANY_TURN}${PARTY}.` : ANY_TURN;
const WAITING_PREFIX = `${PARTY_PREFIX}waiting.`;
const PREFIX = TURN ? `${PARTY_PREFIX}${TURN}.` : PARTY ? WAITING_PREFIX : "tiltyard.note.";
const boxesIn = (scope) => [...scope.querySelectorAll("[data-note]")];
const boxes = boxesIn(document);
const undoable = new Map();
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;

/** While this key is stored the box is blank, though other parts still show its note. */
const clearedKey = (box) => `${PREFIX}${box.dataset.note}@${box.closest(".part").id}`;

/** The styles shrink the text until its widest word fits. A line may break at a hyphen. */
function fill(box, text) {
  if (box.value !== text) box.value = text;
  const widths = text.match(/[^\s-]+-?/g)?.map((word) => ruler.measureText(word).width / 100) ?? [];
  box.style.setProperty("--ems", Math.max(1, ...widths));
}

// A browser that forbids storage throws. Notes then last until the page is closed.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function load() {
  withStorage((storage) => {
    for (const box of boxes) fill(box, storage.getItem(clearedKey(box)) ?? storage.getItem(PREFIX + box.dataset.note) ?? "");
  });
}

function forgetOtherTurns(storage) {
  for (const key of Object.keys(storage)) {
    const kept = TURN ? [PREFIX, WAITING_PREFIX] : [PARTY_PREFIX];
    if (key.startsWith(ANY_TURN) && !kept.some((prefix) => key.startsWith(prefix))) storage.removeItem(key);
  }
}

/** Boxes with the same name, in different parts, are one note. */
function write(name, text) {
  for (const box of boxes) {
    if (box.dataset.note === name) fill(box, text);
  }
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(`${PREFIX}${name}@`)) storage.removeItem(key);
    if (text) storage.setItem(PREFIX + name, text);
    else storage.removeItem(PREFIX + name);
  });
}

function forgetUndo() {
  for (const [button, { label }] of undoable) button.textContent = label;
  undoable.clear();
}

function clearOrUndo(button) {
  const cleared = undoable.get(button);
  forgetUndo();
  if (cleared) {
    for (const [box, text] of cleared.notes) {
      fill(box, text);
      withStorage((storage) => storage.removeItem(clearedKey(box)));
    }
    return;
  }
  const written = boxesIn(document.querySelector(button.dataset.clears)).filter((box) => box.value);
  const notes = written.map((box) => [box, box.value]);
  if (notes.length === 0) return;
  for (const box of written) {
    fill(box, "");
    withStorage((storage) => storage.setItem(clearedKey(box), ""));
  }
  undoable.set(button, { label: button.textContent, notes });
  button.textContent = button.dataset.undo;
}

/** Slots and castles are worked out a column at a time, so Enter goes down the column, then on. */
function boxAfter(box) {
  const column = (each) => each.closest("td").cellIndex;
  const downward = [...box.closest(".grids").children].flatMap((grid) =>
    boxesIn(grid).sort((one, other) => column(one) - column(other)),
  );
  return downward[downward.indexOf(box) + 1];
}

for (const box of boxes) {
  box.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak") return;
    event.preventDefault();
    boxAfter(box)?.focus();
  });
  box.addEventListener("input", () => {
    forgetUndo();
    write(box.dataset.note, box.value);
  });
}
for (const button of document.querySelectorAll("[data-clears]")) {
  button.addEventListener("click", () => clearOrUndo(button));
}
addEventListener("storage", load);
if (TURN || PARTY) withStorage(forgetOtherTurns);
load();
// Clear turns into Undo under the finger. The page says where the guard is, since a saved copy holds its own.
import(document.getElementById("taps").href).then(({ ignoreDoubleTaps }) => ignoreDoubleTaps());

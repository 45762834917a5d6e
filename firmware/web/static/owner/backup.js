// The backup page: downloading one, seeing what one would change, and restoring it.
import { byId, element, setText } from "../dom.js";
import { attempt, onSubmit } from "./forms.js";
import { restartAfter } from "./restart.js";

const RESTORED = "#restored";
const form = byId("restore");
const labels = JSON.parse(form.dataset.labels);
let chosen = null;
let previews = 0;

/** As api.js, but for files, which may take minutes. */
async function transfer(path, body) {
  const lost = () => {
    throw new Error("The file did not get through. Check that the box is on, and that you are on its network.");
  };
  const response = await fetch(path, body && { method: "POST", body }).catch(lost);
  if (response.status === 401) location.assign(`/login?next=${location.pathname}`);
  const content = await response.blob().catch(lost);
  if (!response.ok) throw new Error(JSON.parse(await content.text()).error);
  return { content, name: response.headers.get("Content-Disposition")?.split('"')[1] };
}

async function upload(path) {
  if (chosen.size > Number(form.dataset.largest)) throw new Error(form.dataset.tooLarge);
  const kept = [...form.querySelectorAll(":checked")].map((box) => box.value);
  return JSON.parse(await (await transfer(`${path}?leave_out=${kept}`, chosen)).content.text());
}

function inWords(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  const parts = value && typeof value === "object" ? Object.values(value).flat() : [value ?? ""];
  return parts.join(", ") || "nothing";
}

function changesIn({ settings, games, calibration, password, room, notes }) {
  const setting = ({ name, now, then }) =>
    `${labels[name]}: ${inWords(now) === inWords(then) ? "changes" : `${inWords(now)} → ${inWords(then)}`}`;
  const count = (number) => `${number} ${number === 1 ? "game" : "games"}`;
  return [
    ...(settings.length ? settings.map(setting) : ["The settings stay as they are."]),
    (games.now || games.then) && `History: ${count(games.now)} here → the backup’s ${count(games.then)}`,
    calibration && "The calibration becomes the backup’s.",
    password && "The password becomes the one that was in use when the backup was made. You will need it to sign in.",
    room.length && `The room’s art and sounds change: ${room.join(", ")}.`,
    ...notes,
  ].filter(Boolean);
}

async function preview() {
  previews += 1;
  const mine = previews;
  byId("go").hidden = true;
  for (const line of form.querySelectorAll(".problem, .done")) setText(line, "");
  setText(byId("preview"), chosen ? "Reading the backup…" : "");
  const found = chosen && (await upload("/api/restore/preview").catch((error) => error));
  if (!found || mine !== previews) return;
  if (found instanceof Error) {
    setText(byId("preview"), "");
    return setText(form.querySelector(".problem"), found.message);
  }
  byId("preview").replaceChildren(
    element("h3", {}, `Restoring the backup of ${found.made.slice(0, 16).replace("T", " at ")}`),
    element("ul", { className: "changes" }, ...changesIn(found).map((line) => element("li", {}, line))),
  );
  byId("go").hidden = false;
  byId("go").scrollIntoView({ block: "nearest" });
}

form.onchange = ({ target }) => {
  if (target.files) [chosen] = target.files;
  preview();
};

onSubmit(form, async () => {
  if (byId("go").hidden) return;
  const after = await restartAfter("Restore this backup? What it replaces is kept.", "Restore", () => upload("/api/restore"));
  if (after?.restore_failure) throw new Error(`The restore failed, and was undone. ${after.restore_failure}`);
  if (!after) return;
  location.hash = RESTORED;
  location.reload();
});

byId("download").onclick = () =>
  attempt(byId("backup"), async () => {
    const { content, name } = await transfer("/api/backup");
    element("a", { href: URL.createObjectURL(content), download: name }).click();
    return `Look for ${name} in your downloads.`;
  });

for (const button of document.querySelectorAll("[data-number]")) {
  button.onclick = () =>
    attempt(form, async () => {
      chosen = (await transfer(`/api/backup/replaced/${button.dataset.number}`)).content;
      byId("file").value = "";
      preview().then(() => byId("go").focus());
    });
}

if (location.hash === RESTORED) {
  history.replaceState(null, "", location.pathname);
  form.reset();
  attempt(form, () => "The backup has been restored.");
}

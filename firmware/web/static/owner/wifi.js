// The Wi-Fi page. It keeps asking, since the box may leave this network and come back.
import { get, post } from "../api.js";
import { byId, confirmFirst, element, setText } from "../dom.js";
import { attempt, onSubmit } from "./forms.js";

const POLL_MS = 2000;
const quote = (name) => `“${name}”`;
let shown = {};
let listed = "";
let news = 0;

function show(wifi) {
  shown = wifi;
  news += 1;
  setText(byId("trouble"), wifi.problem);
  byId("wifi").hidden = !wifi.available;
  if (!wifi.available) return;
  setText(byId("now"), whereItIs(wifi));
  showAttempt(wifi);
  showNetworks(wifi);
  const when = wifi.hotspot.automatic ? "After a minute with no network, or ten in mid-game," : "Only when you ask,";
  setText(byId("hotspot"), `${when} the box opens a hotspot of its own. It has no internet.`);
  setText(byId("hotspot-name"), wifi.hotspot.name);
  setText(byId("hotspot-key"), wifi.hotspot.key);
}

function whereItIs({ link, network, wired, addresses, attempt: last }) {
  if (last?.result === "trying" || link === "joining") return "The box is changing networks.";
  const at = addresses.length ? `, at ${addresses.join(" and ")}` : "";
  if (link === "hotspot") return `The box is on its own hotspot, ${quote(network)}${at}`;
  if (link === "joined") return `The box is on ${quote(network)}${wired ? " and a cable" : ""}${at}`;
  return wired ? `The box is on a cable${at}` : "The box is on no Wi-Fi network.";
}

function showAttempt({ attempt: last, link, network }) {
  const { name, result, why } = last ?? {};
  const stillOnIt = result === "joined" && link === "joined" && network === name;
  setText(byId("joined"), stillOnIt ? `It joined ${quote(name)}, and will remember it.` : "");
  setText(byId("failed"), result === "failed" ? `It could not join ${quote(name)}. ${why}` : "");
  setText(byId("trying-name"), quote(name));
  byId("trying").hidden = result !== "trying";
}

function showNetworks({ networks, link, network }) {
  const onHotspot = link === "hotspot";
  byId("scan").hidden = onHotspot;
  const stale = "The box cannot look around while its hotspot is open. If your network is missing, type its name below.";
  setText(byId("list-note"), onHotspot ? stale : networks.length ? "" : "None found.");
  const rows = networks.map((each) => [each, link === "joined" && each.name === network]);
  // Drawing it again would take the keyboard's place away.
  const looks = JSON.stringify(rows.map(([each, inUse]) => [each.name, about(each, inUse)]));
  if (looks !== listed) byId("networks").replaceChildren(...rows.map((each) => row(...each)));
  listed = looks;
}

function about({ signal, security, known }, inUse) {
  const strength = signal === null ? "Not seen" : signal >= 60 ? "Strong" : signal >= 35 ? "Fair" : "Weak";
  const lock = { open: "open", unsupported: "of a kind that the box cannot join" }[security] ?? "needs a key";
  return `${strength} · ${inUse ? "in use" : known ? "known" : lock}`;
}

function row(network, inUse) {
  const words = [element("bdi", {}, network.name), " ", element("small", {}, about(network, inUse))];
  const choice = element("button", { type: "button", className: "choice", onclick: () => choose(network) }, ...words);
  if (inUse) choice.setAttribute("aria-current", "true");
  if (!network.known || (inUse && !shown.wired)) return element("li", {}, choice);
  const forgetIt = element("button", { type: "button", onclick: () => forget(network.name) }, "Forget");
  forgetIt.setAttribute("aria-label", `Forget ${network.name}`);
  return element("li", {}, choice, forgetIt);
}

function choose({ name, known, security }) {
  if (byId("name").value !== name) byId("key").value = "";
  byId("name").value = name;
  byId("join").scrollIntoView({ block: "nearest" });
  (known || security === "open" ? byId("join").querySelector("button") : byId("key")).focus();
}

function forget(name) {
  attempt(byId("list"), async () => {
    if (!(await confirmFirst(`Forget ${quote(name)} and its key?`, "Forget"))) return "";
    show(await post("/api/wifi/forget", { name }));
    return `The box has forgotten ${quote(name)}.`;
  });
}

function scan() {
  return attempt(byId("list"), async () => show(await post("/api/wifi/scan")));
}

onSubmit(byId("join"), async () => {
  const name = byId("name").value;
  const leaving = { joined: `leave ${quote(shown.network)}`, hotspot: "close its hotspot" }[shown.link];
  const warnings = [
    `Join ${quote(name)}?`,
    leaving && `The box will ${leaving}, so phones there will lose it. If it cannot join, it goes back.`,
    shown.playing && "A game is in play.",
    byId("way-out").textContent,
  ];
  if (!(await confirmFirst(warnings.filter(Boolean).join(" "), "Join"))) return;
  show(await post("/api/wifi/join", { name, key: byId("key").value }));
  byId("trying").scrollIntoView({ block: "center" });
});
byId("scan").onclick = scan;
byId("show-key").onchange = ({ target }) => {
  byId("key").type = target.checked ? "text" : "password";
};

async function poll() {
  const before = news;
  const wifi = await get("/api/wifi").catch(() => null);
  // The instructions on the page already say that touch will be lost.
  byId("offline").hidden = wifi !== null || shown.attempt?.result === "trying";
  if (wifi && news === before) {
    const firstSight = wifi.available && !shown.available;
    show(wifi);
    if (firstSight && wifi.attempt?.result !== "trying") scan();
  }
  setTimeout(poll, POLL_MS);
}

poll();

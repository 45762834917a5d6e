// Deleting a game from the history.
import { post } from "../api.js";
import { confirmFirst, toast } from "../dom.js";
import { ignoreDoubleTaps } from "../taps.js";

ignoreDoubleTaps();

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-game]");
  if (!button) return;
  const { game, ended, summary } = button.dataset;
  if (!(await confirmFirst(`Delete game ${game}, ${summary}? This cannot be undone.`, "Delete"))) return;
  button.disabled = true;
  const outcome = await post("/api/history/delete", { game: Number(game), ended }).then(
    () => `Game ${game} is deleted.`,
    (error) => error.message,
  );
  toast(outcome);
  // After a refusal too, since the likely cause is that this page is out of date.
  await refresh().catch(() => {
    button.disabled = false;
  });
});

/** In place, so that the message and the place in the list are kept. */
async function refresh() {
  const html = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".history");
  if (!fresh) throw new Error("The history could not be read.");
  document.querySelector(".history").replaceWith(fresh);
  (fresh.querySelector(".games") ?? fresh.querySelector("h1")).focus({ preventScroll: true });
}

// Shows the same page in another language. The box remembers the choice in a cookie.

for (const list of document.querySelectorAll("select.language")) {
  list.addEventListener("change", async () => {
    const waits = [];
    dispatchEvent(new CustomEvent("languagechosen", { detail: { code: list.value, waits } }));
    await Promise.allSettled(waits);
    const address = new URL(location);
    address.searchParams.set("lang", list.value);
    location.replace(address);
  });
}

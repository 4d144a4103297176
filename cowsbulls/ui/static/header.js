// What the app's header alone does: the theme, the address, and saying that the app is ready.

export function runHeader({ model, root, line, send, browser, signal }) {
  const showTheme = () => browser.forceTheme(model.get("_theme"));
  model.on("change:_theme", showTheme);

  const top = () => root.querySelector("[data-tab]").dataset;
  const tabs = top().tabs.split(" ");
  const name = (place) => history.replaceState(history.state, "", `#${place}`);
  const go = () => {
    let place = location.hash.slice(1);
    if (place.startsWith("challenge=")) {
      line.send({ panel: "game", action: "challenge", values: { link: place } });
    } else if (!browser.ownsPage()) {
      place = "";
    } else if (place === "daily") {
      line.send({ panel: "game", action: "show", values: { mode: "daily" } });
    }
    // The queue now holds the link, and a reload must not open it again.
    if (place && !tabs.includes(place) && /^(daily|challenge=)/.test(place)) name((place = "game"));
    send("tab", { name: place }, { quiet: true });
  };
  addEventListener("hashchange", go, { signal });
  go();

  // Named at the tap and not at its answer, so that a reload in between opens the same tab.
  const tapped = ({ target }) => {
    const button = target.closest("[data-action=tab]");
    if (button && browser.ownsPage()) name(button.dataset.name);
  };
  root.addEventListener("click", tapped, { signal });

  const check = () => {
    if (!line.isReady(["header", ...tabs])) return;
    line.removeEventListener("heard", check);
    showTheme();
    dispatchEvent(new Event("cb:ready"));
  };
  line.addEventListener("heard", check, { signal });
}

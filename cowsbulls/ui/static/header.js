// What the app's header alone does: the theme, the address, and saying that the app is ready.

export function runHeader({ model, root, line, send, browser, signal }) {
  const showTheme = () => browser.forceTheme(model.get("_theme"));
  model.on("change:_theme", showTheme);

  const top = () => root.querySelector("[data-tab]").dataset;
  const tabs = top().tabs.split(" ");
  const name = (place) => history.replaceState(history.state, "", `#${place}`);
  // Once for each visit and each day: a reload or a pause leaves the chosen game on show.
  let greeted = line.recall("greeted");
  const greet = () => {
    if (greeted === browser.localDate()) return;
    line.keep("greeted", (greeted = browser.localDate()));
    line.send({ panel: "game", action: "greet", quiet: true });
  };
  document.addEventListener("visibilitychange", () => document.hidden || greet(), { signal });

  const go = () => {
    let place = location.hash.slice(1);
    // A message may have put a full stop or a bracket after the link.
    const daily = /^daily(?:=(.*?))?[.,;:!?)]*$/.exec(place);
    greet();
    if (place.startsWith("challenge=")) {
      line.send({ panel: "game", action: "challenge", values: { link: place } });
    } else if (!browser.ownsPage()) {
      place = "";
    } else if (place.startsWith("room=")) {
      line.send({ panel: "game", action: "room", values: { word: /^room=(\w*)/.exec(place)[1] } });
    } else if (daily) {
      line.send({ panel: "game", action: "daily", values: { day: daily[1] } });
    }
    // The queue now holds the link, and a reload must not open it again.
    if (place && !tabs.includes(place) && /^(daily|challenge=|room=)/.test(place)) name((place = "game"));
    send("tab", { name: place, by_address: "yes" }, { quiet: true });
  };
  addEventListener("hashchange", go, { signal });
  go();

  // Named at the tap and not at its answer, so that a reload in between opens the same tab.
  const tapped = ({ target }) => {
    const button = target.closest("[data-action=tab]");
    if (button) greet();
    if (button && browser.ownsPage()) name(button.dataset.name);
  };
  root.addEventListener("click", tapped, { capture: true, signal });

  const check = () => {
    if (!line.isReady(["header", ...tabs])) return;
    line.removeEventListener("heard", check);
    showTheme();
    dispatchEvent(new Event("cb:ready"));
  };
  line.addEventListener("heard", check, { signal });
}

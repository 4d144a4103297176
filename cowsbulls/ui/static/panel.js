// A panel in the browser: shows the HTML from Python, and sends back what the visitor does.
// data-action on a button or form names the action; data-change does so for a form's changes.

function initialize({ model }) {
  model.on("msg:custom", (message, buffers) => {
    if (message.download) download(message.download, buffers[0]);
  });
}

function render({ model, el }) {
  const stop = new AbortController();
  const { signal } = stop;
  const root = document.createElement("div");
  root.className = "cb";
  root.tabIndex = -1;
  // JupyterLab would otherwise take digits and letters as its own shortcuts.
  root.dataset.lmSuppressShortcuts = "true";
  el.classList.add("cb-host");
  el.append(root);

  // In steps, so that a scroll bar coming or going redraws no chart.
  const width = () => Math.floor(((root.firstElementChild?.clientWidth || 640) - 4) / 40) * 40 + 4;
  const send = (action, values = {}, buffers = []) => {
    const address = location.origin + location.pathname;
    const browser = { today: localDate(), dark: isDark(), width: String(width()), address };
    model.send({ action, values, browser }, undefined, buffers);
  };
  const on = (type, listener) => root.addEventListener(type, listener, { signal });

  let acted = false;
  const update = () => {
    const active = document.activeElement;
    const wasHere = root.contains(active);
    const unveiled = root.hidden && model.get("_shown");
    const before = new Set(root.querySelectorAll("[data-focus], [data-reveal]"));
    root.hidden = !model.get("_shown");
    setContent(root, model.get("_html"));
    if (root.hidden) return;

    // Focus goes to what has just appeared, or else back to the main control if it was lost.
    const targets = [...root.querySelectorAll("[data-focus]")];
    const fresh = targets.find((target) => !before.has(target));
    const idle = ownsPage() && active === document.body;
    const lost = wasHere && (!root.contains(document.activeElement) || active === root);
    const choosing = wasHere && active.matches("select") && active.isConnected;
    if (!choosing && (lost || (fresh && (wasHere || idle)) || unveiled)) {
      (fresh ?? targets[0] ?? root).focus({ preventScroll: true });
    }
    if (acted && !unveiled) {
      const news = [...root.querySelectorAll("[data-reveal]")].filter((node) => !before.has(node));
      news.forEach((node) => node.scrollIntoView({ block: "nearest" }));
    }
  };

  on("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.copy !== undefined) copy(button);
    if (!button?.dataset.action) return;
    acted = true;
    send(button.dataset.action, { ...button.dataset });
  });
  on("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (!form.dataset.action) return;
    acted = true;
    send(form.dataset.action, Object.fromEntries(new FormData(form)));
    // Cleared at once, so that a quick typist's next word does not join this one.
    const field = form.querySelector("[data-clear]");
    if (field) {
      field.value = "";
      field.focus();
    }
  });
  on("change", ({ target }) => {
    if (target.dataset.upload) upload(target, send);
    else if (target.form?.dataset.change) {
      send(target.form.dataset.change, Object.fromEntries(new FormData(target.form)));
    }
  });
  listenToKeys(root, signal);

  model.on("change:_html", update);
  model.on("change:_shown", update);
  model.on("msg:custom", ({ refused }) => {
    // The next digit must again be the first count.
    if (refused?.action === "reply") root.querySelector(".cb-ask")?.focus({ preventScroll: true });
    // A refused word comes back selected: mend it, or just type over it.
    const field = root.querySelector(`form[data-action="${refused?.action}"] [data-clear]`);
    if (field && !field.value) {
      field.value = refused.values.word ?? "";
      field.select();
    }
  });

  let look = "";
  let settling;
  const redrawCharts = () => {
    const now = `${root.dataset.theme} ${width()}`;
    if (now !== look && !root.hidden && root.querySelector("[data-charts]")) {
      look = now;
      send("seen");
    }
  };
  const showLook = () => {
    root.dataset.theme = isDark() ? "dark" : "light";
    clearTimeout(settling);
    settling = setTimeout(redrawCharts, 200);
  };
  const resizes = new ResizeObserver(showLook);
  resizes.observe(root);
  watchTheme(showLook, signal);
  update();
  showLook();
  if (model.get("_storage")) connectStorage(model, root, send, signal);

  return () => {
    stop.abort();
    clearTimeout(settling);
    resizes.disconnect();
  };
}

export default { initialize, render };

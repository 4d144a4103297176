// Asks the server for a seat, starts Voila on its kernel, and says so when the seat is gone.
(() => {
  const NOTICES = {
    full: ["Every seat is taken", "Keep this page open: it lets you in as soon as one is free."],
    idle: ["Paused while you were away", "Reload to pick up your game where you left it."],
    died: ["The app stopped unexpectedly", "Reload to pick up your game where you left it."],
    failed: ["The app could not start", "Reload to try again. The server's console says why."],
    stopped: ["The server has stopped", "Once it runs again, reload to pick up your game."],
    lost: ["The connection was lost", "Reload to pick up your game where you left it."],
  };
  const byId = (id) => document.getElementById(id);
  const [notice, loading, cells] = ["cb-notice", "cb-loading", "rendered_cells"].map(byId);
  const reload = notice.querySelector("button");
  const config = JSON.parse(byId("jupyter-config-data").textContent);
  const listen = window.addEventListener.bind(window);
  let over = false;

  const theme = new URLSearchParams(location.search).get("theme");
  if (theme === "dark" || theme === "light") document.documentElement.dataset.cbTheme = theme;

  function show(state) {
    over = state !== "full";
    [byId("cb-notice-title").textContent, byId("cb-notice-text").textContent] = NOTICES[state];
    notice.dataset.state = state;
    loading.hidden = true;
    reload.hidden = !over;
    if (!notice.open) notice.showModal();
  }
  reload.onclick = () => location.reload();
  // Escape must not uncover a board that no longer answers.
  notice.onclose = () => notice.dataset.state && !notice.open && notice.showModal();

  // Voila starts on the window's load event. We load it while the kernel warms, when that
  // event may be past, so we keep its listener and call it once the notebook has run.
  let notebookRan;
  const ran = new Promise((resolve) => (notebookRan = resolve));
  function loadVoila(kernelId) {
    byId("jupyter-config-data").textContent = JSON.stringify({ ...config, kernelId });
    window.addEventListener = (type, listener, options) => {
      if (type === "load") ran.then(() => listener(new Event("load")));
      // Voila drops its kernel on beforeunload, which also comes when the page then stays.
      else if (type !== "beforeunload") listen(type, listener, options);
    };
    const script = document.createElement("script");
    script.src = `${config.fullStaticUrl}/voila.js`;
    // Voila comes in many scripts, and without any one of them the page would load for ever.
    const failed = ({ target }) => target instanceof HTMLScriptElement && !over && show("lost");
    listen("error", failed, true);
    document.head.append(script);
  }

  function place(outputs) {
    for (const output of outputs) {
      const script = document.createElement("script");
      script.type = "application/vnd.voila.cell-output+json";
      script.textContent = JSON.stringify(output);
      cells.appendChild(document.createElement("div")).append(script);
    }
    notebookRan();
  }
  // The loading state stays until the first output is drawn.
  const watcher = new MutationObserver(() => {
    if (!cells.querySelector(".jp-OutputArea-output > *")) return;
    watcher.disconnect();
    loading.remove();
  });
  watcher.observe(cells, { childList: true, subtree: true });

  const seat = new WebSocket(`${location.origin.replace("http", "ws")}${config.baseUrl}seat`);
  seat.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.state === "starting") {
      delete notice.dataset.state;
      notice.close();
      loading.hidden = false;
      loadVoila(news.kernel);
    } else if (news.state === "ready") place(news.outputs);
    else show(news.state);
  };
  seat.onclose = () => {
    if (over) return;
    // Some browsers close the socket as they leave the page, which needs no notice.
    setTimeout(() => show("lost"), 500);
  };
  // A page kept for the Back button has given up its seat.
  listen("pagehide", () => seat.close());
  listen("pageshow", (event) => event.persisted && location.reload());
})();

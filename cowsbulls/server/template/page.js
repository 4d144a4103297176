// Takes a seat, starts Voila on its kernel, and reloads when that would mend something.
// A reload is safe: the panels keep every game, draft and unanswered action in the browser.
// They tell us how they stand by the events cb:ready, cb:silent, cb:answered and cb:action.
(() => {
  const NOTICES = {
    full: ["Every seat is taken", "Keep this page open: it lets you in as soon as one is free."],
    idle: ["Paused while you were away", "Just play on: your game is kept."],
    waking: ["Picking up where you left off", "Your move is kept."],
    waiting: ["No answer from the server yet", "Your move is kept."],
    busy: ["The server is still working", "Your move is kept."],
    lost: ["The connection was lost", "Your game is kept. Reconnecting…"],
    stopped: ["The server has stopped", "Your game is kept, and resumes once it runs again."],
    retrying: ["Something went wrong", "Your game is kept. Trying again…"],
    died: ["The app stopped unexpectedly", "Reload to pick up your game where you left it."],
    failed: ["The app could not start", "Reload to try again. The server's console says why."],
    stuck: ["The app could not load", "Your game is kept. Reload to try again."],
  };
  const RETRIES = 3;
  // Patience, in ticks of a second. A page that is frozen, asleep or hidden loses none.
  const FOR_LINK = 3;
  const FOR_SCRIPTS = 60;
  const FOR_DRAWING = 15;
  const FOR_DEAD_BOARD = 4;
  const FOR_MUTE_KERNEL = 30;
  const TO_BE_WELL = 10;
  const LONGEST_PAUSE_MS = 8000; // between two looks for a server that is out of reach

  const byId = (id) => document.getElementById(id);
  const [notice, loading, cells] = ["cb-notice", "cb-loading", "rendered_cells"].map(byId);
  if (notice.dataset.state === "old") return; // see support.js
  const button = notice.querySelector("button");
  const config = JSON.parse(byId("jupyter-config-data").textContent);
  const listen = window.addEventListener.bind(window);
  const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  // A projected view is in use for as long as it is on show, though nobody touches it.
  const watched = () => Boolean(cells.querySelector("[data-watched]")?.offsetParent);

  // What one load hands to the next. It is stored only between them, so that a duplicated tab
  // does not take this one's seat. With storage switched off, nothing can count the retries.
  const HANDED = `cowsbulls-page:${config.baseUrl}`;
  const carried = { ticket: crypto.getRandomValues(new Uint32Array(4)).join("-"), retries: 0 };
  try {
    Object.assign(carried, JSON.parse(sessionStorage.getItem(HANDED)));
    sessionStorage.removeItem(HANDED);
    listen("pagehide", () => sessionStorage.setItem(HANDED, JSON.stringify(carried)));
  } catch {
    carried.retries = Infinity;
  }

  let stage = "queuing"; // then starting, loading, ready
  let ending = ""; // why this load is over
  let full = false;
  let silent = false; // an action has no answer
  let busy = false; // the kernel, at the last heartbeat
  let manager; // Voila's, of the widgets
  let touched = Date.now();
  let idleSeconds = Infinity;
  // Ticks for which the seat's socket has not answered, the load has not moved on, the kernel has
  // idled over an unanswered action (and has answered us meanwhile), and all has been well.
  const ticks = { unheard: 0, still: 0, mute: 0, ignored: 0, well: 0 };

  function show(state) {
    if ((notice.dataset.state ?? "") === state) return;
    notice.dataset.state = state;
    // Over a board it is a banner, which takes neither the focus nor a tap.
    notice.setAttribute("role", stage === "ready" ? "alert" : "alertdialog");
    notice.hidden = !state;
    loading.hidden = Boolean(state);
    [byId("cb-notice-title").textContent, byId("cb-notice-text").textContent] = NOTICES[state] ?? [];
    button.hidden = !["idle", "died", "failed", "stuck"].includes(state);
  }

  function report() {
    if (ending) return;
    if (ticks.unheard > FOR_LINK) show("lost");
    else if (silent) show(busy ? "busy" : "waiting");
    else show(full ? "full" : "");
  }

  // Ending and coming back

  // Each look that fails makes the pause before the next one longer.
  const looks = { failed: 0, next: 0, answered: false };
  const lookSoon = () => (looks.failed = looks.next = 0);

  /** Whether a reload would bring our page, or the login of a proxy that has forgotten us. */
  async function inReach() {
    if (performance.now() < looks.next) return false;
    looks.next = performance.now() + Math.min(500 * 1.5 ** looks.failed++, LONGEST_PAUSE_MS);
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 4000);
    // To follow a redirect to another site's login would fail, just as a dead network does.
    const options = { method: "HEAD", cache: "no-store", redirect: "manual", signal: stop.signal };
    // The browser keeps up to six connections, and after an outage each may be silent.
    const length = looks.answered ? 1 : 6;
    const asked = Array.from({ length }, () => fetch(config.baseUrl, options));
    const reply = await Promise.any(asked).catch(() => undefined);
    const login = reply?.type === "opaqueredirect" || [401, 403].includes(reply?.status);
    const reached = Boolean(reply?.ok || login);
    looks.answered = Boolean(reply) && !reached;
    if (reached) lookSoon();
    return reached;
  }

  async function comeBack() {
    const untouched = () => (Date.now() - touched) / 1000;
    const unused = () => stage === "ready" && !silent && !watched() && untouched() > idleSeconds;
    // A tab that nobody uses needs no seat, and a reload would swallow the rest of a word.
    const mustWait = () => document.hidden || unused() || untouched() < 0.7;
    for (const why = notice.dataset.state; ; await sleep(0.5 + Math.random() / 2)) {
      show(unused() ? "idle" : why);
      if (mustWait() || !(await inReach()) || mustWait()) continue;
      location.reload();
      await sleep(15); // we are still here if that request too went unanswered
    }
  }

  function end(why) {
    if (ending) return;
    ending = why;
    const outage = why === "lost" || why === "stopped";
    if (why === "idle" && stage === "ready") {
      if (silent) wake();
      else show(why);
    } else if (outage && stage === "ready") {
      show(why);
      comeBack();
    } else if (carried.retries++ < RETRIES) {
      show(outage ? why : "retrying");
      comeBack();
    } else {
      carried.retries = 0;
      show(outage ? "stuck" : why);
      seat.close();
    }
  }

  function wake() {
    if (ending !== "idle") return;
    ending = "lost";
    show("waking");
    comeBack();
  }

  // Watching

  // A link that has gone silent never closes. It is given up once a new one gets through.
  let probing = false;
  async function probe() {
    if (probing) return;
    probing = true;
    if (await inReach()) {
      await sleep(2);
      if (ticks.unheard > FOR_LINK) end("lost");
    }
    probing = false;
  }

  // This request queues behind the action, so prompt answers to it mean that the board is deaf.
  async function askKernel() {
    const asked = performance.now();
    const answer = manager.kernel.requestKernelInfo().then(Boolean, () => false);
    const prompt = (await Promise.race([answer, sleep(1)])) && performance.now() - asked < 1000;
    ticks.ignored = prompt && silent && !busy ? ticks.ignored + 1 : 0;
    if (ticks.ignored >= FOR_DEAD_BOARD) end("stuck");
  }

  function tick() {
    if (ending || document.hidden) return;
    if (watched() && seat.readyState === WebSocket.OPEN) seat.send("watched");
    if (stage === "ready" && !silent && !ticks.unheard) {
      if (++ticks.well === TO_BE_WELL) carried.retries = 0;
      return;
    }
    if (seat.readyState === WebSocket.OPEN) seat.send("");
    const heard = ticks.unheard++ === 0;
    if (ticks.unheard > FOR_LINK) probe();
    report();
    if (!heard) return;
    if (stage === "loading") {
      ticks.still = busy ? 0 : ticks.still + 1;
      if (ticks.still > (manager ? FOR_DRAWING : FOR_SCRIPTS)) end("stuck");
    } else if (silent) {
      ticks.well = 0;
      ticks.mute = busy ? 0 : ticks.mute + 1;
      if (ticks.mute > FOR_MUTE_KERNEL) end("stuck");
      else if (manager) askKernel();
    }
  }

  function ready() {
    if (ending) return;
    stage = "ready";
    show("");
    loading.remove();
  }

  // Voila
  // Neither it nor anywidget has settings for what follows, so pyproject.toml caps their versions.

  // Voila starts on the window's load event. We load it while the kernel warms, when that
  // event may be past, so we keep its listener and call it once the notebook has run.
  let notebookRan;
  const ran = new Promise((resolve) => (notebookRan = resolve));
  function loadVoila(kernelId) {
    byId("jupyter-config-data").textContent = JSON.stringify({ ...config, kernelId });
    const start = async (listener) => {
      const outputs = await ran;
      await listener(new Event("load"));
      if (window.jupyterapp && !manager) await draw(window.jupyterapp.widgetManager, outputs);
    };
    window.addEventListener = (type, listener, options) => {
      if (type === "load") start(listener).catch((error) => (console.error(error), end("stuck")));
      // Voila drops its kernel on beforeunload, which also comes when the page then stays.
      else if (type !== "beforeunload") listen(type, listener, options);
    };
    // anywidget makes a widget deaf for good if it takes over 2 s to start.
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => timeout(Math.max(milliseconds, 600_000));

    // Voila comes in many scripts, and without any one of them the page would load for ever.
    listen("error", ({ target }) => target instanceof HTMLScriptElement && end("lost"), true);
    document.addEventListener("load", () => (ticks.still = 0), true);
    const script = document.createElement("script");
    script.src = `${config.fullStaticUrl}/voila.js`;
    document.head.append(script);
  }

  // Voila would draw at once. The output then polls for its widget for 2 s, and ends on "model
  // not found" if the widget comes during the last pause. So the widgets come first.
  async function draw(widgets, outputs) {
    manager = widgets;
    ticks.still = 0;
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    while (!AbortSignal.any) await sleep(0.02); // where it is missing, a panel's script adds it
    for (const output of outputs) {
      const type = manager.rendermime.preferredMimeType(output.data, "any");
      const renderer = manager.rendermime.createRenderer(type);
      renderer.constructor.attach(renderer, cells);
      await renderer.renderModel(output);
      if (renderer.widgets?.length === 0) throw new Error(renderer.node.textContent);
    }
    ticks.still = 0;
    await sleep(0);
    if (cells.querySelector(".jupyter-widgets-error-widget")) end("stuck");
    // Only the app says when it is ready.
    else if (!cells.querySelector(".cb-app")) ready();
  }

  // The seat

  const address = `${location.origin.replace("http", "ws")}${config.baseUrl}seat`;
  const seat = new WebSocket(`${address}?ticket=${encodeURIComponent(carried.ticket)}`);
  seat.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    ticks.unheard = 0;
    if (!news.state) busy = news.busy;
    else if (news.state === "full") full = true;
    else if (news.state === "starting") {
      [stage, full, idleSeconds] = ["starting", false, news.idle];
      loadVoila(news.kernel);
    } else if (news.state === "ready") {
      stage = "loading";
      notebookRan(news.outputs);
    } else end(news.state === "left" ? "lost" : news.state);
    report();
  };
  // Some browsers close the socket as they leave the page, which needs no notice.
  seat.onclose = () => setTimeout(() => end("lost"), 500);

  const setSilent = (now) => () => {
    silent = now;
    ticks.mute = ticks.ignored = 0;
    report();
  };
  listen("cb:ready", ready);
  listen("cb:silent", setSilent(true));
  listen("cb:answered", setSilent(false));
  listen("cb:action", () => ((touched = Date.now()), wake()));
  listen("visibilitychange", () => watched() && wake());
  for (const type of ["cb:action", "online", "visibilitychange"]) listen(type, lookSoon);
  // Some browsers put the question to the visitor, so it waits until there is something to keep.
  // Plain http has no such API.
  listen("cb:action", () => navigator.storage?.persist?.().catch(() => {}), { once: true });
  for (const type of ["keydown", "pointerdown"]) {
    listen(type, () => (touched = Date.now()), true);
  }
  button.onclick = () => location.reload();
  setInterval(tick, 1000);
  // A page kept for the Back button has given up its seat.
  listen("pagehide", () => seat.close());
  listen("pageshow", (event) => event.persisted && location.reload());
})();

// A panel in the browser: shows the HTML from Python, and sends back what the visitor does.
// data-action on a button or form names the action; data-change does so for a form's changes.

// anywidget calls this to draw a view. Safari has it only from 17.4, which older iPads never get.
function any(signals) {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
}
AbortSignal.any ??= Object.assign(any, { added: true });

// A widget's script has no folder to import from, so the other modules come as text. They import
// nothing, and are handed what they need. A browser runs one address once, so all the panels of a
// page share one copy of each.
async function importAll(texts) {
  const entries = Object.entries(texts).map(async ([name, text]) => {
    return [name, await import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

// anywidget runs this file anew for each panel.
let modules;
let line;
const kernel = new AbortController(); // aborted once the kernel that made this panel has gone

const RESTARTED = `<p class="cb-message refused" role="alert" data-key="restarted">
  The kernel has restarted or stopped. Run this cell again to use the panel.</p>`;

async function initialize({ model }) {
  modules = await importAll(model.get("_modules"));
  const { browser, store } = modules;
  line = modules.line.lineOf(model.get("_line"), browser, store.Store);
  line.join(model.get("_line").panel, model);
  // Our own page waits for that function. Any other may have tried to draw the app before it came.
  if (AbortSignal.any.added && !("cbServed" in document.documentElement.dataset)) {
    model.send({ action: "ping", views: "failed" });
  }
  model.on("msg:custom", (message, buffers) => {
    if (message.download) browser.download(message.download, buffers[0]);
  });
  return browser.watchKernel(model, () => kernel.abort());
}

function render({ model, el }) {
  const { browser, header, keys, morph, row, taps } = modules;
  const stop = new AbortController();
  const { signal } = stop;
  const { panel } = model.get("_line");
  const root = document.createElement("div");
  root.className = "cb";
  root.tabIndex = -1;
  el.classList.add("cb-host", "tex2jax_ignore", "mathjax_ignore");
  el.append(root);

  const on = (type, listener) => root.addEventListener(type, listener, { signal });
  const inView = () => root.offsetParent !== null;
  const mainField = () => root.querySelector("[data-main]");
  const width = () => (root.clientWidth ? String(root.clientWidth) : undefined);
  const send = (action, values = {}, more = {}) => {
    line.send({ panel, action, values, width: width(), ...more });
  };
  const draftName = (field) => `typed ${field.form.dataset.step}`;
  const valuesOf = (form) => ({ ...form.dataset, ...Object.fromEntries(new FormData(form)) });

  const showRow = () => {
    const field = mainField();
    if (field) row.paint(field, line.waiting(panel, "guess")?.values.word);
  };
  // The board fills the window, with the latest turn at the bottom of its part.
  let extent = "";
  const fitBoard = (always) => {
    const turns = root.querySelector(".cb-turns");
    if (!turns || !inView()) return;
    const room = innerHeight - turns.parentElement.getBoundingClientRect().top - scrollY;
    if (browser.ownsPage()) root.style.setProperty("--room", `${Math.floor(room) - 4}px`);
    const now = `${turns.querySelectorAll(".turn").length} ${turns.clientHeight}`;
    const last = turns.querySelector(".typing") ?? turns.querySelector(".turn:last-child");
    if (last && (always || now !== extent)) {
      turns.scrollTop = last.offsetTop + last.offsetHeight - turns.clientHeight;
    }
    extent = now;
  };
  const showCountdown = () => {
    const clock = root.querySelector("[data-countdown]");
    if (clock) clock.textContent = browser.untilMidnight();
  };
  const ticking = setInterval(showCountdown, 1000);

  let acted = false;
  let spent = null; // a field that was just sent, and so need not keep the focus
  const isWriting = (node) =>
    node.matches(".cb-entry input:not([data-main])") && (node.value || node !== spent);
  on("focusin", () => (spent = null));
  const update = () => {
    const active = document.activeElement;
    const wasHere = root.contains(active);
    const unveiled = root.classList.contains("away") && model.get("_shown");
    const before = new Set(root.querySelectorAll("[data-focus], [data-reveal]"));
    root.classList.toggle("away", !model.get("_shown"));
    const dead = kernel.signal.aborted;
    morph.setContent(root, (dead && panel !== "header" ? RESTARTED : "") + model.get("_html"));
    if (dead) for (const part of root.children) part.inert = part.dataset.key !== "restarted";
    const field = mainField();
    if (field && !before.has(field)) field.value = line.recall(draftName(field)) ?? "";
    showRow();
    showCountdown();
    fitBoard();

    // Focus goes to what has just appeared, or else back to the main control if it was lost.
    const targets = [...root.querySelectorAll("[data-focus]")];
    const fresh = targets.findLast((target) => !before.has(target));
    const idle = browser.ownsPage() && active === document.body;
    const lost = wasHere && (!root.contains(document.activeElement) || active === root);
    const busy = wasHere && active.isConnected && (active.matches("select") || isWriting(active));
    if (!busy && (lost || (fresh && (wasHere || idle)) || unveiled)) {
      (fresh ?? targets[0] ?? root).focus({ preventScroll: true });
    }
    if (acted && !unveiled && !(busy && active.matches("input") && active.value)) {
      const news = [...root.querySelectorAll("[data-reveal]")].filter((node) => !before.has(node));
      news.forEach((node) => node.scrollIntoView({ block: "nearest" }));
    }
    if (unveiled) keys.releaseKeys(root, row.press);
    taps.guardTaps();
  };

  // Pointing at the board leaves the focus in its row, where an input method needs it.
  on("mousedown", (event) => {
    const field = root.querySelector(".cb-typed input");
    if (!field || !event.target.closest(".cb-stage") || event.target.closest(".drawer")) return;
    event.preventDefault();
    field.focus({ preventScroll: true });
  });
  on("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.copy !== undefined) browser.copy(button);
    if (button.matches(".key")) row.press(mainField(), button.dataset);
    if (!button.dataset.action) return;
    acted = true;
    const opens = button.matches("[data-action=tab]:not([aria-selected=true], [aria-pressed=true])");
    if (opens) keys.holdKeys();
    send(button.dataset.action, { ...button.dataset });
  });
  const typed = ({ target, isComposing, data }) => {
    if (target !== mainField()) return;
    if (!isComposing) row.tidy(target, data);
    line.keep(draftName(target), target.value || undefined);
    showRow();
    fitBoard(true);
  };
  on("input", typed);
  on("compositionend", typed);
  on("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const field = form.querySelector("[data-clear]");
    if (!form.dataset.action || field?.value === "") return;
    acted = true;
    const queued = line.waiting(panel, form.dataset.action) ? "yes" : "";
    send(form.dataset.action, { ...valuesOf(form), queued });
    // Cleared at once, so that a quick typist's next word does not join this one.
    if (field) {
      field.value = "";
      field.focus({ preventScroll: true });
      spent = field;
      typed({ target: field });
    }
  });
  const upload = async (input, file) => {
    acted = true;
    try {
      const content = await browser.read(file, Number(input.dataset.most));
      send(input.dataset.upload, { name: file.name, file: line.sendFile(panel, content) });
    } catch (error) {
      const text = `${file.name} cannot be read: ${error.message}.`;
      send("problem", { text, of: input.dataset.upload });
    }
    input.value = "";
  };
  on("change", ({ target }) => {
    const { form, files, name } = target;
    if (files?.length) upload(target, files[0]);
    else if (form?.dataset.change) send(form.dataset.change, { ...valuesOf(form), changed: name });
  });

  const hears = (target) => {
    if (!inView() || !(target instanceof Element)) return false;
    if (root.contains(target)) return true;
    const app = root.closest(".cb-app");
    if (app?.contains(target)) return true;
    const first = document.querySelector(".cb:not(.away):has(.cb-ask, [data-main])");
    return browser.ownsPage() && root === first && !target.closest(".cb, #cb-notice");
  };
  keys.listenToKeys(root, hears, row.press, signal);

  const answered = ({ detail: { panel: from, action, values, refused } }) => {
    if (from !== panel) return;
    const form = refused && root.querySelector(`form[data-action="${action}"]`);
    // The next digit must again be the first count.
    if (form && action === "reply" && form.dataset.step === values.step) form.focus();
    // A refused word comes back: mend it, or just type over it.
    const field = form && form.querySelector("[data-clear]");
    if (field && !field.value) {
      field.value = values.word;
      typed({ target: field });
      field.refused = true;
      line.keep(draftName(field), undefined); // a reload would bring it back without its reason
      if (!form.matches(".cb-typed")) field.select();
    }
    showRow();
  };
  line.addEventListener("answer", answered, { signal });
  model.on("change:_html", update);
  model.on("change:_shown", update);
  kernel.signal.addEventListener("abort", update, { signal });

  let settling;
  let reported = "";
  const report = () => {
    if (!inView()) return;
    const alone = !root.closest(".cb-app");
    const now = `${root.dataset.theme} ${width()}`;
    if (now !== reported && (alone || line.isNews(width()))) send("seen", { alone }, { quiet: true });
    reported = now;
  };
  const showLook = () => {
    root.dataset.theme = browser.isDark() ? "dark" : "light";
    fitBoard();
    clearTimeout(settling);
    settling = setTimeout(report, reported ? 200 : 0);
  };
  const resizes = new ResizeObserver(showLook);
  resizes.observe(root);
  if (browser.ownsPage()) resizes.observe(document.body); // a notice above moves the board
  addEventListener("resize", showLook, { signal });
  browser.watchTheme(showLook, signal);
  update();
  showLook();
  if (panel === "header") header.runHeader({ model, root, line, send, browser, signal });

  return () => {
    stop.abort();
    clearTimeout(settling);
    clearInterval(ticking);
    resizes.disconnect();
  };
}

export default { initialize, render };

// The line from one visitor's panels to the kernel.
//
// Actions go one at a time. Each stays in the queue, which outlasts a reload, until its answer is
// stored; the kernel knows a repeat by its id. So each takes effect exactly once.
// A reload may bring a new kernel, so each panel's draft is kept here too, with the files that
// it or the queue names. Each action carries the drafts that the last stored answer left.
// The page of `cowsbulls serve` listens for the events cb:action, cb:silent and cb:answered.

const SILENT_MS = 4000;
const RESEND_MS = 3000;
const LOOK_MS = 2000;
// A server drops a large message without a word, so a file goes in pieces of this many bytes.
const PIECE = 3 << 16;
const lines = new Map();

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const names = (values, piece) => Object.values(values ?? {}).includes(piece.values.file);
const announce = (name) => dispatchEvent(new Event(`cb:${name}`));

// Those of browser.js, which `lineOf` is handed.
let attempt, isDark, localDate, ownKey, ownsPage;

export function lineOf({ visit, store }, browser, Store) {
  ({ attempt, isDark, localDate, ownKey, ownsPage } = browser);
  if (!lines.has(visit)) lines.set(visit, new Line(store && new Store(store)));
  return lines.get(visit);
}

class Line extends EventTarget {
  #models = new Map();
  #heard = new Set();
  #queue = [];
  #draft = {};
  #pieces = [];
  #sent = null;
  #told = {};
  #resending;
  #silence;

  constructor(store) {
    super();
    this.store = store;
    if (!store) return;
    this.#draft = this.recall("draft") ?? {};
    this.#pieces = this.recall("pieces") ?? [];
    const piecesFor = (values) => this.#pieces.filter((piece) => names(values, piece));
    const actions = (this.recall("queue") ?? []).flatMap((e) => [...piecesFor(e.values), e]);
    this.#queue = [...Object.values(this.#draft).flatMap(piecesFor), ...actions];
    const look = () => {
      store.flush();
      const stale = store.behind || store.full !== this.#told.unsaved;
      if (!document.hidden && (stale || localDate() !== this.#told.today)) this.#sync();
    };
    addEventListener("storage", look);
    document.addEventListener("visibilitychange", look);
    setInterval(look, LOOK_MS);
    this.addEventListener("answer", look);
  }

  /** Keep a value for this tab, over a reload. In a notebook, the kernel outlives the page. */
  keep(name, value) {
    if (!this.store || !ownsPage()) return;
    attempt(() => sessionStorage.setItem(this.store.prefix + name, JSON.stringify(value)));
  }

  recall(name) {
    if (!this.store || !ownsPage()) return undefined;
    return attempt(() => JSON.parse(sessionStorage.getItem(this.store.prefix + name)));
  }

  join(panel, model) {
    this.#models.set(panel, model);
    model.on("msg:custom", (message) => {
      if (message.fetch) this.#sync(true);
      if (message.pong) this.#heard.add(panel);
      if (this.#sent && message.done === this.#sent.id) this.#answered(message);
      this.dispatchEvent(new Event("heard"));
    });
    // A closed panel answers nothing, and must not hold up the others.
    model.on("comm:close", () => {
      this.#models.delete(panel);
      if (this.#queue[0]?.panel === panel) this.#sent = null;
      this.#queue = this.#queue.filter((entry) => entry.panel !== panel);
      this.#next();
    });
    if (this.store) model.send({ action: "ping" });
    this.#next();
  }

  /** Whether the kernel has answered each of these panels, and every action. */
  isReady(panels) {
    return !this.#queue.length && panels.every((panel) => this.#heard.has(panel));
  }

  /** Whether the kernel would learn anything from a panel that is this wide. */
  isNews(width) {
    return width !== this.#told.width || isDark() !== this.#told.dark;
  }

  waiting(panel, action) {
    return this.#queue.findLast((entry) => entry.panel === panel && entry.action === action);
  }

  /** A `quiet` entry is the page's own doing, so nobody waits for it. */
  send(entry) {
    this.#queue.push(entry);
    if (!entry.quiet) announce("action");
    this.#next();
  }

  /** Queue a file, given in base 64, and return the id by which an action can name it. */
  sendFile(panel, text) {
    const file = newId();
    const step = (PIECE / 3) * 4;
    const count = Math.ceil(text.length / step) || 1;
    const pieces = Array.from({ length: count }, (_, n) => {
      const content = text.slice(n * step, (n + 1) * step);
      const values = { file, content, start: String(n * PIECE), last: n + 1 < count ? "" : "yes" };
      return { panel, action: "piece", values, quiet: true };
    });
    this.#queue.push(...pieces);
    this.#keepPieces(pieces);
    return file;
  }

  /** Keep the files that are still named. If one finds no room, the next kernel says so. */
  #keepPieces(fresh = []) {
    const wanted = [...Object.values(this.#draft), ...this.#queue.map((entry) => entry.values)];
    const kept = this.#pieces.filter((piece) => wanted.some((values) => names(values, piece)));
    if (!fresh.length && kept.length === this.#pieces.length) return;
    this.#pieces = [...kept, ...fresh];
    this.keep("pieces", this.#pieces);
  }

  #sync(always) {
    const [panel] = this.#models.keys();
    if (panel && (always || (this.#told.today && !this.#queue.length))) {
      this.send({ panel, action: "seen", quiet: true });
    }
  }

  #next() {
    const awaited = this.#queue.filter((entry) => !entry.quiet);
    this.keep("queue", awaited);
    this.keep("draft", this.#draft);
    if (awaited.length) this.#silence ??= setTimeout(() => announce("silent"), SILENT_MS);
    const [entry] = this.#queue;
    const model = this.#models.get(entry?.panel);
    if (this.#sent || !model) return;

    const { action, values, width } = entry;
    const address = location.origin + location.pathname;
    const stored = this.store?.news();
    const browser = { today: localDate(), dark: isDark(), unsaved: this.store?.full, width, address };
    if (ownsPage()) browser.key = ownKey();
    this.#told = { ...browser, width: width ?? this.#told.width };
    const message = { id: newId(), action, values, browser, stored, draft: this.#draft };
    this.#sent = message;
    const transmit = (wait) => {
      if (this.#sent !== message) return;
      this.#resending = setTimeout(() => transmit(Math.min(2 * wait, 10 * RESEND_MS)), wait);
      attempt(() => model.send(message));
    };
    transmit(RESEND_MS);
  }

  #answered({ refused, store, draft }) {
    clearTimeout(this.#resending);
    clearTimeout(this.#silence);
    this.#sent = this.#silence = null;
    const entry = (this.store?.commit(store) ?? true) && this.#queue.shift();
    if (entry) this.#draft = draft;
    this.#keepPieces();
    announce("answered");
    this.#next();
    if (entry) this.dispatchEvent(new CustomEvent("answer", { detail: { ...entry, refused } }));
  }
}

// The browser's storage, which all its tabs share. ui/store.py is the other end.

export class Store {
  // Each document as the kernel knows it to be stored, and those that found no room.
  #seen = {};
  #unsaved = {};

  constructor({ prefix, kinds }) {
    this.prefix = prefix;
    this.kinds = kinds;
  }

  #read(kind) {
    try {
      return localStorage.getItem(this.prefix + kind);
    } catch {
      return null;
    }
  }

  get behind() {
    return this.kinds.some((kind) => this.#read(kind) !== this.#seen[kind]);
  }

  get full() {
    return Object.keys(this.#unsaved).length > 0;
  }

  /** What other tabs have written, for the kernel to take up. */
  news() {
    const news = {};
    for (const kind of this.kinds) {
      const text = this.#read(kind);
      if (text === this.#seen[kind]) continue;
      news[kind] = this.#seen[kind] = text;
      delete this.#unsaved[kind];
    }
    return news;
  }

  /** Store an answer's documents. False if another tab wrote first: the kernel must go back. */
  commit(documents) {
    const kinds = Object.keys(documents);
    if (kinds.length && this.behind) {
      for (const kind of kinds) delete this.#seen[kind];
      return false;
    }
    Object.assign(this.#unsaved, documents);
    this.flush();
    return true;
  }

  /** All or nothing, so that a result is never stored without its game. */
  flush() {
    if (!this.full || this.behind) return;
    const written = [];
    try {
      for (const [kind, text] of Object.entries(this.#unsaved)) {
        localStorage.setItem(this.prefix + kind, text);
        written.push(kind);
      }
      Object.assign(this.#seen, this.#unsaved);
      this.#unsaved = {};
    } catch {
      for (const kind of written.reverse()) {
        if (this.#seen[kind] === null) localStorage.removeItem(this.prefix + kind);
        else localStorage.setItem(this.prefix + kind, this.#seen[kind]);
      }
    }
  }
}

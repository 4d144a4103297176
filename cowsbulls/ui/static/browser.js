// What only the browser can do: theme, date, storage, files and the clipboard.

const page = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const PIECE = 1 << 20;

// Under Voila the page is ours; in JupyterLab we are a guest in one cell.
const ownsPage = () => "cbServed" in page.dataset || document.body.dataset.voila === "voila";

function isDark() {
  if (page.dataset.cbTheme) return page.dataset.cbTheme === "dark";
  if ("cbServed" in page.dataset) return systemDark.matches;
  return document.body.dataset.jpThemeLight === "false";
}

function watchTheme(changed, signal) {
  const observer = new MutationObserver(changed);
  observer.observe(page, { attributeFilter: ["data-cb-theme"] });
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  systemDark.addEventListener("change", changed, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

function localDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function upload(input, send) {
  const [file] = input.files;
  if (!file) return;
  const most = Number(input.dataset.most);
  try {
    if (file.size > most) {
      throw new Error(`it is over the limit of ${most >> 20} MB`);
    }
    const content = await file.arrayBuffer();
    for (let start = 0; start === 0 || start < file.size; start += PIECE) {
      send("piece", { start: String(start) }, [content.slice(start, start + PIECE)]);
    }
    send(input.dataset.upload, { name: file.name });
  } catch (error) {
    send("problem", { text: `${file.name} cannot be read: ${error.message}.` });
  }
  input.value = "";
}

async function copy(button) {
  const field = button.closest(".cb-copy").querySelector("textarea");
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A classroom address is plain http, which has no clipboard API.
    field.select();
    copied = document.execCommand("copy");
  }
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

// Run by the header alone: hands over what is stored, and stores what comes back.
function connectStorage(model, root, send, signal) {
  const { prefix, kinds } = model.get("_storage");
  const attempt = (use) => {
    try {
      return use();
    } catch {
      return undefined;
    }
  };

  const hello = () => {
    const link = location.hash.startsWith("#challenge=") ? location.hash : "";
    // Once taken, the link must go, or a reload would start its game again.
    if (link) history.replaceState(null, "", location.pathname + location.search);
    const stored = kinds.map((kind) => [kind, attempt(() => localStorage.getItem(prefix + kind))]);
    const tab = attempt(() => sessionStorage.getItem(`${prefix}tab`));
    send("hello", { stored: Object.fromEntries(stored), link, tab });
  };

  let warned = false;
  model.on("msg:custom", ({ store }) => {
    if (!store) return;
    const saved = attempt(() => localStorage.setItem(prefix + store[0], store[1]) ?? true);
    if (!saved && !warned) {
      warned = true;
      send("problem", {
        text: "This browser's storage is full or switched off, so a reload will lose your game.",
      });
    }
  });
  model.on("change:_html", () => {
    const tab = root.querySelector("[data-tab]")?.dataset.tab;
    attempt(() => sessionStorage.setItem(`${prefix}tab`, tab));
  });

  const hostTheme = page.dataset.cbTheme;
  const showTheme = () => {
    const theme = model.get("_theme") === "auto" ? hostTheme : model.get("_theme");
    if (theme) page.dataset.cbTheme = theme;
    else delete page.dataset.cbTheme;
  };
  model.on("change:_theme", showTheme);
  showTheme();

  addEventListener("hashchange", hello, { signal });
  addEventListener(
    "storage",
    ({ key, newValue }) => {
      const kind = kinds.find((kind) => key === prefix + kind);
      if (kind) send("stored", { kind, text: newValue });
    },
    { signal },
  );
  hello();
}

// What only the browser can do: theme, date, files and the clipboard.

const page = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
// A server drops a large message without a word, so a file goes in pieces.
const PIECE = 1 << 18;

// Under Voila the page is ours; in JupyterLab we are a guest in one cell.
export const ownsPage = () => "cbServed" in page.dataset || document.body.dataset.voila === "voila";

/** The result of `use`, or undefined where the browser forbids it, as it may for storage. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function isDark() {
  if (page.dataset.cbTheme) return page.dataset.cbTheme === "dark";
  if ("cbServed" in page.dataset) return systemDark.matches;
  return document.body.dataset.jpThemeLight === "false";
}

export function watchTheme(changed, signal) {
  const observer = new MutationObserver(changed);
  observer.observe(page, { attributeFilter: ["data-cb-theme"] });
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  systemDark.addEventListener("change", changed, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Force "light" or "dark" on the page; "auto" gives way to the address, then the system. */
export function forceTheme(theme) {
  const asked = new URLSearchParams(location.search).get("theme");
  const forced = [theme, asked].find((each) => each === "light" || each === "dark");
  if (forced) page.dataset.cbTheme = forced;
  else delete page.dataset.cbTheme;
}

export function localDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function upload(input, send) {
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

export async function copy(button) {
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

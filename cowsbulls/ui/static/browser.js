// What only the browser can do: theme, date, files and the clipboard.

const page = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");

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

/** Call `gone` when a notebook's kernel ends. Returns a function that stops watching. */
export function watchKernel(model, gone) {
  // Our own page finds a new kernel by itself, and some notebooks do not show us theirs.
  const status = ownsPage() ? undefined : model.widget_manager?.kernel?.statusChanged;
  const changed = (_, now) => ["restarting", "autorestarting", "dead"].includes(now) && gone();
  status?.connect?.(changed);
  return () => status?.disconnect?.(changed);
}

const KEY = "cowsbulls:key";
const freshKey = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What a room knows this browser by. It is stored apart, so that no export passes it on. */
export function ownKey() {
  attempt(() => localStorage.getItem(KEY) ?? localStorage.setItem(KEY, freshKey));
  return attempt(() => localStorage.getItem(KEY)) ?? freshKey;
}

export function localDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The time until the next local midnight, as `7:05:09`. */
export function untilMidnight() {
  const seconds = Math.floor((new Date().setHours(24, 0, 0, 0) - Date.now()) / 1000);
  const two = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file's bytes in base 64, which can be both stored and sent as text. */
export function read(file, most) {
  return new Promise((resolve, reject) => {
    if (file.size > most) throw new Error(`it is over the limit of ${most >> 20} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export async function copy(button) {
  const field = button.closest(".cb-copy").querySelector("textarea");
  // A phone has a sheet for passing a result on. If that fails, the text is copied instead.
  if (button.dataset.copy === "share" && navigator.share && matchMedia("(pointer: coarse)").matches) {
    const failure = await navigator.share({ text: field.value }).catch((error) => error);
    if (!failure || failure.name === "AbortError") return;
  }
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A classroom address is plain http, which has no clipboard API.
    field.select();
    copied = document.execCommand("copy");
  }
  if (copied) button.focus({ preventScroll: true });
  else field.classList.remove("cb-unseen");
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

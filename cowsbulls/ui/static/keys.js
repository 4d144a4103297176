// The real keyboard. It works wherever the focus is, outside another field.
// `press` is that of row.js.

const FIELD = "textarea, input:not([type=radio], [type=checkbox], [type=file]), [contenteditable]";
const PRESSED_BY_ENTER = "button, summary, select, a";
const MOVES_CARET = ["ArrowLeft", "ArrowUp", "Home", "PageUp"];

// Ctrl with Alt is how Windows gives AltGr.
const isPlain = (event) => event.key && !event.metaKey && event.ctrlKey === event.altKey;

/** Two digits and Enter give the Solver a reply, and Backspace takes a digit back. */
function replyKey(form, key, target) {
  const chosen = (name) => form.querySelector(`[name=${name}]:checked`);
  if (key === "Enter" && !target.matches(PRESSED_BY_ENTER)) {
    form.requestSubmit();
  } else if (key === "Backspace") {
    const last = chosen("bulls") ?? chosen("cows");
    if (last) last.checked = false;
    (chosen("cows") ?? form).focus({ preventScroll: true });
  } else if (/^[0-9]$/.test(key)) {
    const name = document.activeElement === chosen("cows") ? "bulls" : "cows";
    const choice = form.querySelector(`[name=${name}][value="${key}"]`);
    if (!choice) return true;
    choice.checked = true;
    choice.focus();
  } else return false;
  return true;
}

function tabKey(key, target) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches("[role=tab]")) return false;
  const tabs = [...target.parentElement.children];
  tabs.at((tabs.indexOf(target) + step) % tabs.length).focus();
  return true;
}

const partsOf = (root) => [".cb-ask", "[data-main]"].map((part) => root.querySelector(part));

/** Type text, or press Enter or Backspace, where no real key lands: for paste and held keys. */
function enter(root, key, press) {
  const [form, field] = partsOf(root);
  const named = ["Enter", "Backspace"].includes(key);
  if (form) for (const each of named ? [key] : key) replyKey(form, each, form);
  field?.focus({ preventScroll: true });
  if (field) press(field, named ? { press: key } : { type: key });
}

// Keys pressed while another tab is opening are meant for that tab.
let held = null;
const HOLD_MS = 4000;

export function holdKeys() {
  held = { keys: [], until: performance.now() + HOLD_MS };
}

export function releaseKeys(root, press) {
  const keys = held?.keys ?? [];
  held = null;
  for (const key of keys) enter(root, key, press);
}

function hold(event) {
  const { key } = event;
  if (!(performance.now() < held?.until) || !isPlain(event)) return;
  if ([...key].length > 1 && !["Enter", "Backspace"].includes(key)) return;
  held.keys.push(key);
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("keydown", hold, true);

/** Close the question or the drawer that is open. Returns whether there was one. */
function escape(root) {
  const ways = ["[data-escape]", "[aria-expanded=true]", "details[open] > summary"];
  const control = ways.map((way) => root.querySelector(way)).find(Boolean);
  control?.click();
  return Boolean(control);
}

/** `hears(target)` says whether a key pressed there is meant for this panel. */
export function listenToKeys(root, hears, press, signal) {
  const pressed = (event) => {
    const { key, target } = event;
    if (!isPlain(event) || !hears(target)) return;
    if (key === "Enter" && (event.shiftKey || event.isComposing)) return;
    if (key === "Escape" && !event.isComposing && escape(root)) return event.stopPropagation();
    const [form, main] = partsOf(root);
    const field = main ?? root.querySelector(".cb-entry [data-focus]");
    const writes = [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
    const types = key === "Enter" ? !target.matches(PRESSED_BY_ENTER) : writes && key !== " ";
    if (target.matches(FIELD)) {
      // The row shows no caret, so it stays at the end.
      if (target.closest(".cb-typed") && MOVES_CARET.includes(key) && !event.isComposing) {
        event.preventDefault();
      }
    } else if (tabKey(key, target) || (form && replyKey(form, key, target))) {
      event.preventDefault();
    } else if (field && types) {
      field.focus({ preventScroll: true }); // the key then lands in it
    }
  };
  // JupyterLab takes any key as a shortcut, used here or not: M makes the cell Markdown.
  // It keeps Escape, the function keys, Shift+Enter and the keys with Ctrl.
  const keep = (event) => {
    const runs = event.key === "Enter" && event.shiftKey;
    if (isPlain(event) && !runs && !/^(Escape|F\d+)$/.test(event.key)) event.stopPropagation();
  };
  const pasted = (event) => {
    if (!hears(event.target) || event.target.matches(FIELD) || !partsOf(root).some(Boolean)) return;
    event.preventDefault();
    enter(root, event.clipboardData.getData("text"), press);
  };
  addEventListener("keydown", pressed, { capture: true, signal });
  root.addEventListener("keydown", keep, { signal });
  addEventListener("paste", pasted, { capture: true, signal });
}

// The real keyboard. It works wherever the focus is, outside another field.

const FIELD = "textarea, input:not([type=radio], [type=checkbox], [type=file]), [contenteditable]";
const PRESSED_BY_ENTER = "button, summary, select, a";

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

/** `hears(target)` says whether a key pressed there is meant for this panel. */
export function listenToKeys(root, hears, signal) {
  const pressed = (event) => {
    const { key, target } = event;
    if (!key || !hears(target) || event.metaKey || event.ctrlKey !== event.altKey) return;
    const [form, field] = [".cb-ask", "[data-main]"].map((part) => root.querySelector(part));
    const writes = [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
    const inField = target.matches(FIELD);
    let used = root.contains(target) && (inField ? writes : [" ", "Enter"].includes(key));
    if (key === "Enter") {
      if (event.shiftKey || event.isComposing) return;
      used = root.contains(target);
    }
    if (inField) {
      // The field has it.
    } else if (tabKey(key, target) || (form && replyKey(form, key, target))) {
      event.preventDefault();
      used = true;
    } else if (field && ((writes && key !== " ") || (key === "Enter" && !target.matches(PRESSED_BY_ENTER)))) {
      field.focus({ preventScroll: true }); // the key then lands in it
      used = true;
    }
    // JupyterLab would take it as a shortcut too. Every other key is left to it.
    if (used) event.stopPropagation();
  };
  const pasted = (event) => {
    if (!hears(event.target) || event.target.matches(FIELD)) return;
    const text = event.clipboardData.getData("text");
    const [form, field] = [".cb-ask", "[data-main]"].map((part) => root.querySelector(part));
    if (form) for (const digit of text.match(/\d/g) ?? []) replyKey(form, digit, form);
    if (!field) return;
    event.preventDefault();
    field.focus({ preventScroll: true });
    field.value += text;
    field.dispatchEvent(new InputEvent("input", { bubbles: true, data: text }));
  };
  addEventListener("keydown", pressed, { capture: true, signal });
  addEventListener("paste", pasted, { capture: true, signal });
}

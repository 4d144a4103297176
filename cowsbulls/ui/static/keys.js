// The keyboard: two digits and Enter give a reply; arrows move along the tabs.

function replyKey(event, form) {
  const { key, target } = event;
  if (target.matches("input:not([type=radio]), textarea")) return false;
  if (key === "Enter" && !target.matches("button, summary, select, a")) {
    form.requestSubmit();
    return true;
  }
  if (!/^[0-9]$/.test(key)) return false;
  const name = target.name === "cows" && target.checked ? "bulls" : "cows";
  const choice = form.querySelector(`[name=${name}][value="${key}"]`);
  if (choice) {
    choice.checked = true;
    choice.focus();
  }
  return true;
}

function tabKey({ key, target }) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches("[role=tab]")) return false;
  const tabs = [...target.parentElement.children];
  tabs.at((tabs.indexOf(target) + step) % tabs.length).focus();
  return true;
}

// Someone who taps Hint and then types means to guess, not to press Hint again with Enter.
function typeOn({ key, target }, field) {
  if (key.length === 1 && key !== " " && !target.matches("input, textarea, select")) field.focus();
}

function listenToKeys(root, signal) {
  const pressed = (event) => {
    if (root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const form = root.querySelector(".cb-ask");
    const field = root.querySelector(".cb-entry.main input");
    if (field) typeOn(event, field);
    if (tabKey(event) || (form && replyKey(event, form))) event.preventDefault();
    // JupyterLab would otherwise swallow Enter, even in a text field.
    if (event.key === "Enter" && !event.shiftKey) event.stopPropagation();
  };
  root.addEventListener("keydown", pressed, { signal });
  const onBody = (event) => ownsPage() && event.target === document.body && pressed(event);
  document.addEventListener("keydown", onBody, { signal });
}

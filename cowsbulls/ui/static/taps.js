// A tap acts on what the person saw: a second one never lands on a control that has just
// appeared under the finger.

const GUARD_MS = 500;
const NEAR_PX = 30;
const CONTROL = "button, input, select, summary, a";

let last = null;

// A control that is redrawn to do something else is another control.
const purpose = (control) => JSON.stringify({ ...control?.dataset });

/** Call after each redraw. */
export function guardTaps() {
  if (!last) return;
  const control = document.elementFromPoint(last.x, last.y)?.closest(CONTROL);
  if (control === last.control && purpose(control) === last.purpose) return;
  Object.assign(last, { control, purpose: purpose(control), until: performance.now() + GUARD_MS });
}

function tapped(event) {
  const { clientX: x, clientY: y, target } = event;
  // A click from the keyboard counts no taps.
  if (!event.detail || !target.closest?.(".cb")) return;
  if (last && performance.now() < last.until && Math.hypot(x - last.x, y - last.y) < NEAR_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    const control = target.closest(CONTROL);
    last = { x, y, control, purpose: purpose(control), until: 0 };
  }
}

// A menu opens as the button goes down, before any click.
for (const type of ["mousedown", "click"]) addEventListener(type, tapped, true);
addEventListener("keydown", () => (last = null), true);

// Keeps the page still while a button is pressed.
//
// Pressing a button takes the focus from a field, which commits the field's value. If the page were
// drawn then, a message could move the button from under the finger, and the click would be lost.

/** @type {Set<() => void>} */
const waiting = new Set();
let isPressed = false;

function release() {
  isPressed = false;
  const callbacks = [...waiting];
  waiting.clear();
  for (const callback of callbacks) callback();
}

/**
 * Calls `callback` now, or when the press that is under way ends.
 * @param {() => void} callback
 */
export function whenNotPressed(callback) {
  if (isPressed) waiting.add(callback);
  else callback();
}

/** @param {MouseEvent} event */
function press({ target, button }) {
  isPressed = !button && target instanceof Element && !!target.closest("button, a, summary, label");
}

// A touch sends these events too, once the finger lifts.
addEventListener("mousedown", press, { capture: true });
addEventListener("click", release, { capture: true });
addEventListener("mouseup", () => setTimeout(release));
for (const ending of ["dragstart", "contextmenu", "blur"]) addEventListener(ending, release);

// The Escape key closes whatever is open, one thing at a time, and the focus goes back.

/** @type {HTMLElement | undefined} */
let focusedBeforeNotice;

/** @param {FocusEvent} event */
function noteFocus({ target }) {
  if (target instanceof HTMLElement && !target.closest(".notices")) focusedBeforeNotice = target;
}

/** @type {(selector: string) => HTMLElement | undefined} */
const lastOnShow = (selector) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].findLast(
    (element) => element.offsetParent,
  );

/** A dialog closes by itself. Any other button that closes something is marked `data-escape`. */
function closeSomething() {
  const focused = document.activeElement;
  if (document.querySelector("dialog[open]")) return;
  const close = lastOnShow(".notices .close");
  if (close) {
    close.click();
    return focusedBeforeNotice?.focus({ preventScroll: true });
  }
  const help = lastOnShow(".help");
  if (help) {
    help.classList.add("dismissed");
    return focused?.addEventListener("blur", () => help.classList.remove("dismissed"), {
      once: true,
    });
  }
  const cancel = lastOnShow("[data-escape]");
  if (cancel) return cancel.click();
  const open = "details[open]:not(.stays-open)";
  const folder = focused?.closest(open) ?? lastOnShow(open);
  folder?.removeAttribute("open");
  if (folder?.contains(focused)) folder.querySelector("summary")?.focus();
}

export function closeOnEscape() {
  document.addEventListener("focusin", noteFocus);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSomething());
}

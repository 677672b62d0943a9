// Telling and asking the visitor things, wherever the page is scrolled to.

import { el, fill } from "./dom.js";

/** `tell(...contents)` floats over the page until it is closed, replaced or cleared. */
export function notices() {
  const element = el("div.notices", { role: "alert" });
  const clear = () => fill(element);
  const close = () => el("button.close", { "aria-label": "Close", onclick: clear }, "×");
  const tell = (...contents) => fill(element, el("div.notice", el("p", contents), close()));
  return { element, tell, clear };
}

/** Resolves to true if the visitor chooses `yes`. An extra Enter chooses `no`. */
export function confirmed(parent, question, { yes, no }) {
  const dialog = el(
    "dialog",
    { "aria-label": question },
    el("p", question),
    el(
      "div.row",
      el("button", { onclick: () => dialog.close("yes") }, yes),
      el("button.primary", { onclick: () => dialog.close(), autofocus: true }, no),
    ),
  );
  parent.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

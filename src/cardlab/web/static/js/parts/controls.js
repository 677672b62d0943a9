// The buttons on a table, and the coach's switch.

import { el, fill } from "./dom.js";
import { recall, remember } from "./memory.js";

/** The second click of a double click is ignored: it would land on the next move's button. */
export function action(text, act, { key, kind } = {}) {
  const onclick = (event) => event.detail < 2 && act();
  const hint = key && el("kbd", { "aria-hidden": "true" }, key.toUpperCase());
  return el(
    kind ? `button.${kind}` : "button",
    { type: "button", onclick, "aria-keyshortcuts": key },
    text,
    hint,
  );
}

/** Holds the moves on offer. Their keys work while the focus is on the table. */
export function moveBar(table) {
  const element = el("div.moves", { role: "group", "aria-label": "Your move", tabindex: -1 });
  table.tabIndex = -1;
  table.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const button = [...element.querySelectorAll("[aria-keyshortcuts]")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === event.key?.toLowerCase(),
    );
    // A held key must not play move after move.
    if (button || (event.repeat && ["Enter", " "].includes(event.key))) event.preventDefault();
    if (!event.repeat) button?.click();
  });

  function offer(...controls) {
    const { activeElement, body } = document;
    const followed = activeElement === body || table.contains(activeElement);
    fill(element, controls);
    // On a touch screen, focusing a text box would raise the keyboard on every deal.
    const wanted = matchMedia("(pointer: coarse)").matches ? "button" : "input, button";
    if (!followed) return;
    const first = element.querySelector(wanted);
    first?.focus({ preventScroll: true });
    first?.select?.();
  }
  return { element, offer };
}

/** A panel that is switched off until asked for. `show(contents)` keeps it up to date. */
export function coachPanel(game, pitch) {
  const key = `${game}-coach`;
  const toggle = el("input", { type: "checkbox", role: "switch", checked: recall(key) === true });
  const body = el("div.advice", { "aria-live": "polite" });
  let advice;
  const refresh = () => fill(body, toggle.checked ? advice : el("p.small", pitch));
  toggle.addEventListener("change", () => {
    remember(key, toggle.checked);
    refresh();
  });
  return {
    element: el("section.panel.coach", el("h2", el("label.switch", "Coach", toggle)), body),
    show(...contents) {
      advice = contents;
      if (toggle.checked || !body.firstChild) refresh();
    },
  };
}

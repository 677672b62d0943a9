// Cards as elements, named for screen readers. A card's name is like "10♥".

import { back, face } from "./artwork.js";
import { el, fill } from "./dom.js";

export const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
export const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };

export const rankOf = (name) => name.slice(0, -1);
export const suitOf = (name) => name.at(-1);
export const colourOf = (name) => ("♦♥".includes(suitOf(name)) ? "red" : "black");
export const spoken = (name) =>
  `${RANK_WORDS[rankOf(name)] ?? rankOf(name)} of ${SUITS[suitOf(name)]}`;

/** Face down without a name. */
export function card(name) {
  if (!name) return el("div.card", { role: "img", "aria-label": "a card face down" }, back());
  const label = { role: "img", "aria-label": spoken(name) };
  return el(`div.card.${colourOf(name)}`, label, face(rankOf(name), suitOf(name)), back());
}

/** A place on the table. A card that is new to it turns over, after `wait` others have. */
export function place() {
  const element = el("div.place");
  let showing;
  function show(name, { mark = "", wait = 0, fresh = false } = {}) {
    element.dataset.mark = mark;
    if (name === showing && !fresh) return;
    showing = name;
    const drawn = name !== undefined && card(name);
    if (name) {
      drawn.classList.add("turning");
      drawn.style.setProperty("--wait", wait);
    }
    fill(element, drawn);
  }
  return { element, show };
}

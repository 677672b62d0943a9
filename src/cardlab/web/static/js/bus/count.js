// The adviser's count: a position, and the turns since. It is plain data, and never changes.

import { CASH_OUT } from "./advice.js";

const MOST_TURNS = 500;

export const FULL_DECK = { table: [], seen: [], turns: [] };

/** A turn is { guess, card }, with no card for cashing out. */
export const withTurn = (count, turn) => ({ ...count, turns: [...count.turns, turn] });

/** Without a `card`, the turn is taken out. */
export const corrected = (count, place, card) => ({
  ...count,
  turns: count.turns.flatMap((turn, at) => (at !== place ? turn : card ? { ...turn, card } : [])),
});

export const afterShuffle = ({ earlier, ...count }) => ({ ...FULL_DECK, earlier: count });

/** The count before its last step, or undefined if it has none. */
export const undone = (count) =>
  count.turns.length ? { ...count, turns: count.turns.slice(0, -1) } : count.earlier;

/** Its fields in a request for advice. */
export const fieldsOf = ({ table, seen, turns }) => ({
  table,
  seen,
  turns: turns.map(({ guess, card }) => (guess === CASH_OUT ? guess : `${guess} ${card}`)),
});

/** The count as `advice` read it. A very long one starts again from where it has got to. */
export function asRead(count, { table, seen, turns }) {
  if (turns.length > MOST_TURNS) return { table, seen, turns: [] };
  // The guess as it was given stays, since a later correction may make it fit again.
  return { ...count, turns: count.turns.map((turn, at) => ({ ...turn, card: turns[at].card })) };
}

/** The places, among the turns, of the cards that are on the table or out of the deck. */
export function placesSeen({ turns, gone, table }) {
  const places = [...turns.keys()].filter(
    (at) => turns[at].card && turns[at].verdict !== "redrawn",
  );
  return places.slice(Math.max(0, places.length - Math.max(gone.length, table.length)));
}

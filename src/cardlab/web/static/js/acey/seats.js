// The seats round a pot: choosing who sits in them, and showing what they hold.

import { el, range } from "../parts/dom.js";
import { dollars } from "../parts/format.js";
import { labelsOf } from "../parts/choices.js";

export const HUMAN = "human";

export const hasPot = (values) => Number(values.seats) > 0;

/** For a form: a pot's own rules show only at a pot, and do not outlast a change of preset. */
export const POT_LAYOUT = {
  applies: { pot_ante: hasPot, empty_pot: hasPot },
  resetByPreset: ["seats"],
  usual: (values) => (hasPot(values) ? { deals: "100" } : {}),
};

/** A menu for each seat, and the stake of any player who bets flat. With `people`, seat 1 is one. */
export function seatOptions(book, { people } = {}) {
  const options = { ...(people && { [HUMAN]: "A person" }), ...labelsOf(book.players) };
  const [usual] = Object.keys(book.players);
  const menus = range(book.max_seats).map((place) => ({
    name: `seat_${place + 1}`,
    label: `Seat ${place + 1}`,
    options,
    value: people && place === 0 ? HUMAN : usual,
    applies: ({ seats }) => place < Number(seats),
  }));
  const playersIn = (values) =>
    hasPot(values)
      ? menus.filter((menu) => menu.applies(values)).map(({ name }) => values[name])
      : [values.player];
  const applies = (values) => playersIn(values).includes("flat");
  return [...menus, { name: "stake", label: "Flat stake", placeholder: "1", applies }];
}

/** The players that those menus hold, in order; undefined without a pot. */
export function seated(options) {
  const players = Object.entries(options).filter(([name]) => name.startsWith("seat_"));
  return players.length ? players.map(([, player]) => player) : undefined;
}

export const seatList = ({ seats, seat: turn, outcome }) =>
  seats.map(({ name, bankroll }, seat) =>
    el(
      "li",
      { "aria-current": seat === turn && !outcome && "true" },
      el("span", name),
      el("b", dollars(bankroll)),
    ),
  );

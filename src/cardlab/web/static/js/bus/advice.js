// Ride the Bus's advice, in words and as meters.

import { el } from "../parts/dom.js";
import { meters } from "../parts/figures.js";
import { decimal, percent, times, titled, whole } from "../parts/format.js";

/** @import { RuleBook, Values } from "../parts/choices.js" */
/** @import { Answer } from "../parts/state.js" */

/** @param {Values} values */
const isRide = ({ payouts }) => !/\d/.test(payouts);

/** For a form: with payouts a miss has no price. */
export const RIDE_RULES = { drinks: isRide, unit: isRide };

/**
 * For a form: unless the preset says, shuffle `when`. With payouts each game has a full deck.
 * @type {(book: RuleBook, values: Values, when: string) => Values}
 */
export function usualShuffle(book, values, when) {
  const usual = isRide(values) ? when : "attempt";
  return { shuffle: book.presets[values.rules]?.values.shuffle || usual };
}

/** @type {(count: number, unit: { one: string, many: string }) => string} */
export const inUnits = (count, unit) => `${whole(count)} ${count === 1 ? unit.one : unit.many}`;

/** @type {(mean: number, unit: { many: string }) => string} */
export const extraInUnits = (mean, unit) =>
  `${mean < 0.005 ? "under 0.01" : decimal(mean, 2)} ${unit.many}`;

/** @param {Answer} advice */
export function bestInWords({ equally_good: best, options }) {
  if (best.length === 4) return "Any suit";
  if (best.length === 2 && options.length === 2) return "Either";
  return titled(best.join(" or "));
}

/** @param {Answer} advice Its `unit` is the word for the price of a miss. */
export function optionMeters({ options, equally_good: best, unit }) {
  const fewest = options.find((/** @type {Answer} */ { guess }) => guess === best[0]).drinks;
  /** @param {Answer} option */
  function note({ chance, payout, drinks }) {
    if (payout) return `returns ${times(payout.value)}`;
    const extra = drinks.value - fewest.value;
    const cost = extra > 0 ? `${extraInUnits(extra, unit)} more` : `fewest ${unit.many}`;
    return chance.exact.includes("/") ? `${chance.exact} · ${cost}` : cost;
  }
  return meters(
    options.map((/** @type {Answer} */ option) => ({
      name: titled(option.guess),
      share: option.chance.value,
      text: percent(option.chance.value),
      note: note(option),
      best: best.length < options.length && best.includes(option.guess) && "best",
    })),
  );
}

/** How the options were valued, and any warnings. */
export const methodNotes = (/** @type {Answer} */ { notes }) =>
  notes.map((/** @type {string} */ note) => el("p.small", note));

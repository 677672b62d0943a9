// Ride the Bus's advice, in words and as meters.

import { meters } from "../parts/figures.js";
import { percent, times, titled, whole } from "../parts/format.js";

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

/** @param {Answer} advice */
export function bestInWords({ equally_good: best, options }) {
  if (best.length === 4) return "Any suit";
  if (best.length === 2 && options.length === 2) return "Either";
  return titled(best.join(" or "));
}

/** @param {Answer} advice */
export const optionMeters = ({ options, equally_good: best }) =>
  meters(
    options.map((/** @type {Answer} */ { guess, chance, payout }) => ({
      name: titled(guess),
      share: chance.value,
      text: percent(chance.value),
      note: payout ? `returns ${times(payout.value)}` : chance.exact.includes("/") && chance.exact,
      best: best.length < options.length && best.includes(guess) && "best",
    })),
  );

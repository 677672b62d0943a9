// Ride the Bus's advice, in words and as meters.

import { meters } from "../parts/figures.js";
import { percent, times, titled } from "../parts/format.js";

export const CASH_OUT = "cash-out";

/** For a form: a preset that does not say when to shuffle is shuffled `when`. */
export const usualShuffle = (book, { rules }, when) =>
  book.presets[rules]?.values.shuffle ? {} : { shuffle: when };

export function bestInWords({ equally_good: best, options }) {
  if (best.length === 4) return "Any suit";
  if (best.length === 2 && options.length === 2) return "Either";
  return titled(best.join(" or "));
}

export const optionMeters = ({ options, equally_good: best }) =>
  meters(
    options.map(({ guess, chance, payout }) => ({
      name: titled(guess),
      share: chance.value,
      text: percent(chance.value),
      note: payout ? `returns ${times(payout.value)}` : chance.exact.includes("/") && chance.exact,
      best: best.length < options.length && best.includes(guess) && "best",
    })),
  );

// Ride the Bus's house rules as form fields, and its advice as meters.

import { api } from "../parts/api.js";
import { meters } from "../parts/figures.js";
import { presetsAsText } from "../parts/form.js";
import { percent, times, titled } from "../parts/format.js";

export const QUESTIONS = ["Red or black", "Higher or lower", "Inside or outside", "Which suit"];

export const PRESET = {
  name: "rules",
  label: "Game",
  wide: true,
  options: {
    classic: "Classic: a drink for each miss",
    "schedule-1": "Casino: Schedule I's payouts",
  },
};

export const HOUSE_RULES = [
  {
    name: "ties",
    label: "Ties",
    options: { lose: "Lose", win: "Win", "higher-inside": "Higher, inside", redraw: "Are redrawn" },
  },
  { name: "ace", label: "Ace", options: { low: "Low", high: "High" } },
  {
    name: "shuffle",
    label: "Shuffle",
    options: { empty: "When empty", attempt: "Each attempt", card: "Every card" },
  },
  { name: "decks", label: "Decks" },
  { name: "ranks", label: "Ranks" },
  { name: "drinks", label: "Drinks for a miss" },
  { name: "payouts", label: "Payouts" },
];

export const FOLDED_RULES = [PRESET, ...HOUSE_RULES.map((spec) => ({ ...spec, more: true }))];

export const loadPresets = async (usualShuffle) =>
  presetsAsText((await api("presets")).bus, { shuffle: usualShuffle, payouts: "none" });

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

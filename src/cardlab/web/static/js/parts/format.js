// Numbers as words and figures.

import { boundAfterNone, medianRange } from "./samples.js";

const LONGEST_FRACTION = 24;

export const decimal = (value, places) =>
  value
    .toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places })
    .replace("-", "−");
export const whole = (value) => value.toLocaleString("en");
export const dollars = (amount) => `$${whole(amount)}`;
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (value, places) => (value > 0 ? "+" : "") + decimal(value, places);
export const times = (value) => `${value.toLocaleString("en", { maximumFractionDigits: 3 })}×`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const titled = (word) => capitalised(word).replaceAll("-", " ");
export const brief = (value) => value.toLocaleString("en", { notation: "compact" });

/** Never rounds a possibility to 0%, or a doubt to 100%. */
export function percent(chance, places = 1) {
  const least = 10 ** -places;
  if (chance > 0 && 100 * chance < least / 2) return `< ${decimal(least, places)}%`;
  if (chance < 1 && 100 * chance >= 100 - least / 2) return `> ${decimal(100 - least, places)}%`;
  return chance === 0 || chance === 1 ? `${100 * chance}%` : `${decimal(100 * chance, places)}%`;
}

/** One of the API's numbers, as its `text` and a `note` on how well it is known. */
function described({ value, exact, stderr }, scale, write) {
  if (stderr !== undefined) {
    const error = scale * stderr;
    const places = error ? Math.min(6, Math.max(0, 1 - Math.floor(Math.log10(error)))) : 2;
    return { text: write(value, places), note: `± ${write(stderr, places)}, simulated` };
  }
  const fraction = exact?.includes("/") && exact.length <= LONGEST_FRACTION;
  const note = fraction ? `exactly ${exact.replace("-", "−")}` : exact ? "exact" : "computed";
  return { text: write(value, 2), note };
}

/** What a sample says of a chance that it never saw. The bound is rounded up, to two digits. */
export function unseenBound(trials) {
  const bound = 100 * boundAfterNone(trials);
  const places = Math.max(0, 1 - Math.floor(Math.log10(bound)));
  return `${decimal(Math.ceil(bound * 10 ** places) / 10 ** places, places)}%`;
}

export function asChance(number) {
  const { value, trials } = number;
  if (!trials) return described(number, 100, percent);
  const bound = `under ${unseenBound(trials)}, with 95% confidence`;
  return value
    ? { text: "Every time", note: `in the sample: exceptions are ${bound}` }
    : { text: "None seen", note: `in the sample: the chance is ${bound}` };
}

export function asMedian(distribution) {
  const [text, range] = [whole(distribution.median), medianRange(distribution)];
  if (!range) return { text, note: "exact" };
  const span = range[0] === range[1] ? "simulated" : range.map(whole).join(" to ");
  return { text, note: `${span}, with 95% confidence` };
}

export const asAmount = (number) => described(number, 1, decimal);

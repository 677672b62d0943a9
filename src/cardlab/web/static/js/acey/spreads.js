// The working behind Acey Ducey's odds, spread by spread.

import { el } from "../parts/dom.js";
import { panel, table } from "../parts/figures.js";
import { percent, signed, whole } from "../parts/format.js";

function sum({ wins, misses, posts, payout, worst, cards }) {
  const weighed = (count, stakes) => (stakes > 1 ? `${count}×${stakes}` : count);
  const losses = worst > 1 ? `${misses} − ${weighed(posts, worst)}` : misses + posts;
  return `(${weighed(wins, payout)} − ${losses})/${cards}`;
}

/** A narrow table breaks the line before the equals sign, and not after it. */
const worked = (working, result) => [el("span.small", working), " =\u00a0", result];

export function spreadsPanel({ spreads, ways, rules, win, favourable, house_edge: edge }) {
  const good = spreads.filter(({ ev }) => ev.value > 0);
  const rows = spreads.map((row) => ({
    marked: good.includes(row),
    cells: [
      row.label,
      whole(row.ways),
      worked(`${row.working.wins}/${row.working.cards}`, percent(row.win.value)),
      worked(sum(row.working), signed(row.ev.value, 3)),
      ...(rules.ante ? [] : [row.kelly.value ? percent(row.kelly.value) : ""]),
    ],
  }));
  const headings = ["Ranks between", "Ways", "Chance", "Won − lost, per dollar"];
  if (!rules.ante) headings.push("Kelly stake");
  const unit = rules.decks ? "cards" : "ranks";
  return panel(
    `The working${rules.shuffle === "empty" ? " for a shoe's first deal" : ""}, spread by spread`,
    el(
      "p",
      `There are ${whole(ways)} equally likely ways to deal two ${unit} that are played. For each, count the third ${unit} that win and those that lose.`,
    ),
    table("The shaded spreads favour the player", headings, rows, { wrap: true }),
    el(
      "p.small",
      rules.ante
        ? "The ante fixes the stake, so there is no Kelly stake to choose."
        : "The Kelly stake is the share of a bankroll to bet that makes it grow fastest in the long run.",
    ),
    good.length > 0 &&
      el(
        "p",
        `Favourable deals: (${good.map((row) => whole(row.ways)).join(" + ")}) / ${whole(ways)} = ${favourable.exact}.`,
      ),
    el(
      "p",
      `Weighting each chance by its ways gives ${win.exact}, the chance of winning when you bet on every deal.`,
    ),
    edge &&
      el(
        "p",
        `Weighting each gain per dollar by its ways, twice over where a raise is allowed and pays, leaves the house ${edge.exact} of every ante.`,
      ),
    edge && rules.pair === "push" && el("p.small", "A pair cannot be raised."),
  );
}

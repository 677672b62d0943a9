// The end of a ride: its place among all rides, and the guesses that cost something.

import { el } from "../parts/dom.js";
import { histogram, meters, panel, table } from "../parts/figures.js";
import { decimal, percent, times, titled, whole } from "../parts/format.js";

function payouts({ odds, payout }) {
  return meters(
    odds.returns.map(({ payout: paid, chance }) => ({
      name: `Best play is paid ${times(paid.value)}`,
      share: chance.value,
      text: percent(chance.value),
      best: paid.value === payout.value && "yours",
    })),
  );
}

function poorGuesses({ poor_guesses: poor, rules, cost }, unit) {
  if (!poor.length) return el("p", "Every move was the best one.");
  const priced = ({ guess, drinks, payout }) =>
    `${titled(guess)} ${payout ? times(payout.value) : decimal(drinks.value, 3)}`;
  const loss = rules.payouts
    ? `${times(cost.value)} the stake`
    : `${decimal(cost.value, 3)} ${unit.many}`;
  const figure = rules.payouts ? "mean return" : `mean ${unit.many} to go`;
  const isRunning = !rules.payouts && rules.shuffle === "empty";
  const rows = poor.map(({ turn, table: cards, made, best }) => [
    whole(turn),
    cards.join(" "),
    priced(made),
    priced(best),
  ]);
  return el(
    "details",
    el("summary", `The coach would change ${whole(poor.length)} of your moves, worth ${loss}`),
    table(`Poor moves, by ${figure}`, ["Turn", "Table", "You chose", "Best"], rows, { wrap: true }),
    isRunning && el("p.small", "The cards are counted, and a new attempt is valued as on a full deck."),
  );
}

export const summaryPanel = (summary, unit) =>
  panel(
    summary.rules.payouts ? "Your game among all games" : "Your ride among all rides",
    el("p", summary.verdict),
    summary.rules.payouts
      ? payouts(summary)
      : histogram(summary.odds.cards, "cards", summary.cards),
    poorGuesses(summary, unit),
  );

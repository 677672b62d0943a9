// Ride the Bus's odds: exact with their working, or simulated for a running deck.

import { el } from "../parts/dom.js";
import { explorer } from "../parts/explorer.js";
import { distributionPanel, meters, panel, sampleNote, table, tiles } from "../parts/figures.js";
import { SEED } from "../parts/form.js";
import { asAmount, asChance, percent, times, titled } from "../parts/format.js";
import { HOUSE_RULES, loadPresets, PRESET, QUESTIONS } from "./rules.js";

const PLAYERS = {
  dumb: "Dumb: counts no cards",
  observant: "Observant: minds the suits",
  smart: "Smart: counts every card",
  random: "Random: guesses anything",
};
const SPECS = [
  PRESET,
  { name: "player", label: "Player", options: PLAYERS, wide: true },
  ...HOUSE_RULES,
  { name: "games", label: "Games", value: "500,000", more: true },
  { ...SEED, more: true },
];

function stagesPanel({ stages }) {
  const meter = (chance, stage) => ({
    name: QUESTIONS[stage],
    share: chance?.value ?? 0,
    ...(chance ? asChance(chance) : { text: "never reached" }),
  });
  return panel("Each question, once you reach it", meters(stages.map(meter)));
}

function workingPanel({ steps, by_rank: byRank, by_gap: byGap }) {
  const cells = ({ guess, chance }) => [titled(guess), chance.exact, percent(chance.value)];
  const columns = ["Guess", "Right", "Chance"];
  const [colour, ranks, gaps, ...conclusions] = steps.map((step) => el("p", step));
  return panel(
    "The working",
    colour,
    el(
      "div.pair.steps",
      el(
        "div",
        ranks,
        table(
          "By the first card",
          ["Rank", ...columns],
          byRank.map((row) => [row.case, ...cells(row)]),
        ),
      ),
      el(
        "div",
        gaps,
        table(
          "By the gap between the first two",
          ["Gap", "Cases", ...columns],
          byGap.map((row) => [row.case, row.cases.exact, ...cells(row)]),
        ),
      ),
    ),
    conclusions,
  );
}

function casinoPanel({ policy, returns, payout }) {
  const moves = (stage, heading) =>
    table(
      QUESTIONS[stage - 1],
      [heading, "Move", "Playing on returns"],
      policy
        .filter((line) => line.stage === stage)
        .map((line) => ({
          marked: line.move === "cash out",
          cells: [line.case, titled(line.move), times(line.payout.value)],
        })),
    );
  const terms = returns.map((each) => `${each.payout.exact} × ${each.chance.exact}`);
  return panel(
    "Best play, and when to cash out",
    meters(
      returns.map((each) => ({
        name: `Paid ${times(each.payout.value)}`,
        share: each.chance.value,
        ...asChance(each.chance),
      })),
    ),
    el("p", `The mean return is ${terms.join(" + ")} = ${payout.exact}.`),
    el("div.pair", moves(2, "First card"), moves(3, "Gap")),
  );
}

async function explore(ask, values, add) {
  const { games, seed, ...question } = values;
  const exact = await ask("bus/odds", question);
  const odds = exact.approximate ? await ask("bus/simulate", values) : exact;
  const casino = Boolean(odds.rules.payouts);
  add(
    tiles(
      ["All four in one attempt", asChance(odds.win)],
      casino
        ? ["Best play returns, per $1", asAmount(odds.payout)]
        : ["Cards in a ride", asAmount(odds.cards.mean)],
      !casino && ["Drinks in a ride", asAmount(odds.drinks.mean)],
    ),
    odds.notes.map((note) => el("p.notice", note)),
    exact.approximate && [
      el("p.small", "On a running deck one attempt affects the next, so there is no exact answer."),
      sampleNote(odds),
    ],
    stagesPanel(odds),
    casino
      ? casinoPanel(exact)
      : el(
          "div.pair",
          distributionPanel("Cards in a ride", odds.cards, "cards"),
          distributionPanel("Drinks in a ride", odds.drinks, "drinks"),
        ),
    !exact.approximate && workingPanel(exact.working),
  );
}

export async function show(main) {
  return explorer(main, {
    specs: SPECS,
    presets: await loadPresets("attempt"),
    more: "Simulating a running deck",
    explore,
  });
}

// Ride the Bus's odds: exact with their working, or simulated for a running deck.

import { labelsOf } from "../parts/choices.js";
import { el } from "../parts/dom.js";
import { explorer, oneSection, sampling } from "../parts/explorer.js";
import { distributionPanel, meters, panel, sampleNote, table, tiles } from "../parts/figures.js";
import {
  asAmount,
  asChance,
  asMedian,
  capitalised,
  percent,
  times,
  titled,
} from "../parts/format.js";
import { hasCompiler } from "../parts/transport.js";
import { RIDE_RULES, usualShuffle } from "./advice.js";
import { QUESTIONS } from "./route.js";

const WHY_SIMULATED =
  "On a running deck one attempt affects the next, so there is no exact answer.";

function stagesPanel({ stages }) {
  const meter = (chance, stage) => ({
    name: QUESTIONS[stage],
    share: chance?.value ?? 0,
    ...(chance ? asChance(chance) : { text: "never reached" }),
  });
  return panel("Each question, when you answer it", meters(stages.map(meter)));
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
      [heading, "Move", "Playing on returns", "Cashing out"],
      policy
        .filter((line) => line.stage === stage)
        .map((line) => ({
          marked: line.move === "cash out",
          cells: [
            line.case,
            titled(line.move),
            times(line.payout.value),
            times(line.cash_out.value),
          ],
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
    moves(4, "Cards"),
  );
}

function headlines({ odds, words: { unit } }) {
  const isCasino = Boolean(odds.rules.payouts);
  return [
    ["All four in one attempt", asChance(odds.win)],
    !isCasino && ["Mean cards in a ride", asAmount(odds.cards.mean)],
    !isCasino && [`Mean ${unit.many} in a ride`, asAmount(odds.drinks.mean)],
    isCasino && ["Best play's mean return on $1", asAmount(odds.payout)],
    odds.player_payout && ["This player's mean return on $1", asAmount(odds.player_payout)],
  ];
}

const medians = ({ odds, words: { unit } }) =>
  odds.rules.payouts
    ? []
    : [
        ["Median cards in a ride", asMedian(odds.cards)],
        [`Median ${unit.many} in a ride`, asMedian(odds.drinks)],
      ];

function draw(answers) {
  const {
    odds,
    words: { unit },
  } = answers;
  return [
    tiles(...headlines(answers)),
    odds.seed && el("p.small", WHY_SIMULATED),
    odds.seed && sampleNote(odds),
    stagesPanel(odds),
    odds.rules.payouts
      ? casinoPanel(odds)
      : el(
          "div.pair",
          distributionPanel("Cards in a ride", odds.cards, "cards"),
          distributionPanel(`${capitalised(unit.many)} in a ride`, odds.drinks, unit.many),
        ),
    odds.working && workingPanel(odds.working),
  ];
}

const answersTo = async ({ words, options: { player }, sample }) => ({
  odds: await sample("bus/odds", { player }),
  words,
});

const form = (book) => ({
  options: [
    { name: "player", label: "Player", options: labelsOf(book.players), value: "dumb", wide: true },
    ...sampling("500,000", "300"),
  ],
  unfolded: book.rules.map(({ name }) => name),
  applies: RIDE_RULES,
  fold: "Simulating a running deck",
  usual: (values) => ({
    // Smart differs from Observant only on a deck that runs on.
    ...usualShuffle(book, values, values.player === "smart" ? "empty" : "attempt"),
    // There, Best solves every attempt afresh, which is slow.
    ...(values.player === "best" && { games: hasCompiler() ? "10,000" : "30" }),
  }),
});

export const show = (frame, visit) =>
  explorer(frame, visit, "bus", { form, ...oneSection({ answersTo, draw, headlines, medians }) });

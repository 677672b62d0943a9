// Acey Ducey's odds: each spread with its working, and the chance of breaking the bank.

import { labelsOf } from "../parts/choices.js";
import { explorer, sampling } from "../parts/explorer.js";
import { tiles } from "../parts/figures.js";
import { asChance, asMedian } from "../parts/format.js";
import { problemOf } from "../parts/state.js";
import { hasCompiler } from "../parts/transport.js";
import { potPanels, potTiles } from "./pot.js";
import {
  computedRace,
  estimatedRace,
  gamesPanel,
  gamesTiles,
  planPanel,
  planTile,
  raceTiles,
  sampledRace,
  shorterLengths,
} from "./race.js";
import { hasPot, POT_LAYOUT, seated, seatOptions } from "./seats.js";
import { spreadsPanel } from "./spreads.js";

function oneDeal({ odds: { rules, win, favourable, house_edge: edge, element_of_risk: risk } }) {
  const isShoe = rules.shuffle === "empty";
  const counting = { text: "Varies", note: "with the cards left in the shoe" };
  return [
    [isShoe ? "A bet on a shoe's first deal wins" : "Betting on every deal wins", asChance(win)],
    [`${isShoe ? "First deals" : "Deals"} that favour you`, asChance(favourable)],
    rules.ante > 0 && ["House edge, per ante", edge ? asChance(edge) : counting],
    risk && ["House edge, per dollar staked", asChance(risk)],
  ];
}

const sections = {
  deal: { title: "One deal", headlines: oneDeal, draw: (answers) => tiles(...oneDeal(answers)) },
  pot: {
    title: "Round the pot",
    headlines: ({ run }) => [
      ...potTiles(run),
      ["Median of the largest pot, $", asMedian(run.largest_pot)],
    ],
    draw: ({ run }, { players }) => potPanels(run, players),
  },
  race: {
    title: "This player's chances",
    headlines: ({ outlook, run }) => raceTiles(outlook ?? run),
    draw({ outlook, run, refusal, ...shorterRuns }, { players }) {
      if (outlook) return computedRace(outlook, players);
      if (refusal) return estimatedRace(run, players, refusal.command);
      return sampledRace([...Object.values(shorterRuns), run], players);
    },
  },
  plan: {
    title: "Best possible play",
    headlines: ({ plan }) => [planTile(plan)],
    draw: ({ plan, outlook }, { players }) => planPanel(plan, outlook, players),
  },
  working: { title: "The working, spread by spread", draw: ({ odds }) => spreadsPanel(odds) },
  games: {
    title: "Simulated games",
    headlines: ({ run }) => gamesTiles(run),
    draw: ({ run }, { players }) => gamesPanel(run, players),
  },
};

function inquire({ words: { rules }, options, ask, sample }) {
  const { deals, stake, player = seated(options) } = options;
  const simulate = (length) => sample("acey/simulate", { deals: length, player, stake });
  const deal = ask("acey/odds").then((odds) => ({ odds }));
  const isShoe = rules.shuffle === "empty";
  const outlook = !hasPot(rules) && !isShoe && ask("acey/outlook", { deals, player, stake });
  const games = simulate(deals).then((run) => ({ run }));
  if (hasPot(rules)) return { deal, pot: games, working: deal };

  async function race() {
    if (isShoe) {
      const answers = { ...(await games) };
      for (const length of shorterLengths(answers.run.deals))
        answers[length] = await simulate(length);
      return answers;
    }
    try {
      return { outlook: await outlook };
    } catch (refusal) {
      if (hasCompiler() || !refusal.command) throw refusal;
      return { ...(await games), refusal: problemOf(refusal) };
    }
  }
  const plan = async () => ({
    plan: await ask("acey/plan", { deals }),
    outlook: await outlook.catch(() => undefined),
  });
  return {
    deal,
    race: race(),
    ...(rules.goal && !isShoe && { plan: plan() }),
    working: deal,
    games,
  };
}

const form = (book) => ({
  preset: "deck",
  options: [
    {
      name: "player",
      label: "Player",
      options: labelsOf(book.players),
      value: "kelly",
      applies: (values) => !hasPot(values),
    },
    { name: "deals", label: "Deals", value: "300" },
    ...seatOptions(book),
    ...sampling("10,000", "100"),
  ],
  unfolded: ["bankroll", "goal", "decks", "ace"],
  ...POT_LAYOUT,
});

export const show = (frame, visit) => explorer(frame, visit, "acey", { form, sections, inquire });

// Acey Ducey's odds: each spread with its working, and the chance of breaking the bank.

import { explorer, sampling } from "../parts/explorer.js";
import { tiles } from "../parts/figures.js";
import { asChance } from "../parts/format.js";
import { labelsOf } from "../parts/settings.js";
import { hasCompiler } from "../parts/transport.js";
import { potPanels } from "./pot.js";
import { computedRace, estimatedRace, gamesPanel, planPanel, sampledRace } from "./race.js";
import { hasPot, seated, seatOptions } from "./seats.js";
import { spreadsPanel } from "./spreads.js";

const headline = ({ win, favourable, house_edge: edge }) =>
  tiles(
    ["Betting on every deal wins", asChance(win)],
    ["Deals that favour you", asChance(favourable)],
    edge && ["House edge, per ante", asChance(edge)],
  );

/** Gives a function that asks the first time that it is called, and then gives the same answer. */
function once(ask) {
  let answer;
  return () => (answer ??= ask());
}

function explore(inquiry, { players }) {
  const { rules, options, ask, sample } = inquiry;
  const { deals, stake, player = seated(options) } = options;
  const odds = once(() => ask("acey/odds"));
  const outlook = once(() => ask("acey/outlook", { deals, player, stake }));
  const run = once(() => sample("acey/simulate", { deals, player, stake }));
  const oneDeal = ["One deal", async () => headline(await odds())];
  const working = ["The working, spread by spread", async () => spreadsPanel(await odds())];
  if (hasPot(rules)) {
    return [oneDeal, ["Round the pot", async () => potPanels(await run(), players)], working];
  }
  const isShoe = rules.shuffle === "empty";
  async function race() {
    if (isShoe) return sampledRace(inquiry, players, await run());
    try {
      return computedRace(await outlook(), players);
    } catch (refusal) {
      if (hasCompiler() || !refusal.command) throw refusal;
      return estimatedRace(await run(), players, refusal.command);
    }
  }
  const plan = async () =>
    planPanel(await ask("acey/plan", { deals }), await outlook().catch(() => null), players);
  return [
    oneDeal,
    ["This player's chances", race],
    rules.goal && !isShoe && ["Best possible play", plan],
    working,
    ["Simulated games", async () => gamesPanel(await run(), players)],
  ];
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
  usual: (values) => (hasPot(values) ? { deals: "100" } : {}),
});

export const show = (frame, visit) => explorer(frame, visit, "acey", { form, explore });

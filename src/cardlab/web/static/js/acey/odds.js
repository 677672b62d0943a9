// Acey Ducey's odds: each spread with its working, and the chance of breaking the bank.

import { explorer, sampling } from "../parts/explorer.js";
import { tiles } from "../parts/figures.js";
import { asChance } from "../parts/format.js";
import { labelsOf } from "../parts/settings.js";
import { potPanels } from "./pot.js";
import { computedRace, gamesPanel, planPanel, sampledRace } from "./race.js";
import { hasPot, seated, seatOptions } from "./seats.js";
import { spreadsPanel } from "./spreads.js";

const headline = ({ win, favourable, house_edge: edge }) =>
  tiles(
    ["Betting on every deal wins", asChance(win)],
    ["Deals that favour you", asChance(favourable)],
    edge && ["House edge, per ante", asChance(edge)],
  );

function explore(inquiry, book) {
  const { rules, options, ask, sample } = inquiry;
  const { deals, stake, player = seated(options) } = options;
  const [system, isShoe] = [book.players[player], rules.shuffle === "empty"];
  const odds = ask("acey/odds");
  // Asked for when first needed, so that it queues behind the computed panels above it.
  let simulation;
  const run = () => (simulation ??= sample("acey/simulate", { deals, player, stake }));
  const race = async () =>
    isShoe ? sampledRace(inquiry, system, await run()) : computedRace(inquiry, system);
  const oneDeal = ["One deal", async () => headline(await odds)];
  const working = ["The working, spread by spread", async () => spreadsPanel(await odds)];
  if (hasPot(rules)) {
    return [oneDeal, ["Round the pot", async () => potPanels(await run(), book.players)], working];
  }
  return [
    oneDeal,
    ["This player's chances", race],
    rules.goal &&
      !isShoe && ["Best possible play", async () => planPanel(await ask("acey/plan", { deals }))],
    working,
    ["Simulated games", async () => gamesPanel(await run(), system)],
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

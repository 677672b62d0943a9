// How long games last: every deal of a small deck, or a sample of a large one's.

import { el } from "../parts/dom.js";
import { explorer } from "../parts/explorer.js";
import { distributionPanel, meters, panel, sampleNote, table, tiles } from "../parts/figures.js";
import { SEED } from "../parts/form.js";
import { asAmount, asChance, whole } from "../parts/format.js";
import { addressOf } from "./address.js";

const GAMES_LISTED = 5;
const DECKS = {
  standard: { deck: "36,4,4,4,4" },
  camicia: { deck: "28,4,4,4" },
  small: { deck: "14,2,2,2" },
  suit: { deck: "9,1,1,1,1" },
  jacks: { deck: "10,4" },
};
const SPECS = [
  {
    name: "rules",
    label: "Deck",
    wide: true,
    options: {
      standard: "Standard: 52 cards",
      camicia: "Camicia: 40 cards",
      small: "20 cards, solved exactly",
      suit: "One suit, solved exactly",
      jacks: "Jacks only, solved exactly",
      own: "Your own counts",
    },
  },
  { name: "deck", label: "Plain cards, then J, Q, K, A", wide: true },
  { name: "players", label: "Players", options: { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" } },
  { name: "games", label: "Games", value: "500,000" },
  SEED,
];

function workingPanel({
  counts,
  distinct_deals: distinct,
  games,
  loops,
  undecided,
  wins,
  cards,
  complete,
}) {
  const size = counts.reduce((a, b) => a + b);
  const alike = counts
    .filter(Boolean)
    .map((count) => `${count}!`)
    .join(" × ");
  const count = `Cards with the same penalty play alike, so the deck has ${size}! / (${alike}) = ${whole(BigInt(distinct))} different deals.`;
  if (!complete)
    return panel(
      "Why this is simulated",
      el("p", count, " This page plays every deal only of a small deck, for two players."),
    );
  const laid = cards?.counts.reduce((sum, [length, times]) => sum + length * times, 0);
  const finished = games - loops - undecided;
  return panel(
    "The working",
    el("p", count, " Each is equally likely, and each was played."),
    el(
      "p",
      `Player 1 wins ${whole(Math.round(wins[0].value * games))} of them, which is ${wins[0].exact}.`,
    ),
    cards &&
      el(
        "p",
        `The ${whole(finished)} that finish take ${whole(laid)} cards in all, so the mean is ${cards.mean.exact}.`,
      ),
  );
}

function gamesPanel(title, games, heading, size) {
  const rows = games
    .slice(0, GAMES_LISTED)
    .map((game) => [el("a.deal", { href: addressOf(game.deal) }, game.deal), whole(size(game))]);
  return (
    games.length > 0 && panel(title, table("Choose a deal to watch it", ["Deal", heading], rows))
  );
}

async function explore(ask, { rules, ...question }, add) {
  const odds = await ask("beggar/odds", question);
  const among = `of ${odds.complete ? "all " : ""}${whole(odds.games)}`;
  const seats = odds.wins.map((chance, seat) => ({
    name: `Player ${seat + 1}`,
    share: chance.value,
    ...asChance(chance),
  }));
  add(
    tiles(
      odds.cards && ["Cards in a game", asAmount(odds.cards.mean)],
      ["Player 1 wins", asChance(odds.first_player_wins)],
      ["Games that never end", { text: whole(odds.loops), note: among }],
      odds.undecided > 0 && ["Too long to follow", { text: whole(odds.undecided), note: among }],
    ),
    !odds.complete && sampleNote(odds),
    odds.cards &&
      el(
        "div.pair",
        distributionPanel("Cards in a game", odds.cards, "cards"),
        distributionPanel("Tricks in a game", odds.tricks, "tricks"),
      ),
    odds.players > 2 && panel("Who wins", meters(seats)),
    workingPanel(odds),
    gamesPanel("The longest of these games", odds.longest, "Cards", (game) => game.cards),
    gamesPanel(
      "Games that never end",
      odds.endless.filter(({ loop }) => loop),
      "Period",
      ({ loop }) => loop.period.cards,
    ),
  );
}

function adjust(settings) {
  const { rules, deck } = settings.values();
  if (DECKS[rules]?.deck !== deck) settings.set({ rules: "own" });
}

export const show = (main) => explorer(main, { specs: SPECS, presets: DECKS, adjust, explore });

// How long games last: every deal of a small deck, or a sample of a large one's.

import { addressOf } from "../parts/address.js";
import { RANK_WORDS } from "../parts/cards.js";
import { el } from "../parts/dom.js";
import { explorer, oneSection, sampling } from "../parts/explorer.js";
import { distributionPanel, meters, panel, sampleNote, table, tiles } from "../parts/figures.js";
import { asAmount, asChance, asMedian, counted, unseenBound, whole } from "../parts/format.js";

const GAMES_LISTED = 5;
const PENALTY_CARDS = "JQKA56789";
// Offered beside the presets, since they have few enough deals to play them all.
const SMALL_DECKS = {
  small: ["20 cards", "14,2,2,2"],
  suit: ["One suit", "9,1,1,1,1"],
  jacks: ["Jacks only", "10,4"],
  own: ["Your own counts", "36,4,4,4,4"],
};

function withSmallDecks(book) {
  const [[base, { values }]] = Object.entries(book.presets);
  const examples = Object.entries(SMALL_DECKS).map(([name, [label, deck]]) => [
    name,
    { label, base, values: { ...values, deck } },
  ]);
  return { ...book, presets: { ...book.presets, ...Object.fromEntries(examples) } };
}

function dealsInWords({ deal, counts, distinct_deals: distinct }) {
  const ways = whole(BigInt(distinct));
  if (deal) return `Ways to fill in the deal's unknown cards: ${ways}.`;
  const size = counts.reduce((a, b) => a + b);
  const alike = counts.filter(Boolean).map((count) => `${count}!`);
  return `Cards with the same penalty play alike, so the deck has ${size}! / (${alike.join(" × ")}) = ${ways} different deals.`;
}

/** Above the figures, since part of a hand is easily taken for the top of a full one. */
function readingPanel(deal) {
  const hand = (cards, seat) =>
    el("p", `Player ${seat + 1} holds ${counted(cards.length, "card")}: `, el("span.deal", cards));
  return panel("The deal, as it was read", deal.split("/").map(hand));
}

function workingPanel(odds) {
  const { games, loops, undecided, wins, cards, complete } = odds;
  if (!complete) {
    return panel(
      "Why this is simulated",
      el("p", dealsInWords(odds), " That is too many to play."),
    );
  }
  const laid = cards?.counts.reduce((sum, [length, times]) => sum + length * times, 0);
  const finished = games - loops - undecided;
  return panel(
    "The working",
    el("p", dealsInWords(odds), " Each is equally likely, and each was played."),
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

/** `rules` are those of the request, which a link to one of its games must keep. */
function gamesPanel(title, games, heading, size, rules) {
  const link = ({ deal }) => el("a.deal", { href: addressOf("beggar", { deal, ...rules }) }, deal);
  const rows = games.slice(0, GAMES_LISTED).map((game) => [link(game), whole(size(game))]);
  return (
    rows.length > 0 && panel(title, table("Choose a deal to watch it", ["Deal", heading], rows))
  );
}

function heldPanel(by, card) {
  const name = RANK_WORDS[card] ?? `penalty-${card} card`;
  const meter = ({ held, games, first_player_wins: wins, cards }) => ({
    name: [
      counted(held, name),
      el(
        "span.small",
        ` in ${counted(games, "game")}`,
        cards && `, of ${asAmount(cards).text} cards on average`,
      ),
    ],
    share: wins.value,
    ...asChance(wins),
  });
  const entries = by.filter(({ games }) => games > 0).map(meter);
  return panel(`Player 1's wins, by ${name}s held`, meters(entries));
}

const lowestPenaltyCard = (counts) => [...PENALTY_CARDS].find((_, place) => counts[place + 1] > 0);

function headlines({ odds }) {
  const among = `of ${odds.complete ? "all " : ""}${whole(odds.games)}`;
  const isUnseen = !odds.complete && !odds.loops && !odds.undecided;
  const bound = isUnseen ? `: under ${unseenBound(odds.games)}, with 95% confidence` : "";
  return [
    odds.cards && ["Mean cards in a game", asAmount(odds.cards.mean)],
    ["Player 1 wins", asChance(odds.first_player_wins)],
    ["Games that never end", { text: whole(odds.loops), note: among + bound }],
    odds.undecided > 0 && ["Too long to follow", { text: whole(odds.undecided), note: among }],
  ];
}

const medians = ({ odds: { cards, tricks } }) => [
  cards && ["Median cards in a game", asMedian(cards)],
  tricks && ["Median tricks in a game", asMedian(tricks)],
];

function draw({ odds, sent }) {
  const card = lowestPenaltyCard(odds.counts);
  const seats = odds.wins.map((chance, seat) => ({
    name: `Player ${seat + 1}`,
    share: chance.value,
    ...asChance(chance),
  }));
  const endless = odds.endless.filter(({ loop }) => loop);
  return [
    odds.deal && readingPanel(odds.deal),
    tiles(...headlines({ odds })),
    !odds.complete && sampleNote(odds),
    odds.cards &&
      el(
        "div.pair",
        distributionPanel("Cards in a game", odds.cards, "cards"),
        distributionPanel("Tricks in a game", odds.tricks, "tricks"),
      ),
    odds.by && card && heldPanel(odds.by, card),
    odds.players > 2 && panel("Who wins", meters(seats)),
    workingPanel(odds),
    gamesPanel("The longest of these games", odds.longest, "Cards", (game) => game.cards, sent),
    gamesPanel("Games that never end", endless, "Period", ({ loop }) => loop.period.cards, sent),
  ];
}

const form = (book) => ({
  options: [
    {
      name: "deal",
      label: "A deal with unknown cards",
      help: "A ? is an unknown card, and a hand that is a lone ? holds all the cards left.",
      placeholder: "optional: your hand, then /?",
      wide: true,
      quiet: true,
    },
    ...sampling("500,000", "3,000"),
  ],
  unfolded: book.rules.map(({ name }) => name),
  resetByPreset: ["deck"],
  fold: "Simulating a large deck",
});

async function answersTo({ words: { counts }, sent, options: { deal }, sample }) {
  // A deal with no unknown card brings its own deck, which may lack the card.
  const by = !deal || deal.includes("?") ? lowestPenaltyCard(counts) : undefined;
  return { odds: await sample("beggar/odds", { deal, by }), sent };
}

export function show(frame, visit) {
  const page = oneSection({ answersTo, draw, headlines, medians });
  return explorer(frame, visit, "beggar", { ...page, form, extend: withSmallDecks });
}

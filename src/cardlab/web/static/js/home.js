// The front page: each game, with a way in.

import { card } from "./parts/cards.js";
import { el } from "./parts/dom.js";

const GAMES = [
  {
    title: "Acey Ducey",
    cards: ["3♣", null, "Q♥"],
    pitch:
      "Bet that the next card falls between the two on the table, and try to turn $100 into $5,000.",
    links: { "acey/": "Take a seat", "acey/odds/": "Odds" },
  },
  {
    title: "Ride the Bus",
    cards: ["9♦", "4♠", "7♥", null],
    pitch: "Four guesses in a row get you off the bus. One miss sends you back to the start.",
    links: { "bus/": "Get on", "bus/adviser/": "Adviser", "bus/odds/": "Odds" },
  },
  {
    title: "Beggar-my-neighbour",
    cards: ["J♦", "Q♣", "K♥", "A♠"],
    pitch:
      "Nobody makes a choice, so the deal decides everything. Most games are short, and a few never end.",
    links: { "beggar/": "Watch a game", "beggar/odds/": "Odds" },
  },
];

function invitation({ title, cards, pitch, links }) {
  const fan = cards.map((name, place) => {
    const drawn = card(name);
    drawn.style.setProperty("--lean", place - (cards.length - 1) / 2);
    return drawn;
  });
  const ways = Object.entries(links).map(([href, text], place) =>
    el(place ? "a.button" : "a.button.primary", { href, "aria-label": `${text}: ${title}` }, text),
  );
  return el(
    "section.invitation",
    el("div.fan", { "aria-hidden": "true" }, fan),
    el("h2", title),
    el("p", pitch),
    el("div.row", ways),
  );
}

export function show(main) {
  main.append(
    el(
      "div.welcome",
      el("h1", "Three card games, and the truth about your chances"),
      el("p", "Play a hand, change the rules, and see the odds worked out."),
    ),
    el("div.felt.lobby", GAMES.map(invitation)),
    el(
      "p.welcome",
      "Teaching? ",
      el("a", { href: "class/" }, "Give a class the same cards, and pool their results."),
    ),
  );
}

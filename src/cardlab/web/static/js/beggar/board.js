// The hands and the pile at one moment of a game.

import { face } from "../parts/artwork.js";
import { RANK_WORDS } from "../parts/cards.js";
import { el, fill } from "../parts/dom.js";
import { capitalised, counted, whole } from "../parts/format.js";

const PLAIN = "-";
const SMALLEST_SPREAD = 26;

const named = (card) => (card === PLAIN ? "plain card" : (RANK_WORDS[card] ?? `penalty ${card}`));

const withArticle = (card) => `${card === "A" ? "an" : "a"} ${named(card)}`;

/** What each of the deal's own penalty cards demands. */
function demandsIn(deal) {
  const held = [..."JQKA"].filter((card) => deal.includes(card));
  const demands = held.map((card, place) => {
    const penalty = "JQKA".indexOf(card) + 1;
    return `${withArticle(card)} ${place ? penalty : `demands ${counted(penalty, "card")}`}`;
  });
  if (/\d/.test(deal)) demands.push(`a numbered card ${held.length ? "" : "demands "}its number`);
  return demands.length ? `${capitalised(new Intl.ListFormat("en-GB").format(demands))}.` : "";
}

function handRow(hand, seat, justWon) {
  const cards = [...hand].map((card, place) =>
    el(
      place >= hand.length - justWon ? "i.won" : "i",
      { "data-court": card !== PLAIN },
      card !== PLAIN && card,
    ),
  );
  const label = `Player ${seat}'s hand, from the top: ${[...hand].map(named).join(", ") || "empty"}`;
  return el(
    `div.hand.seat-${seat}`,
    el(
      "p",
      el("span.key", `Player ${seat}`),
      el("b", counted(hand.length, "card")),
      seat === 1 && el("span.small", "top card at the left"),
    ),
    el("div.spread", { role: "img", "aria-label": label }, cards),
  );
}

const pileCard = ({ card, seat }) =>
  el(
    `div.laid.seat-${seat}`,
    el(
      "div.card",
      { role: "img", "aria-label": `${named(card)} from player ${seat}` },
      face(card !== PLAIN && card),
    ),
  );

export function board() {
  const [above, below] = [el("div.hands"), el("div.hands")];
  const pile = el("div.pile");
  let pileTrick;

  function show({ hands, pile: laid, trick, taker }, game) {
    const rows = hands.map((hand, place) =>
      handRow(hand, place + 1, taker === place + 1 ? laid.length : 0),
    );
    const half = Math.ceil(rows.length / 2);
    fill(above, rows.slice(0, half));
    fill(below, rows.slice(half));
    element.style.setProperty(
      "--deck",
      Math.max(SMALLEST_SPREAD, game.deal.length - hands.length + 1),
    );
    // Cards that are already down stay put, so that only a new one is seen to land.
    if (pileTrick !== game.history[trick - 1]) fill(pile);
    pileTrick = game.history[trick - 1];
    while (pile.children.length > laid.length) pile.lastChild.remove();
    pile.append(...laid.slice(pile.children.length).map(pileCard));
    pile.dataset.taken = taker ? (taker > half ? "below" : "above") : "";
  }

  const element = el("div.board", above, pile, below);
  return { element, show };
}

/** One line on the moment: `lap` counts the times round a loop. */
export function commentary({ hands, pile, taker }, game, laid, lap) {
  if (!laid) return `Player 1 leads. ${demandsIn(game.deal)}`;
  if (laid === game.cards && game.winner)
    return `Player ${game.winner} ${hands.filter(Boolean).length > 1 ? "" : "holds every card, and "}wins.`;
  if (laid === game.cards && game.loop)
    return `The same hands as at card ${whole(game.loop.lead_in.cards)}. Round it goes again.`;
  const { seat, card } = pile.at(-1);
  const move = taker
    ? `Player ${taker} takes ${counted(pile.length, "card")}.`
    : `Player ${seat} lays ${withArticle(card)}.`;
  return lap > 1 ? `${move} Lap ${whole(lap)}.` : move;
}

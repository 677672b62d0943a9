// Reading the server's list of tricks at any moment, counted in cards laid.

/** The last trick that had begun once `laid` cards were down. */
function trickAt(history, laid) {
  let [low, high] = [0, history.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (history[middle].cards < laid) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The hands and the pile. When a trick has just ended, its `taker` already holds the pile. */
export function momentAt({ deal, history }, laid) {
  if (!laid) return { hands: deal.split("/"), pile: [], trick: 0 };
  const index = trickAt(history, laid);
  const trick = history[index];
  const down = trick.pile.length - (trick.cards - laid);
  const pile = trick.seats.slice(0, down).map((seat, place) => ({ seat, card: trick.pile[place] }));
  if (laid === trick.cards)
    return { hands: trick.hands, pile, trick: index + 1, taker: trick.winner };
  const before = history[index - 1]?.hands ?? deal.split("/");
  const hands = before.map((hand, place) =>
    hand.slice(pile.filter(({ seat }) => seat === place + 1).length),
  );
  return { hands, pile, trick: index + 1 };
}

/** For each seat, the [cards laid, cards held] at which its hand changes, card by card. */
export function handSizes({ deal, history }) {
  const lines = deal.split("/").map((hand) => [[0, hand.length]]);
  function change(line, laid, held) {
    const [since, before] = line.at(-1);
    if (since < laid - 1) line.push([laid - 1, before]);
    line.push([laid, held]);
  }
  for (const { cards, seats, hands } of history) {
    seats.slice(0, -1).forEach((seat, place) => {
      const line = lines[seat - 1];
      change(line, cards - seats.length + place + 1, line.at(-1)[1] - 1);
    });
    hands.forEach((hand, seat) => change(lines[seat], cards, hand.length));
  }
  return lines;
}

export const length = ({ history }) => history.at(-1)?.cards ?? 0;

// Acey Ducey's presets, as the forms offer them.

export const PRESET = {
  name: "rules",
  label: "Game",
  wide: true,
  value: "deck",
  options: {
    deck: "Deck: 52 real cards",
    bank: "Bank: 13 equally likely ranks",
    basic: "Basic: as in 1978, no goal",
    shoe: "Shoe: dealt to the end",
    "in-between": "In-between: calls and doubles",
    "red-dog": "Red Dog: the casino game",
  },
};

/** The rules as they would be printed on the cloth. */
export function smallPrint(rules) {
  return [
    rules.ace === "call" ? "a first ace is called" : `ace ${rules.ace}`,
    rules.post > 1 ? `a match costs ${rules.post} stakes` : "a match loses",
    {
      redeal: "pairs are redealt",
      call: `three alike cost ${rules.pair_post}`,
      push: `three alike pay ${rules.pair_payout}`,
    }[rules.pair],
    rules.payouts.length > 1
      ? `pays ${rules.payouts.join(", ")} to 1 by spread`
      : `pays ${rules.payouts} to 1`,
    rules.ante && `$${rules.ante} ante`,
  ]
    .filter(Boolean)
    .join(" · ");
}

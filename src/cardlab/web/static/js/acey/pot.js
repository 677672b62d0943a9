// What the pot game comes to, over many simulated games.

import { el } from "../parts/dom.js";
import { histogram, panel, sampleNote, table, tiles } from "../parts/figures.js";
import { asAmount, asChance, asMedian, counted } from "../parts/format.js";

const cell = ({ text, note }) => [text, el("span.small.note", note)];

export const potTiles = ({ seats, ruin, largest_pot: largest }) => [
  ["Seat 1's mean winnings, $", asAmount(seats[0].winnings)],
  ["Someone goes broke", asChance(ruin)],
  ["Mean of the largest pot, $", asAmount(largest.mean)],
];

export function potPanels(run, players) {
  const { seats, largest_pot: largest, deals } = run;
  const rows = seats.map(({ player, winnings, ruin }, seat) => [
    `${seat + 1}: ${players[player].label}`,
    cell(asAmount(winnings)),
    cell(asChance(ruin)),
  ]);
  const median = asMedian(largest);
  const used = [...new Set(seats.map(({ player }) => player))].map((name) => players[name].help);
  return [
    panel(
      `Round the pot, for ${counted(deals, "deal")}`,
      tiles(...potTiles(run)),
      table("Each seat", ["Seat", "Mean winnings, $", "Goes broke"], rows, { wrap: true }),
      el("p.small", used.join(" ")),
      sampleNote(run),
    ),
    panel(
      "The largest pot of a game",
      el("p.small", `In half of the games it stays within $${median.text} (${median.note}).`),
      histogram(largest, "dollars"),
    ),
  ];
}

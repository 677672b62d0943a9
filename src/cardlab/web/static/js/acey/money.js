// A bankroll, as a stack of chips and as a chart.

import { chart } from "../parts/chart.js";
import { range, svg } from "../parts/dom.js";
import { brief, counted } from "../parts/format.js";

const CLAYS = ["red", "blue", "black"];
const MOST_CHIPS = 13;

/** A chip for each doubling of the bankroll. */
export function chips(bankroll) {
  const chip = (level) =>
    svg(
      `g.${CLAYS[Math.floor(level / 5)]}`,
      { transform: `translate(${20 + (level % 3) * 0.7} ${48 - 3.4 * level})` },
      svg("path.rim", { d: "M-17 0v3.4a17 6.5 0 0 0 34 0V0Z" }),
      svg("path.spots", { d: "M-17 1.7a17 6.5 0 0 0 34 0", "stroke-dashoffset": 4 * level }),
      svg("ellipse.rim", { rx: 17, ry: 6.5 }),
      svg("ellipse.ring", { rx: 11, ry: 4 }),
    );
  const height = Math.min(MOST_CHIPS, Math.ceil(Math.log2(bankroll + 1)));
  return (
    height > 0 &&
    svg("svg.chips", { viewBox: "0 0 42 59", "aria-hidden": "true" }, range(height).map(chip))
  );
}

export function bankrollChart({ history, deals, rules }) {
  const first = deals - history.length + 1;
  const points = history.map((amount, index) => [first + index, amount]);
  return chart({
    label: `Bankroll over ${counted(deals, "deal")}`,
    short: true,
    x: { min: first, max: Math.max(10, deals) },
    y: { max: 1.1 * Math.max(rules.bankroll, ...history), format: (amount) => `$${brief(amount)}` },
    draw: (pen) => [
      pen.area(points, "first"),
      pen.line(points, "first"),
      pen.dot(...points.at(-1), "first"),
    ],
  }).element;
}

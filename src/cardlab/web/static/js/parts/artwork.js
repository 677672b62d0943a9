// The drawings on the cards, in a box 100 wide and 140 high.

import { range, svg } from "./dom.js";

const SUIT_SHAPES = {
  "♥": "M0 9.5C-2 6-10 1.5-10-4.2C-10-7.6-7.6-9.5-5-9.5C-2.6-9.5-.8-8 0-5.6C.8-8 2.6-9.5 5-9.5C7.6-9.5 10-7.6 10-4.2C10 1.5 2 6 0 9.5Z",
  "♦": "M0-10.5Q3.6-4.6 8.2 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.2 0Q-3.6-4.6 0-10.5Z",
  "♠": "M0-10.5C2-6.5 9.5-2.5 9.5 2.6C9.5 5.4 7.4 7 5.2 7C3.4 7 1.9 6.1 1 4.5Q1.2 8.4 3.6 10.5H-3.6Q-1.2 8.4-1 4.5C-1.9 6.1-3.4 7-5.2 7C-7.4 7-9.5 5.4-9.5 2.6C-9.5-2.5-2-6.5 0-10.5Z",
  "♣": "M-2.6-1.6A4.8 4.8 0 1 1 2.6-1.6A4.8 4.8 0 1 1 1 4.2Q1.2 8.4 3.6 10.5H-3.6Q-1.2 8.4-1 4.2A4.8 4.8 0 1 1-2.6-1.6Z",
};

const pair = (y) => [
  [33.5, y],
  [66.5, y],
];
const [TOP, BOTTOM] = [28, 112];
const CORNERS = [...pair(TOP), ...pair(BOTTOM)];
const SIX = [...CORNERS, ...pair(70)];
const EIGHT = [...CORNERS, ...pair(56), ...pair(84)];
const PIPS = {
  2: [
    [50, TOP],
    [50, BOTTOM],
  ],
  3: [
    [50, TOP],
    [50, 70],
    [50, BOTTOM],
  ],
  4: CORNERS,
  5: [...CORNERS, [50, 70]],
  6: SIX,
  7: [...SIX, [50, 49]],
  8: [...SIX, [50, 49], [50, 91]],
  9: [...EIGHT, [50, 70]],
  10: [...EIGHT, [50, 42], [50, 98]],
};

// Each figure is a list of [paint, path], back to front, for the upper half of the card.
const ROBE = [
  ["robe", "M25 70V66Q26 56 42 53H58Q74 56 75 66V70Z"],
  ["gold", "M38 54L50 70L62 54L57 52.5L50 62L43 52.5Z"],
  ["stitch", "M30 68Q31 61 37 59M70 68Q69 61 63 59"],
];
const FACE = [
  ["skin", "M42 36H58V45Q58 54 50 55.5Q42 54 42 45Z"],
  ["line", "M44.5 42.5h3M52.5 42.5h3M50 43v4.2h-1.3"],
];
const FIGURES = {
  K: [
    ["silver", "M40 36Q35 48 38 54H62Q65 48 60 36Z"],
    ...ROBE,
    ...FACE,
    ["silver", "M42 47Q46 51 50 49Q54 51 58 47Q58 58 50 62Q42 58 42 47Z"],
    ["line", "M48 52.5h4"],
    ["gold", "M40 37L37 23L44 29L50 20.5L56 29L63 23L60 37Z"],
    ["robe", "M50 29.5l2 2.7l-2 2.7l-2-2.7Z"],
  ],
  Q: [
    ["hair", "M41 35Q34 42 36 50Q32 56 36 60H64Q68 56 64 50Q66 42 59 35Z"],
    ...ROBE,
    ...FACE,
    ["robe", "M47.6 50.5Q50 49.3 52.4 50.5Q50 52.8 47.6 50.5Z"],
    ["gold", "M41 37L39 27Q43 31 45 26Q48 30 50 23Q52 30 55 26Q57 31 61 27L59 37Q50 35 41 37Z"],
  ],
  J: [
    ["hair", "M41 36Q37 44 39 50H61Q63 44 59 36Z"],
    ...ROBE,
    ...FACE,
    ["line", "M47.5 50.5Q50 52 52.5 50.5"],
    ["gold", "M54 31Q58 20 71 21Q68 31 57 34Z"],
    ["robe", "M39 38Q34 29 47 27.5Q62 27 62 38Q50 35.5 39 38Z"],
  ],
};

const upsideDown = (...parts) => svg("g", { transform: "rotate(180 50 70)" }, parts);
const bothWays = (draw) => [draw(), upsideDown(draw())];
const sheet = (kind, ...parts) =>
  svg(`svg.${kind}`, { viewBox: "0 0 100 140", "aria-hidden": "true" }, parts);
const box = (kind, inset, rx) =>
  svg(`rect.${kind}`, { x: inset, y: inset, width: 100 - 2 * inset, height: 140 - 2 * inset, rx });

function pip(suit, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale} ${y > 70 ? -scale : scale})`;
  return svg("path.ink", { d: SUIT_SHAPES[suit], transform });
}

function middle(rank, suit) {
  if (FIGURES[rank]) {
    const figure = () => FIGURES[rank].map(([paint, d]) => svg(`path.${paint}`, { d }));
    return [svg("rect.frame", { x: 23, y: 16, width: 54, height: 108, rx: 3 }), bothWays(figure)];
  }
  if (suit)
    return rank === "A" ? pip(suit, 50, 70, 2.3) : PIPS[rank].map((at) => pip(suit, ...at, 0.9));
  if (rank) return svg("text.ink.large", { x: 50, y: 88 }, rank);
  return svg("path.ornament", { d: "M50 54l11 16l-11 16l-11-16ZM50 63l5 7l-5 7l-5-7Z" });
}

/** Without a suit, a card shows only its rank; without either, it is a plain card. */
export function face(rank, suit) {
  const corner = () => [
    rank && svg(rank.length > 1 ? "text.ink.narrow" : "text.ink", { x: 12.5, y: 21 }, rank),
    suit && pip(suit, 12.5, 31, 0.56),
  ];
  return sheet("face", box("paper", 0.5, 7), middle(rank, suit), bothWays(corner));
}

export function back() {
  const lattice = range(7 * 10).map((n) => {
    const [x, y] = [17 + 11 * (n % 7), 10 + 12 * Math.floor(n / 7)];
    return `M${x} ${y}l5.5 6l-5.5 6l-5.5-6Z`;
  });
  return sheet(
    "back",
    box("paper", 0.5, 7),
    box("dye", 5, 4),
    svg("path.lattice", { d: lattice.join("") }),
    svg("circle.medal", { cx: 50, cy: 70, r: 17 }),
    svg("path.star", {
      d: "M50 57Q51.5 68.5 63 70Q51.5 71.5 50 83Q48.5 71.5 37 70Q48.5 68.5 50 57Z",
    }),
  );
}

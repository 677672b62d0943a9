// The four places of an attempt, as stops on a bus route.

import { place } from "../parts/cards.js";
import { el, fill, svg } from "../parts/dom.js";
import { times } from "../parts/format.js";

export const QUESTIONS = ["Red or black", "Higher or lower", "Inside or outside", "Which suit"];

const bus = () =>
  svg(
    "svg.vehicle",
    { viewBox: "0 0 60 32", "aria-hidden": "true" },
    svg("path.body", { d: "M5 2H49Q54 2 55.5 7L58 16V24Q58 26 56 26H4Q2 26 2 24V5Q2 2 5 2Z" }),
    svg("path.glass", {
      d: "M6 6h8v8H6ZM17 6h8v8h-8ZM28 6h8v8h-8ZM39 6h6v17h-6ZM48 6h2.5l3 10H48Z",
    }),
    svg("path.stripe", { d: "M2 18.5H37" }),
    [13, 49].map((cx) => svg("circle.wheel", { cx, cy: 26, r: 4.2 })),
  );

export function route() {
  const places = QUESTIONS.map(place);
  const stops = QUESTIONS.map(() => el("li"));
  const road = el("div.road", bus(), el("ol.stops", stops));

  /** `cards` lie face up, with `missed` if the last was a miss, and the bus waits at `stage`. */
  function show({ cards, stage, payouts, missed = false, won = false, fresh = false }) {
    places.forEach((each, index) => {
      const last = index === cards.length - 1;
      const mark = missed ? (last ? "wrong" : "spent") : won ? "right" : "";
      each.show(cards[index] ?? null, { mark, fresh: fresh && last });
      fill(stops[index], QUESTIONS[index], payouts && el("b", ` ${times(payouts[index])}`));
      stops[index].setAttribute("aria-current", index === stage && "step");
    });
    road.style.setProperty("--stop", Math.min(stage, QUESTIONS.length - 1));
  }
  return {
    element: el(
      "div.route",
      el(
        "div.places",
        places.map((each) => each.element),
      ),
      road,
    ),
    show,
  };
}

// Playing a game back: the transport buttons, and a chart of the hands that scrubs it.

import { chart } from "../parts/chart.js";
import { el, fill } from "../parts/dom.js";
import { field } from "../parts/field.js";
import { whole } from "../parts/format.js";
import { board, commentary } from "./board.js";
import { handSizes, length, momentAt } from "./moments.js";

// In cards a second.
const SPEEDS = { 1: "Slow", 3: "Steady", 12: "Brisk", 60: "Fast", 600: "A blur" };
const SHORTEST_TICK_MS = 33;

function sizesChart(game, onDrag) {
  const lines = handSizes(game);
  const { loop } = game;
  const bands = (pen) => [
    loop.lead_in.cards > 0 &&
      pen.band(0, loop.lead_in.cards, `lead-in: ${whole(loop.lead_in.cards)}`, "lead-in", "start"),
    pen.band(
      loop.lead_in.cards,
      game.cards,
      `period: ${whole(loop.period.cards)}`,
      "period",
      "end",
    ),
  ];
  return chart({
    label: "Cards in each hand, against cards laid",
    short: true,
    x: { max: Math.max(1, length(game)) },
    y: { max: lines.reduce((cards, line) => cards + line[0][1], 0) },
    draw: (pen) => [
      loop && [bands(pen), pen.marker(loop.lead_in.cards, "")],
      lines.map((line, seat) =>
        pen.line(line, `${length(game) > 300 ? "thin." : ""}seat-${seat + 1}`),
      ),
    ],
    onDrag,
  });
}

export function playback(visit) {
  const [cards, plot] = [board(), el("div.scrubber")];
  const [words, counter] = [el("p.speech", { role: "status" }), el("p.counter")];
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Cards laid",
    oninput: () => seek(Number(slider.value)),
  });
  const speed = field({ name: "speed", label: "Speed", options: SPEEDS, value: "3" });
  const toggle = el("button.primary.toggle", { onclick: () => (timer ? pause() : play()) }, "Play");
  let game, sizes, timer;
  let [laid, lap] = [0, 1];

  function draw() {
    const moment = momentAt(game, laid);
    cards.show(moment, game);
    sizes.pointAt(laid);
    slider.value = laid;
    // A screen reader could not keep up with play, so it hears only steps.
    words.ariaLive = timer ? "off" : "polite";
    fill(words, commentary(moment, game, laid, lap));
    fill(
      counter,
      `Card ${whole(laid)} of ${whole(length(game))} · trick ${whole(moment.trick)} of ${whole(game.history.length)}`,
    );
  }

  function advance(count) {
    laid += count;
    while (game.loop && laid > game.cards) [laid, lap] = [laid - game.loop.period.cards, lap + 1];
    laid = Math.min(laid, length(game));
    if (laid === length(game) && !game.loop) pause();
    draw();
  }

  function tick() {
    const rate = Number(speed.input.value);
    const count = Math.ceil((rate * SHORTEST_TICK_MS) / 1000);
    timer = setTimeout(tick, (1000 * count) / rate);
    cards.element.classList.toggle("hurried", count > 1);
    advance(count);
  }

  function play() {
    if (!game) return;
    if (laid === length(game) && !game.loop) laid = 0;
    toggle.textContent = "Pause";
    tick();
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    toggle.textContent = "Play";
  }

  function seek(to) {
    if (!game) return;
    pause();
    [laid, lap] = [Math.max(0, to), 1];
    draw();
  }

  function step() {
    pause();
    if (game) advance(1);
  }

  function load(next) {
    game = next;
    sizes = sizesChart(game, seek);
    slider.max = length(game);
    fill(plot, sizes.element, slider);
    seek(0);
  }

  const transport = el(
    "div.row",
    { role: "group", "aria-label": "Playback" },
    el("button", { onclick: () => seek(0) }, "Start"),
    el("button", { onclick: () => game && seek(length(game)) }, "End"),
    el("button", { onclick: () => seek(laid - 1) }, "Back"),
    toggle,
    el("button", { onclick: step }, "Step"),
    speed.element,
  );
  visit.addEventListener("abort", pause);
  return {
    table: el(
      "section.felt.beggar",
      { "aria-label": "The table" },
      cards.element,
      words,
      transport,
    ),
    timeline: el(
      "section.panel.timeline",
      el("div.row.ends", el("h2", "Cards in each hand"), counter),
      plot,
    ),
    load,
    play,
  };
}

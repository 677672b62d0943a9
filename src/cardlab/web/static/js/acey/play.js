// Acey Ducey at the table.

import { place } from "../parts/cards.js";
import { chart } from "../parts/chart.js";
import { action, coachPanel, moveBar } from "../parts/controls.js";
import { el, fill, range, svg } from "../parts/dom.js";
import { meters, panel } from "../parts/figures.js";
import { field, form, SEED } from "../parts/form.js";
import { brief, counted, decimal, dollars, percent, titled } from "../parts/format.js";
import { seat } from "../parts/seat.js";
import { PRESET, smallPrint } from "./rules.js";

const PROMPTS = {
  deal: "Two cards go face up. Bet that a third falls between them, or pass.",
  ace: "An ace. Is it low or high?",
  pair: "A pair. Will the next card be higher or lower?",
  bet: "Will the next card fall between these two?",
  raise: "Raise, or stand on the ante?",
};
const KEYS = { deal: "d", low: "l", lower: "l", high: "h", higher: "h", raise: "r", stand: "s" };
const MARKS = { win: "right", lose: "wrong", post: "wrong" };
const ENDINGS = { goal: "The bank is yours", ruin: "Cleaned out" };
const CLAYS = ["red", "blue", "black"];
const MOST_CHIPS = 13;

/** What the dealer says about the last move, and then asks. */
function speech({ game, events }) {
  const told = events.filter(({ event }) => !["turned", "ended"].includes(event));
  const lines = told.map(({ text, taunt, outcome }) =>
    taunt ? el("q", text) : el(outcome ? `strong.${outcome}` : "span", text),
  );
  const turned = events.filter(({ event }) => event === "turned").map(({ text }) => `${text} `);
  const settled = game.stage === "over" || (game.stage === "deal" && told.length > 0);
  const prompt =
    game.pair_call && game.stage === "bet" ? "What will you bet on it?" : PROMPTS[game.stage];
  return [el("span.unseen", turned), lines.map((line) => [line, " "]), !settled && prompt];
}

function bankrollChart({ history, deals, rules }) {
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

function coaching({ coach, game }) {
  if (!coach)
    return el(
      "p.small",
      game.ending ? "Nothing is left to decide." : "The odds appear when two cards are up.",
    );
  const verdict = el("p.verdict", coach.text);
  if (!coach.odds) return verdict;
  const { working, ev, kelly } = coach.odds;
  const unit = game.rules.decks ? "cards" : "ranks";
  const counts = { win: working.wins, lose: working.misses + working.posts };
  const chances = Object.entries(counts).map(([name, count]) => ({
    name: titled(name),
    share: coach.odds[name].value,
    text: percent(coach.odds[name].value),
    note: `${count} of ${working.cards} ${unit}`,
  }));
  const growth =
    kelly.value > 0 && ` Staking ${percent(kelly.value)} of the bankroll grows it fastest.`;
  return [
    verdict,
    meters(chances),
    el(
      "p.small",
      `On average, each dollar bet ${ev.value < 0 ? "loses" : "gains"} ${decimal(Math.abs(100 * ev.value), 0)}¢.`,
      growth,
    ),
  ];
}

/** A chip for each doubling of the bankroll. */
function chips(bankroll) {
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

export function show(main) {
  const [left, middle, right] = range(3).map(place);
  const [purse, standing, print, history] = [
    el("div.purse"),
    el("p.standing"),
    el("p.print"),
    el("div"),
  ];
  const dealer = el("p.speech", { role: "status" });
  const ending = el("div.ending", { role: "status" });
  const table = el("section.felt.acey", { "aria-label": "The table" });
  const moves = moveBar(table);
  const coach = coachPanel("acey", "Switch on for the true odds and the best bet.");
  const bet = field({ name: "bet", label: "Bet $", value: "10" });
  const settings = form([PRESET, { ...SEED, more: true }], {
    more: "Fix the cards with a seed",
    submit: "New game",
    onSubmit: () => game.start(),
  });
  const game = seat("acey", { table, settings, draw, refuse: bet.complain });
  bet.input.inputMode = "numeric";

  function betting(largest) {
    if (!(Number(bet.input.value) <= largest)) bet.input.value = Math.min(10, largest);
    const slider = el("input", {
      type: "range",
      min: 1,
      max: largest,
      "aria-label": "Bet, in dollars",
    });
    const preset = (text, amount) => action(text, () => setBet(amount), { kind: "chip" });
    const setBet = (amount) => (slider.value = bet.input.value = amount);
    slider.value = bet.input.value;
    slider.oninput = () => setBet(slider.value);
    bet.input.oninput = () => (slider.value = bet.input.value);
    const placeBet = () => game.play(bet.input.value);
    bet.input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.repeat) placeBet();
    };
    return [
      el(
        "div.row",
        bet.element,
        action("Bet", placeBet, { kind: "primary" }),
        action("Pass", () => game.play("pass"), { key: "p" }),
      ),
      el(
        "div.row",
        slider,
        preset("Half", Math.max(1, Math.floor(largest / 2))),
        preset("Max", largest),
      ),
    ];
  }

  function choices({ stage, moves: legal, largest_bet: largest }) {
    if (stage === "bet") return betting(largest);
    if (stage === "over") return action("Play again", game.again, { kind: "primary" });
    return el(
      "div.row",
      legal.map((move) =>
        action(titled(move), () => game.play(move), { key: KEYS[move], kind: "primary" }),
      ),
    );
  }

  function draw(state) {
    const { cards, bankroll, rules, deals, cards_left: inShoe } = state.game;
    const last = (kind) => state.events.findLast(({ event }) => event === kind);
    const [first, second, third] = cards.map(({ text }) => text);
    const passed = last("passed") && "spent";
    // A new deal turns its cards over even if they are the same as the last.
    const fresh = !third && Boolean(last("turned"));
    left.show(first ?? null, { mark: passed, fresh: fresh && !last("called") });
    right.show(second ?? null, { mark: passed, fresh, wait: 1 });
    middle.show(third ?? (second && !passed ? null : undefined), {
      mark: MARKS[last("settled")?.outcome],
    });
    fill(
      purse,
      chips(bankroll),
      el("p", el("span.small", "Bankroll "), el("b.bankroll", dollars(bankroll))),
    );
    fill(
      standing,
      el("span", rules.goal ? `Goal ${dollars(rules.goal)}` : "No goal"),
      el("span", `${counted(deals, "deal")} played`),
      inShoe !== null && el("span", `${counted(inShoe, "card")} in the shoe`),
    );
    fill(print, smallPrint(rules));
    fill(dealer, speech(state));
    table.dataset.ending = state.game.ending ?? "";
    fill(
      ending,
      state.game.ending && [el("h2", ENDINGS[state.game.ending]), el("p", last("ended")?.text)],
    );
    fill(history, bankrollChart(state.game));
    coach.show(coaching(state));
    bet.complain();
    moves.offer(choices(state.game));
  }

  fill(
    table,
    el("div.scores", purse, standing),
    el(
      "div.places",
      [left, middle, right].map((each) => each.element),
    ),
    print,
    dealer,
    ending,
    moves.element,
  );
  const side = el(
    "div.side",
    coach.element,
    panel("Bankroll, deal by deal", history),
    panel("Another game", settings.element),
  );
  main.append(game.notice, el("div.room", table, side));
  return game.resume();
}

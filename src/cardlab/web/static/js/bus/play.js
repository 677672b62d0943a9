// Ride the Bus at the table.

import { colourOf, SUITS } from "../parts/cards.js";
import { action, coachPanel, moveBar } from "../parts/controls.js";
import { el, fill, range, svg } from "../parts/dom.js";
import { capitalised, counted, times, titled, whole } from "../parts/format.js";
import { seat } from "../parts/seat.js";
import { latestOnly } from "../parts/tasks.js";
import { request } from "../parts/transport.js";
import {
  bestInWords,
  inUnits,
  methodNotes,
  optionMeters,
  RIDE_RULES,
  usualShuffle,
} from "./advice.js";
import { CASH_OUT } from "./adviser-state.js";
import { route } from "./route.js";
import { summaryPanel } from "./summary.js";

const MOST_GLASSES = 24;
const SIGNS = Object.fromEntries(Object.entries(SUITS).map(([sign, suit]) => [suit, sign]));
const ENDINGS = {
  won: "Off the bus!",
  lost: "The house wins",
  "cashed-out": "Cashed out",
  abandoned: "The end of the line",
};

const glass = () =>
  svg(
    "svg",
    { viewBox: "0 0 12 18" },
    svg("path.drink", { d: "M1.6 6H10.4L9.5 17H2.5Z" }),
    svg("path.tumbler", { d: "M1 1H11L9.5 17H2.5Z" }),
  );

const score = (name, text) => el("p", el("span.small", `${name} `), el("b", text));

function scores(game, unit) {
  const { cards, drinks, cards_left: left, rules, cash_out: offer, payout, ride, rides } = game;
  const glasses =
    unit.one === "drink" &&
    el("span.glasses", { "aria-hidden": "true" }, range(Math.min(drinks, MOST_GLASSES)).map(glass));
  const stake = score(payout ? "Paid" : "Worth", times((payout ?? offer)?.value ?? 1));
  return [
    el(
      "div.purse",
      score("Cards", whole(cards)),
      rules.payouts ? stake : [score(capitalised(unit.many), whole(drinks)), glasses],
    ),
    el(
      "p.standing",
      rides && el("span", `Ride ${ride} of ${rides}`),
      el("span", `${counted(left, "card")} left`),
    ),
  ];
}

function coaching({ coach, game, unit }) {
  if (!coach) return el("p.small", "Nothing is left to decide.");
  const seen = game.seen.map((name) => el(`span.${colourOf(name)}`, name));
  return [
    el("p.verdict", `${bestInWords(coach)}.`),
    optionMeters({ ...coach, unit }),
    methodNotes(coach),
    seen.length > 0 && el("p.small", "Seen since the shuffle"),
    el("p.seen", seen),
  ];
}

function closing({ outcome, cards, drinks, payout }, unit) {
  const result = payout
    ? payout.value > 0 && `You leave with ${times(payout.value)} your stake.`
    : `It took ${counted(cards, "card")} and ${inUnits(drinks, unit)}.`;
  return [el("h2", ENDINGS[outcome]), result && el("p", result)];
}

export function show(frame, visit) {
  const [scoreboard, afterwards] = [el("div.scores"), el("div.afterwards")];
  const dealer = el("p.speech", { role: "status" });
  const ending = el("div.ending", { role: "status" });
  const table = el("section.felt.bus", { "aria-label": "The table" });
  const [stops, moves] = [route(), moveBar(table, visit)];
  const coach = coachPanel("bus", "Switch on to have every card counted for you.");
  const form = (book) => ({
    options: [{ name: "rides", label: "Rides", placeholder: "1", folded: true, quiet: true }],
    applies: RIDE_RULES,
    usual: (values) => usualShuffle(book, values, "empty"),
  });
  const game = seat("bus", visit, { table, form, draw });
  const summarise = latestOnly(
    visit,
    async (signal, { id, unit, game: { outcome } }) => {
      fill(afterwards);
      coach.element.hidden = Boolean(outcome);
      if (!outcome) return;
      afterwards.setAttribute("aria-busy", "true");
      const summary = request(`bus/games/${id}/summary`, undefined, { signal });
      const answer = await summary.finally(() => (afterwards.ariaBusy = "false"));
      fill(afterwards, summaryPanel(answer, unit));
    },
    (refusal) => fill(afterwards, el("p.notice", refusal.message)),
  );

  function button(move, offer) {
    if (move === CASH_OUT)
      return action(`Cash out ${times(offer.value)}`, () => game.play(move), { key: "x" });
    const sign = SIGNS[move] && el("span", { "aria-hidden": "true" }, SIGNS[move]);
    const kind = sign
      ? `paper.${colourOf(SIGNS[move])}`
      : ["red", "black"].includes(move)
        ? `paper.${move}`
        : "primary";
    return action([sign, titled(move)], () => game.play(move), { key: move[0], kind });
  }

  function draw(state) {
    const { events, table: showing, question, rules } = state.game;
    // A game of several rides goes on after one of them has ended.
    const outcome = state.game.ride_outcome ?? state.game.outcome;
    const miss = events.find(({ kind }) => kind === "wrong");
    stops.show({
      cards: miss ? [...miss.table, miss.card] : showing,
      stage: outcome && miss ? miss.table.length : showing.length,
      missed: Boolean(miss),
      won: outcome === "won",
      payouts: rules.payouts,
      fresh: events.some(({ card }) => card),
    });
    fill(scoreboard, scores(state.game, state.unit));
    const told = events.map(({ text, kind }) => [
      el(kind === "wrong" ? "span.lose" : "span", text),
      " ",
    ]);
    fill(
      dealer,
      el("span.told", told.length ? told : "Four right answers in a row win."),
      question && el("strong", `${question}?`),
    );
    table.dataset.ending = outcome ?? "";
    fill(ending, outcome && closing({ ...state.game, outcome }, state.unit));
    coach.show(coaching(state));
    const legal = state.game.moves.map((move) => button(move, state.game.cash_out));
    const again = action("Ride again", game.again, { key: "n", kind: "primary" });
    moves.offer(el("div.row", state.game.outcome ? again : legal));
    summarise(state);
  }

  fill(table, game.name, scoreboard, stops.element, dealer, ending, moves.element);
  fill(frame, game.room(afterwards, coach.element));
  return game.sitDown();
}

// Advice at a real table: say what you guessed and tap what was turned.

import { keepInAddress, linkedValues } from "../parts/address.js";
import { colourOf } from "../parts/cards.js";
import { el, fill } from "../parts/dom.js";
import { field } from "../parts/field.js";
import { panel } from "../parts/figures.js";
import { counted, titled } from "../parts/format.js";
import { allTabs } from "../parts/memory.js";
import { notices } from "../parts/notices.js";
import { gameName, ruleBook, settingsForm } from "../parts/settings.js";
import { inTurn } from "../parts/tasks.js";
import { request } from "../parts/transport.js";
import { bestInWords, CASH_OUT, optionMeters, usualShuffle } from "./advice.js";
import * as counts from "./count.js";
import { picker } from "./picker.js";
import { route } from "./route.js";

const VERDICTS = {
  right: "was right.",
  wrong: "was a miss, so a new attempt begins.",
  won: "was right: all four! A new attempt begins.",
  redrawn: "tied, so it goes back.",
};

function lastTurnInWords({ turns }) {
  const turn = turns.at(-1);
  if (!turn) return "Follow a real game, card by card.";
  if (turn.guess === CASH_OUT) return "You cashed out. A new attempt begins.";
  return [
    `${turn.card}: ${titled(turn.guess)} ${VERDICTS[turn.verdict]}`,
    turn.reshuffled && " The deck has been reshuffled.",
  ];
}

/** New rules may not fit cards that were counted earlier, perhaps on another day. */
function withWayOut({ field, message }) {
  if (!["table", "seen", "turns"].includes(field)) return { field, message };
  return { message: `${message} Change the rules back, or choose “Start from a full deck”.` };
}

function guessChoices({ options, best }, restored) {
  const guesses = options.map(({ guess }) => guess).filter((guess) => guess !== CASH_OUT);
  const ticked = [restored, best, guesses[0]].find((guess) => guesses.includes(guess));
  return guesses.map((guess) =>
    el(
      "label.choice",
      el("input", { type: "radio", name: "guess", value: guess, checked: guess === ticked }),
      titled(guess),
    ),
  );
}

function seenCards(advice, onPick) {
  const chip = (place) => {
    const { card } = advice.turns[place];
    const attributes = {
      "aria-label": `Correct ${card}`,
      onclick: () => onPick(place),
    };
    return el(`button.${colourOf(card)}`, attributes, card);
  };
  const chips = counts.placesSeen(advice).map(chip);
  return [
    el(
      "p.small",
      `${counted(advice.gone.length, "card")} seen, and ${advice.cards_left} left in the deck.`,
      chips.length > 0 && " Choose one to correct it.",
    ),
    el("p.seen", chips),
    advice.turns.at(-1)?.events.map(({ text }) => el("p.small", text)),
    advice.turns.some(({ assumed }) => assumed) &&
      el("p.small", "Where a guess no longer fits its question, the likeliest one is assumed."),
  ];
}

export async function show(frame, visit) {
  const [stops, cards, notice] = [route(), picker(onCard), notices()];
  const [options, seen, stated] = [el("div.advice"), el("div.advice"), el("p.rules")];
  const [guesses, correction] = [el("div.row.guesses"), el("div.row.correction")];
  const dealer = el("p.speech", { role: "status" });
  const table = el(
    "section.felt.bus.adviser",
    { "aria-label": "The table" },
    stops.element,
    dealer,
  );
  const typed = field({ name: "card", label: "Or type it", placeholder: "10h, qs, ace of spades" });
  const enqueue = inTurn(visit, table, onRefusal);
  const kept = allTabs.recall("adviser");
  let count = kept?.count ?? counts.FULL_DECK;
  // The place among the turns of the card that the next tap replaces.
  let correcting;

  /** Ask about `next`, and make it the count once it is accepted. */
  async function advise(next, { told, guess } = {}) {
    const fields = { ...settings.question().rules, ...counts.fieldsOf(next) };
    const advice = await request("bus/advise", fields, { signal: visit });
    count = counts.asRead(next, advice);
    allTabs.remember("adviser", { count, chosen: settings.chosen() });
    notice.clear();
    typed.complain();
    draw(advice, told, guess);
  }

  function draw(advice, told, guess) {
    stops.show({ cards: advice.table, stage: advice.table.length, payouts: advice.rules.payouts });
    cards.show(advice);
    fill(
      dealer,
      el("span.told", told ?? lastTurnInWords(advice)),
      el("strong", `${advice.question}? `, el("span.win", `${bestInWords(advice)}.`)),
    );
    const notes = advice.notes.map((note) => el("p.small", note));
    fill(options, optionMeters(advice), notes);
    fill(seen, seenCards(advice, correct));
    fill(guesses, guessChoices(advice, guess));
    correct(undefined);
    undo.setAttribute("aria-disabled", !counts.undone(count));
    cashOut.hidden = !advice.options.some((option) => option.guess === CASH_OUT);
    cashOut.classList.toggle("primary", advice.best === CASH_OUT);
  }

  function onRefusal(refusal, steps) {
    const [{ isTyped, isRules }] = steps;
    if (isRules) return settings.complain(withWayOut(refusal));
    if (isTyped && refusal.field === "turns") return typed.complain(refusal.message);
    const lost = steps.map(({ card }) => card).filter(Boolean);
    const retry = refusal.status !== 422 && button("Try again", () => steps.forEach(enqueue));
    notice.tell(refusal.message, lost.length > 0 && ` Not counted: ${lost.join(" ")}.`, retry);
  }

  /** A queued card goes with the guess that is ticked when its turn comes. */
  function onCard(card, isTyped) {
    const place = correcting;
    correct(undefined);
    async function run() {
      const guess = guesses.querySelector(":checked")?.value;
      if (place === undefined) await advise(counts.withTurn(count, { guess, card }));
      else await replace(place, card);
      if (isTyped && typed.input.value === card) typed.set("");
    }
    enqueue({ card, isTyped, run });
  }

  function replace(place, card) {
    const told = `${count.turns[place].card} is ${card ? `now ${card}` : "taken out"}.`;
    return advise(counts.corrected(count, place, card), { told });
  }

  function correct(place) {
    correcting = place;
    guesses.hidden = place !== undefined;
    fill(
      correction,
      place !== undefined && [
        el("b", `Tap the card to replace ${count.turns[place].card}`),
        button("Remove", () => enqueue({ run: () => replace(place) })),
        button("Cancel", () => correct(undefined)),
      ],
    );
    correction.lastChild?.focus();
    if (place !== undefined) entry.scrollIntoView({ block: "nearest" });
  }

  function takeBack() {
    const [turn, before] = [count.turns.at(-1), counts.undone(count)];
    const told = `Took back ${turn?.card ?? (turn ? "the cash-out" : "the shuffle")}.`;
    return before && advise(before, { told, guess: turn?.guess });
  }

  async function applyRules() {
    const words = await request("bus/rules", settings.question().rules, { signal: visit });
    await advise(count, { guess: guesses.querySelector(":checked")?.value });
    keepInAddress(settings.chosen());
    settings.complain();
    fill(stated, el("b", `${gameName(words)}. `), words.sentences.join(" "));
  }

  /** If the cards seen do not fit the rules, this is the way out, so it applies them again. */
  async function shuffle() {
    count = counts.afterShuffle(count);
    await applyRules();
  }

  function followOtherTab() {
    const latest = allTabs.recall("adviser");
    count = latest.count;
    settings.set(latest.chosen);
    onRules();
  }

  const button = (text, onclick) => el("button", { type: "button", onclick }, text);
  const step = (text, run) => button(text, () => enqueue({ run }));
  const onRules = () => enqueue({ isRules: true, run: applyRules });
  const undo = step("Undo", takeBack);
  const cashOut = step("Cash out", () => advise(counts.withTurn(count, { guess: CASH_OUT })));
  function onTyped(event) {
    event.preventDefault();
    onCard(typed.input.value, true);
  }
  const entry = el(
    "section.panel.entry",
    el("fieldset", el("legend", "1. What did you guess?"), guesses, correction),
    el("fieldset", el("legend", "2. Which card was turned?"), cards.element),
    el("div.row", undo, cashOut, step("Start from a full deck", shuffle)),
    el("form", { onsubmit: onTyped }, typed.element),
  );
  const rules = panel("Your table's rules", stated, el("p.small", "Changes apply at once."));
  const side = el("div.side", panel("The chances", options), panel("Cards seen", seen), rules);
  cashOut.hidden = entry.inert = true;
  fill(frame, notice.element, el("div.room", el("div.side", table, entry), side));

  const book = await ruleBook("bus", visit);
  const usual = (values) => usualShuffle(book, values, "empty");
  const settings = settingsForm(book, { usual, onSubmit: onRules, onChange: onRules });
  rules.append(settings.element);
  settings.followLink(location.search ? linkedValues() : (kept?.chosen ?? {}));
  allTabs.watch("adviser", followOtherTab, visit);
  entry.inert = false;
  await onRules();
}

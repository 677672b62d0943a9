// Advice at a real table: say what you guessed and tap what was turned.

import { latestOnly } from "../parts/api.js";
import { el, fill } from "../parts/dom.js";
import { panel } from "../parts/figures.js";
import { form } from "../parts/form.js";
import { counted, titled } from "../parts/format.js";
import { recall, remember } from "../parts/memory.js";
import { picker } from "./picker.js";
import { route } from "./route.js";
import { bestInWords, FOLDED_RULES, loadPresets, optionMeters } from "./rules.js";

const FRESH = { table: [], seen: [] };
const MOST_UNDOS = 100;
const VERDICTS = {
  right: "was right.",
  wrong: "was a miss, so a new attempt begins.",
  won: "was right: all four! A new attempt begins.",
  redrawn: "tied, so it goes back.",
};

export async function show(main) {
  const [stops, cards] = [route(), picker((card) => turn(card))];
  const [options, guesses, tally] = [el("div"), el("div.row"), el("p.small")];
  const dealer = el("p.speech", { role: "status" });
  const table = el(
    "section.felt.bus.adviser",
    { "aria-label": "The table" },
    stops.element,
    dealer,
  );
  const settings = form(FOLDED_RULES, {
    presets: await loadPresets("empty"),
    more: "House rules",
    onSubmit: () => visit(trail),
    onChange: () => visit(trail),
  });
  const typing = form(
    [{ name: "card", label: "Or type it", placeholder: "10h, qs, ace of spades" }],
    {
      onSubmit: () => turn(typing.values().card),
    },
  );
  const kept = recall("adviser");
  // Every position so far, for undoing; the last is on the table.
  let trail = kept?.trail ?? [FRESH];
  const undo = el(
    "button",
    { onclick: () => trail.length > 1 && visit(trail.slice(0, -1)) },
    "Undo",
  );
  const shuffled = el(
    "button",
    { onclick: () => visit([...trail, FRESH]) },
    "Start from a full deck",
  );
  const idle = () => table.setAttribute("aria-busy", "false");

  /** Go to the end of `path`, or with a `move` to the position after that. */
  const visit = latestOnly(
    async (ask, path, move) => {
      table.setAttribute("aria-busy", "true");
      const advice = await ask("bus/advise", { ...settings.values(), ...path.at(-1), ...move });
      trail = (move ? [...path, { table: advice.table, seen: advice.seen }] : path).slice(
        -MOST_UNDOS,
      );
      remember("adviser", { trail, values: settings.values() });
      for (const each of [settings, typing]) each.complain();
      typing.set({ card: "" });
      draw(advice, move);
      idle();
    },
    (refusal) => {
      (refusal.field === "card" ? typing : settings).complain(refusal);
      idle();
    },
  );

  function turn(card) {
    const guess = guesses.querySelector(":checked")?.value;
    if (table.ariaBusy !== "true") visit(trail, { guess, card });
  }

  function draw(advice, move) {
    const playable = advice.options
      .map(({ guess }) => guess)
      .filter((guess) => guess !== "cash-out");
    const likely = playable.includes(advice.best) ? advice.best : playable[0];
    stops.show({ cards: advice.table, stage: advice.table.length, payouts: advice.rules.payouts });
    cards.show(advice);
    fill(
      dealer,
      el(
        "span.told",
        move
          ? `${titled(move.guess)} ${VERDICTS[advice.verdict]}`
          : "Follow a real game, card by card.",
      ),
      el("strong", `${advice.question}? `, el("span.win", `${bestInWords(advice)}.`)),
    );
    fill(
      options,
      optionMeters(advice),
      advice.notes.map((note) => el("p.small", note)),
    );
    fill(
      tally,
      `${counted(advice.gone.length, "card")} seen, and ${advice.cards_left} left in the deck.`,
    );
    fill(
      guesses,
      playable.map((guess) =>
        el(
          "label.choice",
          el("input", { type: "radio", name: "guess", value: guess, checked: guess === likely }),
          titled(guess),
        ),
      ),
    );
    undo.setAttribute("aria-disabled", trail.length < 2);
  }

  const entry = el(
    "section.panel.entry",
    el("fieldset", el("legend", "1. What did you guess?"), guesses),
    el("fieldset", el("legend", "2. Which card was turned?"), cards.element),
    el("div.row.ends", typing.element, el("div.row", undo, shuffled)),
  );
  main.append(
    el(
      "div.room",
      el("div.side", table, entry),
      el(
        "div.side",
        panel("The chances", options, tally),
        panel("Your table's rules", settings.element),
      ),
    ),
  );
  if (kept) settings.set(kept.values);
  return visit(trail);
}

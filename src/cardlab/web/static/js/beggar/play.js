// Beggar-my-neighbour: choose a deal, and watch it. The address holds the deal.

import { keepInAddress, linkedValues } from "../parts/address.js";
import { el, fill } from "../parts/dom.js";
import { field } from "../parts/field.js";
import { panel } from "../parts/figures.js";
import { counted, whole } from "../parts/format.js";
import { notices } from "../parts/notices.js";
import { gameName, ruleBook, settingsForm } from "../parts/settings.js";
import { latestOnly } from "../parts/tasks.js";
import { request } from "../parts/transport.js";
import { playback } from "./playback.js";

const OPENING_DEAL = "casella-2024";
const MOST_NAMED = 3;
// These say what to deal. The other rules say how to play it, so they apply to any deal at once.
const DEALING = ["rules", "deck", "players"];

const ofPlay = (values) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !DEALING.includes(name)));

const span = ({ cards, tricks }) => `${counted(cards, "card")}, ${counted(tricks, "trick")}`;

function catalogueOptions({ records, cycles }) {
  const group = (entries, size) =>
    entries.map((entry) => [entry.name, `${entry.name} (${size(entry)})`]);
  return {
    "": "Choose…",
    "Games that never end": group(cycles, ({ loop }) => `period ${whole(loop.period.cards)}`),
    "The longest games": group(
      [...records].sort((a, b) => b.cards - a.cards),
      ({ cards }) => counted(cards, "card"),
    ),
  };
}

function underOtherRules(deal, entries) {
  const same = entries.find((entry) => entry.deal === deal);
  return same
    ? `This is the deal of ${same.name}, but its record holds only under the usual rules of play.`
    : "The catalogue lists no games under these rules of play.";
}

function provenance({ outcome, known, deal, standard_play: isStandard }, entries) {
  if (outcome === "undecided") return "The command line can follow it further.";
  if (!isStandard) return underOtherRules(deal, entries);
  const shared = outcome === "loop" ? "cycle" : "ending";
  const same = entries.find((entry) => entry.deal === deal && known.includes(entry.name));
  if (same)
    return `This is ${same.name}, found by ${same.holder}${same.date ? ` (${same.date.slice(0, 4)})` : ""}.`;
  if (!known.length) return `No game in the catalogue has the same ${shared}.`;
  const others = known.length > MOST_NAMED ? ` and ${known.length - MOST_NAMED} more` : "";
  return `It shares its ${shared} with ${known.slice(0, MOST_NAMED).join(", ")}${others}.`;
}

function verdict(game, entries) {
  const { outcome, loop, winner } = game;
  const headline = {
    loop: "This game never ends",
    finished: `Player ${winner} wins`,
    undecided: "Too long to follow here",
  };
  const facts = loop
    ? { "Lead-in": span(loop.lead_in), Period: span(loop.period) }
    : { [winner ? "Length" : "So far"]: span(game) };
  return [
    el("h2", headline[outcome]),
    el(
      "dl.facts",
      Object.entries(facts).map(([name, text]) => [el("dt", name), el("dd", text)]),
    ),
    el("p", provenance(game, entries)),
    game.notes.map((note) => el("p.notice", note)),
  ];
}

export async function show(frame, visit) {
  const [player, notice] = [playback(visit), notices()];
  const [about, stated] = [el("section.panel.about", { "aria-live": "polite" }), el("p.rules")];
  const pasted = field({ name: "deal", label: "Paste a deal, in any notation", lines: 3 });
  const chooser = panel(
    "Another deal",
    el(
      "form",
      { onsubmit: dealPasted },
      pasted.element,
      el(
        "div.row",
        el("button", "Deal it"),
        el("button", { type: "button", onclick: () => open({ isChosen: true }) }, "Shuffle"),
      ),
    ),
    el("p.small", "This page's address holds the deal and its rules, so a link shares them."),
  );
  const rules = panel(
    "The rules",
    stated,
    el("p.small", "The deck and the players apply to the next deal, and other changes at once."),
  );
  const room = el(
    "div.room.watching.empty",
    el("div.side", player.table, player.timeline),
    el("div.side", about, chooser, rules),
  );
  chooser.inert = true;
  fill(frame, notice.element, room);

  const [book, catalogue] = await Promise.all([
    ruleBook("beggar", visit),
    request("beggar/records", undefined, { signal: visit }),
  ]);
  const entries = [...catalogue.records, ...catalogue.cycles];
  const record = field({
    name: "record",
    label: "Or pick a record",
    options: catalogueOptions(catalogue),
  });
  const settings = settingsForm(book, { onSubmit() {}, onChange: applyRule });
  // The deal on the table, with the rules by which it was dealt.
  let shown;
  // What the page itself last wrote in the box. Anything else there is the visitor's, and stays.
  let written = "";

  function draw(game) {
    if (pasted.input.value === written) pasted.set((written = game.deal.replaceAll("/", "/\n")));
    record.set(entries.find((entry) => entry.deal === game.deal)?.name ?? "");
    fill(about, verdict(game, entries));
    fill(
      stated,
      el("b", `${gameName(game.rules_in_words)}. `),
      game.rules_in_words.sentences.join(" "),
    );
    room.classList.remove("empty");
    player.load(game);
  }

  /** Without a `deal`, it shuffles. One that `isChosen` starts to play, and Back leaves it. */
  const open = latestOnly(
    visit,
    async (signal, { deal, chosen = settings.chosen(), isChosen }) => {
      const fields = settings.question(chosen).rules;
      const ask = (path, more) => request(`beggar/${path}`, { ...fields, ...more }, { signal });
      room.setAttribute("aria-busy", "true");
      const game = await ask("play", { deal: deal ?? (await ask("shuffle")).deal });
      shown = { deal: game.deal, chosen };
      complain();
      draw(game);
      const typed = pasted.input.value === written ? undefined : pasted.input.value;
      keepInAddress({ deal: game.deal, ...chosen }, { isNewEntry: isChosen, state: { typed } });
      if (!isChosen) return;
      about.scrollIntoView({ block: "nearest" });
      player.table.scrollIntoView({ block: "nearest" });
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
    },
    complain,
  );

  function complain(refusal) {
    const [isDeal, isRule] = [refusal?.field === "deal", settings.has(refusal?.field)];
    room.setAttribute("aria-busy", "false");
    pasted.complain(isDeal ? refusal.message : "");
    if (isDeal) pasted.element.scrollIntoView({ block: "nearest" });
    settings.complain(isRule ? refusal : undefined);
    if (refusal && !isDeal && !isRule) notice.tell(refusal.message);
    else notice.clear();
  }

  function dealPasted(event) {
    event.preventDefault();
    open({ deal: pasted.input.value, isChosen: true });
  }

  function applyRule() {
    const dealing = Object.entries(shown?.chosen ?? {}).filter(([name]) => DEALING.includes(name));
    const chosen = { ...Object.fromEntries(dealing), ...ofPlay(settings.chosen()) };
    open(shown ? { deal: shown.deal, chosen } : { deal: pasted.input.value });
  }

  record.input.addEventListener("change", ({ target: { value } }) => {
    if (value) open({ deal: value, chosen: ofPlay(settings.chosen()), isChosen: true });
  });
  chooser.lastChild.before(record.element);
  rules.append(settings.element);
  const { deal = OPENING_DEAL, ...linked } = linkedValues();
  settings.followLink(linked);
  pasted.set(history.state?.typed ?? (written = deal));
  chooser.inert = false;
  await open({ deal });
}

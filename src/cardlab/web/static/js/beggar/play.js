// Beggar-my-neighbour: choose a deal, and watch it. The address holds the deal.

import { api, latestOnly } from "../parts/api.js";
import { el, fill } from "../parts/dom.js";
import { panel } from "../parts/figures.js";
import { field, form } from "../parts/form.js";
import { counted, whole } from "../parts/format.js";
import { addressOf, linkedDeal } from "./address.js";
import { player } from "./player.js";

const OPENING_DEAL = "casella-2024";
const MOST_NAMED = 3;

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

function provenance({ outcome, known, deal }, entries) {
  if (outcome === "undecided") return "The command line can follow it further.";
  const shared = outcome === "loop" ? "cycle" : "ending";
  const same = entries.find((entry) => entry.deal === deal);
  if (same)
    return `Known: this is ${same.name}, found by ${same.holder}${same.date ? ` (${same.date.slice(0, 4)})` : ""}.`;
  if (!known.length) return `Not known: its ${shared} is not in the catalogue.`;
  const others = known.length > MOST_NAMED ? ` and ${known.length - MOST_NAMED} more` : "";
  return `Known: it shares its ${shared} with ${known.slice(0, MOST_NAMED).join(", ")}${others}.`;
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

export async function show(main) {
  const catalogue = await api("beggar/records");
  const entries = [...catalogue.records, ...catalogue.cycles];
  const playback = player();
  const about = el("section.panel.about", { "aria-live": "polite" });
  const record = field({
    name: "record",
    label: "Pick a record",
    options: catalogueOptions(catalogue),
    wide: true,
  });
  const pasted = form(
    [{ name: "deal", label: "Or paste a deal, in any notation", lines: 3, wide: true }],
    {
      submit: "Deal it",
      onSubmit: () => open(pasted.values().deal, true),
    },
  );

  /** Without a deal, it shuffles. */
  const open = latestOnly(async (ask, deal, chosen) => {
    const game = await ask("beggar/play", { deal: deal ?? (await ask("beggar/shuffle", {})).deal });
    history.replaceState(null, "", addressOf(game.deal));
    pasted.set({ deal: game.deal.replaceAll("/", "/\n") });
    pasted.complain();
    record.input.value = entries.find((entry) => entry.deal === game.deal)?.name ?? "";
    fill(about, verdict(game, entries));
    room.classList.remove("empty");
    playback.load(game);
    if (!chosen) return;
    playback.table.scrollIntoView({ block: "nearest" });
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playback.play();
  }, pasted.complain);

  record.input.addEventListener(
    "change",
    () => record.input.value && open(record.input.value, true),
  );
  pasted.element.lastChild.after(
    " ",
    el("button", { type: "button", onclick: () => open(null, true) }, "Shuffle"),
  );
  const chooser = panel(
    "Another deal",
    record.element,
    pasted.element,
    el("p.small", "This page's address holds the deal, so a link shares it."),
  );
  const room = el(
    "div.room.empty",
    el("div.side", playback.table, playback.timeline),
    el("div.side", about, chooser),
  );
  main.append(room);
  const linked = linkedDeal() ?? OPENING_DEAL;
  pasted.set({ deal: linked });
  return open(linked);
}

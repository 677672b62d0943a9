// A seat at an open game: its rules, starting it, moving in it, and finding it again.
//
// A tab goes back to its own game, and a new tab to the one last played. Tabs that show one game
// follow each other's moves, so neither can lose it.

import { keepInAddress, linkedValues, queryOf } from "./address.js";
import { el, fill } from "./dom.js";
import { panel } from "./figures.js";
import { allTabs, thisTab } from "./memory.js";
import { confirmed, notices } from "./notices.js";
import { gameName, ruleBook, SEED, settingsForm } from "./settings.js";
import { attempt } from "./tasks.js";
import { hasCompiler, request } from "./transport.js";

const [GONE, ALREADY_PLAYED] = [404, 409];

const sorted = (values) => Object.entries(values).sort();

/**
 * `form(book)` configures the settings for a new game, and `fieldsOf(options)` turns the page's
 * options into request fields. `draw(state)` shows a game, and `refuse(message)` a bad move.
 */
export function seat(game, visit, { table, form, fieldsOf = (options) => options, draw, refuse }) {
  const notice = notices();
  const [name, sentences, pending] = [el("p.print"), el("p.rules"), el("p.small")];
  // A link's seed is folded away on the form, and would repeat its cards unnoticed.
  const seeded = el(
    "div",
    { hidden: true },
    el("p.small", "A seed is set, so New game deals the same cards again."),
    el("button.plain", { onclick: dropSeed }, "Use new cards"),
  );
  const nextGamePanel = panel("The next game", pending, seeded);
  const ask = (path, body) => request(`${game}/games${path}`, body, { signal: visit });
  // `chosen` is the settings with which the game on the table was started.
  let settings, state, chosen, running;

  const isInProgress = () => state?.turn > 0 && state.game.moves.length > 0;
  const differs = (values) => queryOf(sorted(values)) !== queryOf(sorted(chosen ?? {}));

  function showRules(words) {
    fill(name, gameName(words));
    fill(sentences, words.sentences.join(" "));
  }

  /** On the site they can be read while Python loads. A refusal is left to the game's request. */
  async function previewRules() {
    const asked = request(`${game}/rules`, settings.question().rules, { signal: visit });
    const words = await asked.catch(() => undefined);
    if (words && !state) showRules(words);
  }

  function show(next) {
    state = next;
    for (const memory of [thisTab, allTabs]) {
      memory.remember(game, { id: state.id, turn: state.turn, chosen });
    }
    showRules(state.rules_in_words);
    draw(state);
  }

  function showPending() {
    const isChanged = Boolean(state) && differs(settings.chosen());
    pending.classList.toggle("notice", isChanged);
    pending.textContent = isChanged
      ? "The game on the table keeps its rules. New game starts one with these."
      : "Changes here apply to the next game, not to this one.";
    seeded.hidden = !settings.chosen().seed || settings.chosen().seed !== chosen?.seed;
  }

  function dropSeed() {
    settings.choose({ seed: "" });
    showPending();
  }

  /** One request at a time. A press during another is dropped: it answers cards not yet seen. */
  async function alone(task, onRefusal) {
    if (running) return;
    table.setAttribute("aria-busy", "true");
    try {
      await (running = attempt(visit, task, onRefusal));
    } finally {
      running = undefined;
      table.setAttribute("aria-busy", "false");
    }
  }

  function sitAt(next, values) {
    chosen = values;
    keepInAddress(chosen);
    show(next);
    showPending();
  }

  async function begin() {
    const [values, { rules, options }] = [settings.chosen(), settings.question()];
    sitAt(await ask("", { ...rules, ...fieldsOf(options) }), values);
    settings.complain();
  }

  const mayLeave = (question) =>
    !isInProgress() ||
    confirmed(nextGamePanel, question, { yes: "Start a new game", no: "Keep playing" });

  async function start() {
    if (!(await mayLeave("The game on the table is not over. Leave it?"))) return;
    await running;
    notice.clear();
    await alone(async () => {
      document.activeElement.blur();
      await begin();
      table.scrollIntoView({ block: "nearest" });
    }, settings.complain);
  }

  /** With new cards, even if the last game had a seed. */
  function again() {
    state = undefined;
    settings.choose({ seed: "" });
    return start();
  }

  async function send(move) {
    try {
      const next = await ask(`/${state.id}/moves`, { move, turn: state.turn });
      notice.clear();
      return next;
    } catch (refusal) {
      if (refusal.status !== ALREADY_PLAYED) throw refusal;
      notice.tell("That turn had already been played. This is how the game stands.");
      return ask(`/${state.id}`);
    }
  }

  function tellRefusal({ message, field, status }) {
    if (field === "move" && refuse?.(message)) return;
    const restart = status === GONE && el("button", { onclick: again }, "Start a new game");
    notice.tell(message, restart);
    if (restart) restart.focus();
  }

  const play = (move) => state && alone(async () => show(await send(move)), tellRefusal);

  function followOtherTab() {
    const latest = allTabs.recall(game);
    if (!state || latest?.id !== state.id || latest.turn <= state.turn) return;
    alone(async () => {
      show(await ask(`/${state.id}`));
      notice.tell("This game is open in another tab too, and a move was made there.");
    }, tellRefusal);
  }

  async function findAgain() {
    const kept = thisTab.recall(game) ?? allTabs.recall(game);
    try {
      if (kept) sitAt(await ask(`/${kept.id}`), kept.chosen);
    } catch (refusal) {
      if (refusal.status !== GONE) throw refusal;
      if (kept.turn && thisTab.recall(game)) notice.tell(`${refusal.message} Here is a new one.`);
    }
    return kept?.chosen ?? {};
  }

  async function resume() {
    settings.followLink(linkedValues());
    const linked = settings.chosen();
    if (!hasCompiler()) previewRules();
    const last = await findAgain();
    const hasLink = Object.keys(linked).length > 0;
    if (!hasLink) settings.set(last);
    showPending();
    if (state && !(hasLink && differs(linked))) return;
    if (await mayLeave("This link is to another game, and yours is not over.")) await begin();
  }

  async function sitDown() {
    const book = await ruleBook(game, visit);
    const config = form(book);
    settings = settingsForm(book, {
      ...config,
      options: [...(config.options ?? []), SEED],
      submit: "New game",
      onSubmit: start,
      onChange: showPending,
    });
    nextGamePanel.append(settings.element);
    allTabs.watch(game, followOtherTab, visit);
    await alone(resume, (refusal) => {
      notice.tell(refusal.message);
      settings.complain(refusal);
    });
  }

  const rulesPanel = panel("The rules", sentences);
  /** The whole page: the table over its rules, with `panels` and the settings beside them. */
  const room = (...panels) => [
    notice.element,
    el(
      "div.room.playing",
      el("div.side", table, rulesPanel),
      el("div.side", panels, nextGamePanel),
    ),
  ];
  return { name, room, again, play, sitDown };
}

// The panel under a table that gives a finished game's result link.

import { el, fill } from "../parts/dom.js";
import { counted } from "../parts/format.js";
import { allTabs } from "../parts/memory.js";
import { createStore } from "../parts/state.js";
import { asker } from "./asking.js";
import { linkBox, resultAddress } from "./link-box.js";
import * as pupils from "./pupil-state.js";

/** @import { Game } from "../parts/seat-state.js" */
/** @import { Pupil, Seen } from "./pupil-state.js" */

const LONGEST_NAME = 60;
const BEFORE_THE_END =
  "When the game is over you get a link to send in. If you start again, the link will say so.";

/** @type {(seen: Seen, state: Pupil) => string} */
function gameLabel({ key, finished }, { game }) {
  const cards = finished?.game.chosen.seed ? "the class's cards" : "your own cards";
  return `${key === game?.key ? "This game" : `Finished at ${finished?.time}`}, on ${cards}`;
}

/** @param {Seen} seen */
function aboutTheLink({ others, finished }) {
  const opening = "Anyone who opens this link can watch the game.";
  if (!others) return opening;
  const games = counted(others, "other game");
  return finished?.game.chosen.seed
    ? `${opening} It also says that this browser had shown these cards in ${games}.`
    : `${opening} It also says that this browser had begun ${games} from the class's link.`;
}

/**
 * @param {string} kind "acey" or "bus".
 * @param {AbortSignal} visit
 */
export function resultLink(kind, visit) {
  const store = createStore(/** @type {Pupil} */ ({ kind, seen: [], code: {} }), draw, visit);
  // Storage has what other tabs have seen. A browser may forbid it.
  const stored = () => allTabs.recall("seen-games") ?? store.state.seen;
  const [ask, box] = [asker(visit), linkBox("Copy my link")];
  const name = el("input", { id: "player-name", maxlength: LONGEST_NAME, autocomplete: "off" });
  const menu = el("select", { id: "finished-game" });
  const menuField = el("div.field", el("label", { for: menu.id }, "Game to send"), menu);
  const [heading, about, problem] = [el("h2"), el("p.small"), el("p.error", { role: "alert" })];
  const score = el("p.verdict");
  const form = el(
    "form.advice",
    { onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    menuField,
    score,
    el("div.field", el("label", { for: name.id }, "Your name, if you like"), name),
    box.element,
    problem,
    about,
  );
  const coming = el("p.small", BEFORE_THE_END);
  const element = el("section.panel.result-link", { hidden: true }, heading, coming, form);

  /** @type {(state: Pupil, before: Partial<Pupil>) => void} */
  function draw(state, before) {
    const { game, code } = state;
    const [games, shown] = [pupils.offered(state), pupils.picked(state)];
    const wanted = pupils.codeRequest(state);
    const isCurrent = !wanted || wanted === code.request;
    if (game && state.seen !== before.seen) allTabs.remember("seen-games", state.seen);
    element.hidden = !shown && !pupils.isForClass(game);
    element.setAttribute("aria-busy", String(!isCurrent));
    fill(heading, pupils.isForClass(game) ? "Send in your result" : "Share this game");
    coming.hidden = Boolean(game?.isOver);
    form.hidden = !shown;
    ask(`${kind}/result`, isCurrent ? "" : wanted, (reply) =>
      store.apply(pupils.codeReplied, wanted, reply),
    );
    if (!shown) return;
    const option = (/** @type {Seen} */ each) =>
      el("option", { value: each.key }, gameLabel(each, state));
    if (game !== before.game) fill(menu, games.map(option));
    menu.value = shown.key;
    menuField.hidden = games.length === 1 && shown.key === game?.key;
    if (name.value !== (shown.name ?? "")) name.value = shown.name ?? "";
    box.show(isCurrent && code.answer ? resultAddress(code.answer.code) : undefined);
    fill(score, code.answer ? `${code.answer.score_name}: ${code.answer.score}` : "\u00a0");
    const again = el("button", { type: "button", onclick: retry }, "Try again");
    fill(problem, isCurrent && code.problem && [code.problem.message, " ", again]);
    fill(about, aboutTheLink(shown));
    const hasJustEnded = game?.isOver && before.game?.key === game.key && !before.game.isOver;
    if (hasJustEnded && pupils.isForClass(game)) element.scrollIntoView({ block: "nearest" });
  }

  function retry() {
    store.apply(pupils.retried);
  }

  menu.addEventListener("change", () => store.apply(pupils.gamePicked, menu.value));
  name.addEventListener("input", () => store.apply(pupils.named, menu.value, name.value, stored()));
  return {
    element,
    /** Call this with the game on the table, whenever that changes. */
    show(/** @type {Game} */ game) {
      const now = new Date();
      const time = now.toLocaleTimeString("en-GB", { timeStyle: "short" });
      store.apply(pupils.gameShown, game, stored(), { day: now.toDateString(), time });
    },
  };
}

// The state of the page that watches a game of Beggar-my-neighbour, and its actions.

import { areEqual, only, without } from "../parts/choices.js";

/** @import { RuleBook, Values } from "../parts/choices.js" */
/** @import { Answer, Problem } from "../parts/state.js" */

/** @typedef {"link" | "paste" | "shuffle" | "record" | "rule"} Source */

/**
 * A deal to play, with the settings to send. Without a `deal`, one is shuffled.
 * @typedef {{ source: Source, deal?: string, sent: Values }} Wanted
 */

/**
 * @typedef {object} Watching
 * @property {Values} chosen The settings on the form.
 * @property {Values} adopted Those of them that came from the deal on the table.
 * @property {Wanted} [wanted]
 * @property {{ game: Answer, source: Source, link: Values, isNewEntry: boolean }} [shown]
 * @property {Problem} [problem]
 */

// These say what to deal. The other rules say how to play it, so they apply to any deal at once.
const DEALING = ["rules", "deck", "players"];

/** @param {Values} values */
const ofPlay = (values) => without(values, ...DEALING);
/** @param {Values} values */
const ofDealing = (values) => only(values, (name) => DEALING.includes(name));

/**
 * Without a deal, a link's deck and players are shuffled, and any other link opens `usualDeal`.
 * @type {(chosen: Values, deal: string | undefined, usualDeal: string) => Watching}
 */
export function opened(chosen, deal, usualDeal) {
  const dealing = Object.keys(ofDealing(chosen)).length > 0;
  const wanted = { deal: deal ?? (dealing ? undefined : usualDeal), sent: chosen };
  return { chosen, adopted: {}, wanted: { ...wanted, source: "link" } };
}

/**
 * A record has its own deck and players. A pasted deal must fit only those that the visitor set.
 * @type {(watching: Watching, source: Source, deal?: string) => Watching}
 */
export function dealAsked(watching, source, deal) {
  const { chosen, adopted } = watching;
  const own = only(chosen, (name, value) => adopted[name] !== value);
  const sent = source === "record" ? ofPlay(chosen) : source === "paste" ? own : chosen;
  return { ...watching, wanted: { source, deal, sent } };
}

/**
 * `typed` is the deal to try again if none is on the table.
 * @type {(watching: Watching, chosen: Values, typed: string) => Watching}
 */
export function chose(watching, chosen, typed) {
  const [next, { shown }] = [{ ...watching, chosen, problem: undefined }, watching];
  if (!shown) return dealAsked(next, "link", typed.trim() ? typed : undefined);
  const { deal, ...rules } = shown.link;
  if (areEqual(ofPlay(chosen), ofPlay(rules))) return { ...next, wanted: undefined };
  const sent = { ...ofDealing(rules), ...ofPlay(chosen) };
  return { ...next, wanted: { source: "rule", deal, sent } };
}

/**
 * The settings that give the rules by which a game was played.
 * @type {(book: RuleBook, rules: Answer) => Values}
 */
function settingsFor({ presets }, rules) {
  const [usual, ...others] = Object.keys(presets);
  const preset = others.find((name) => presets[name].values.deck === rules.deck);
  const changes = Object.entries(presets[preset ?? usual].values)
    .filter(([name, text]) => String(rules[name]) !== text)
    .map(([name]) => [name, String(rules[name])]);
  return { ...(preset && { rules: preset }), ...Object.fromEntries(changes) };
}

/**
 * The form and the link take the rules that were played, which the deal itself may have stated.
 * @type {(watching: Watching, wanted: Wanted, game: Answer, book: RuleBook) => Watching}
 */
export function dealt(watching, wanted, game, book) {
  if (watching.wanted !== wanted) return watching;
  const [{ source, sent }, played] = [wanted, settingsFor(book, game.rules_in_words.rules)];
  // Looking through the records is one step for Back.
  const isBrowsing = source === "record" && watching.shown?.source === "record";
  const shown = {
    game,
    source,
    link: { deal: game.deal, ...ofDealing(sent), ...ofPlay(played) },
    isNewEntry: source !== "link" && source !== "rule" && !isBrowsing,
  };
  if (source === "rule") return { ...watching, shown, wanted: undefined, problem: undefined };
  const stillAdopted = source === "shuffle" ? watching.adopted : {};
  const adopted = only(
    ofDealing(played),
    (name, text) => sent[name] !== text || name in stillAdopted,
  );
  return { chosen: played, adopted, shown };
}

/** @type {(watching: Watching, wanted: Wanted, problem: Problem) => Watching} */
export const refused = (watching, wanted, problem) =>
  watching.wanted === wanted ? { ...watching, wanted: undefined, problem } : watching;

// What a browser remembers of the games that it has shown, and the state of the result link.
//
// A pupil could play the class's cards once to learn them, and then again. Nothing without an
// account can prevent that, so the link tells the teacher what this browser has seen.

/** @import { Game } from "../parts/seat-state.js" */
/** @import { Answer } from "../parts/state.js" */
/** @import { Reply } from "./teacher-state.js" */

/**
 * A game whose cards this browser has shown.
 * @typedef {object} Seen
 * @property {string} key
 * @property {string} group The same for games that are tries at one task.
 * @property {number} others The other games of its group, when it was last played.
 * @property {boolean} [isExtra] It was played on other cards, straight after the class's game.
 * @property {string} [name] The player's.
 * @property {{ kind: string, game: Game, day: string, time: string }} [finished]
 */

/**
 * @typedef {object} Pupil
 * @property {string} kind "acey" or "bus".
 * @property {Seen[]} seen The latest first.
 * @property {Game} [game] The one on the table.
 * @property {boolean} [isExtra] Whether that is an extra game.
 * @property {string} [day] Today.
 * @property {string} [pickedKey] A finished game that was picked from the menu.
 * @property {Reply} code
 */

const [MOST_SEEN, MOST_FINISHED] = [200, 10];

/** @param {Game} [game] */
export const isForClass = (game) => game?.chosen.coach === "off";

/** @param {Game} [game] */
const hasClassCards = (game) => isForClass(game) && Boolean(game?.chosen.seed);

/** With their own cards, pupils gain by trying until they are lucky, so those are counted too. */
function groupOf(/** @type {string} */ kind, /** @type {Game} */ game, /** @type {string} */ day) {
  const isOwnCards = isForClass(game) && !game.chosen.seed;
  return isOwnCards ? `${kind} ${JSON.stringify(game.rules)} ${day}` : `${kind} ${game.seed}`;
}

/** A finished game's moves are kept for only the latest few, and extra games go first. */
function withFirst(/** @type {Seen[]} */ seen, /** @type {Seen} */ first) {
  const all = [first, ...seen.filter(({ key }) => key !== first.key)].slice(0, MOST_SEEN);
  const isSpare = (/** @type {Seen} */ each) => Boolean(each.isExtra) && each !== first;
  const older = all
    .filter(({ finished }) => finished)
    .sort((a, b) => Number(isSpare(a)) - Number(isSpare(b)))
    .slice(MOST_FINISHED);
  return all.map((each) => (older.includes(each) ? { ...each, finished: undefined } : each));
}

/**
 * @param {Pupil} state
 * @param {Game} game
 * @param {Seen[]} seen As stored, with what other tabs have added.
 * @param {{ day: string, time: string }} now
 * @returns {Pupil}
 */
export function gameShown(state, game, seen, now) {
  const { kind } = state;
  const known = seen.find(({ key }) => key === game.key);
  const follows = state.isExtra || hasClassCards(state.game);
  const isExtra = known ? known.isExtra : follows && isForClass(game) && !hasClassCards(game);
  const next = { ...state, game, isExtra, seen, day: now.day, pickedKey: undefined };
  if (!game.moves.length || known?.finished) return next;
  const group = known?.group ?? groupOf(kind, game, now.day);
  const others = seen.filter((each) => each.group === group && each !== known).length;
  const finished = game.isOver ? { kind, game, ...now } : undefined;
  const latest = { ...known, key: game.key, group, others, isExtra, finished };
  return { ...next, seen: withFirst(seen, latest) };
}

/**
 * Watching a friend's result link shows the cards too.
 * @param {Seen[]} seen
 * @param {Answer} replay
 */
export const withReplay = (seen, { key, game, seed }) =>
  seen.some((each) => each.key === key)
    ? seen
    : withFirst(seen, { key, group: `${game} ${seed}`, others: 0 });

/**
 * The games that have a link on offer. In a class, "Play again" must not lose the last one.
 * @param {Pupil} state
 */
export const offered = ({ kind, seen, game, day }) =>
  seen.filter(
    ({ key, finished }) =>
      finished?.kind === kind &&
      (key === game?.key ||
        (isForClass(game) && isForClass(finished.game) && finished.day === day)),
  );

/**
 * The game whose link is on show. The teacher's page would leave an extra game out.
 * @param {Pupil} state
 * @returns {Seen | undefined}
 */
export function picked(state) {
  const games = offered(state);
  const withKey = (/** @type {string | undefined} */ key) => games.find((each) => each.key === key);
  const onTable = withKey(state.game?.key);
  const toSend = [onTable, ...games].find((each) => each && !each.isExtra);
  return withKey(state.pickedKey) ?? toSend ?? onTable ?? games[0];
}

/** @type {(state: Pupil, pickedKey: string) => Pupil} */
export const gamePicked = (state, pickedKey) => ({ ...state, pickedKey });

/** @type {(state: Pupil, key: string, name: string, seen: Seen[]) => Pupil} */
export const named = (state, key, name, seen) => ({
  ...state,
  seen: seen.map((each) => (each.key === key ? { ...each, name } : each)),
});

/**
 * The request for the link's code, or "" if there is no finished game.
 * @param {Pupil} state
 */
export function codeRequest(state) {
  const { finished, name = "", others } = picked(state) ?? {};
  if (!finished) return "";
  const { key, rules, seed, moves, chosen } = finished.game;
  return JSON.stringify({
    ...rules,
    seed,
    moves,
    name,
    // A game that an older version stored has a key of letters.
    key: /^\d+$/.test(key) ? key : 0,
    coach: isForClass(finished.game) ? "off" : "on",
    cards: chosen.seed ? "chosen" : "drawn",
    other_games: others,
  });
}

/** @type {(state: Pupil, request: string, reply: Reply) => Pupil} */
export const codeReplied = (state, request, reply) =>
  request === codeRequest(state) ? { ...state, code: { ...reply, request } } : state;

/** @type {(state: Pupil) => Pupil} */
export const retried = (state) => ({ ...state, code: {} });

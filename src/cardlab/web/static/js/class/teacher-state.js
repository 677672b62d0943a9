// The state of the teacher's page, and its actions.
//
// The lesson and the pasted text are all that is kept. The link and the results follow from them,
// and each answer names the request that it is for.

/** @import { Values } from "../parts/choices.js" */
/** @import { Answer, Problem } from "../parts/state.js" */

/**
 * The latest reply to one kind of request.
 * @typedef {object} Reply
 * @property {string} [request] As JSON.
 * @property {Answer} [answer] The last that came. A refusal leaves it.
 * @property {Problem} [problem]
 */

/**
 * @typedef {object} Kept
 * @property {string} game "acey" or "bus".
 * @property {Record<string, Values>} chosen Each game's settings, always with a seed.
 * @property {string} text What was pasted.
 * @property {string} [otherLesson] Pool this lesson's links, and not those of the form's.
 */

/** @typedef {Kept & { link: Reply, pooled: Reply }} Teacher */

export const GAMES = { acey: "Acey Ducey", bus: "Ride the Bus" };

/**
 * An address's settings come before those that were kept. The pasted text stays either way.
 * @param {Partial<Kept> | null} kept
 * @param {Values} linked
 * @param {string} seed For a game that has none yet.
 * @returns {Teacher}
 */
export function firstState(kept, { game: linkedGame, ...linked }, seed) {
  const game = [linkedGame, kept?.game].find((name) => name && name in GAMES) ?? "acey";
  const chosen = Object.fromEntries(
    Object.keys(GAMES).map((name) => {
      const own = { seed, ...kept?.chosen?.[name] };
      return [name, name === linkedGame ? { seed: own.seed, ...linked } : own];
    }),
  );
  const { text = "", otherLesson } = kept ?? {};
  return { game, chosen, text, otherLesson, link: {}, pooled: {} };
}

/** @type {(state: Teacher) => Kept} */
export const keptOf = ({ game, chosen, text, otherLesson }) => ({
  game,
  chosen,
  text,
  otherLesson,
});

/** @type {(state: Teacher, game: string) => Teacher} */
export const gameChosen = (state, game) =>
  game === state.game ? state : { ...state, game, link: {}, otherLesson: undefined };

/**
 * @param {Teacher} state
 * @param {Values} values
 * @param {string} seed In case that field was emptied.
 * @returns {Teacher}
 */
export const chose = (state, values, seed) => ({
  ...state,
  chosen: { ...state.chosen, [state.game]: { seed, ...values } },
  otherLesson: undefined,
});

/** @type {(state: Teacher, seed: string) => Teacher} */
export const newCards = (state, seed) => chose(state, { ...state.chosen[state.game], seed }, seed);

/** @type {(state: Teacher, text: string) => Teacher} */
export function pasted(state, text) {
  if (text === state.text) return state;
  return text.trim() ? { ...state, text } : { ...state, text, pooled: {}, otherLesson: undefined };
}

/** @type {(state: Teacher, otherLesson: string) => Teacher} */
export const otherLessonChosen = (state, otherLesson) => ({ ...state, otherLesson });

/**
 * The request for the results, or "" while there is no text or the form's lesson is not known.
 * @param {Teacher} state
 */
export function resultsRequest({ text, link, otherLesson }) {
  if (!text.trim() || !link.request) return "";
  return JSON.stringify({ text, lesson: otherLesson ?? link.answer?.lesson });
}

/** @type {(state: Teacher, game: string, request: string, reply: Reply) => Teacher} */
export const linkReplied = (state, game, request, reply) =>
  game === state.game
    ? { ...state, link: { answer: state.link.answer, ...reply, request } }
    : state;

/** @type {(state: Teacher, request: string, reply: Reply) => Teacher} */
export const resultsReplied = (state, request, reply) =>
  request === resultsRequest(state)
    ? { ...state, pooled: { answer: state.pooled.answer, ...reply, request } }
    : state;

/**
 * Forgets which requests were refused, so that they are made again.
 * @type {(state: Teacher) => Teacher}
 */
export const retried = (state) => ({
  ...state,
  link: state.link.problem ? { answer: state.link.answer } : state.link,
  pooled: { answer: state.pooled.answer },
});

/**
 * Whether the results are from another lesson than the one that the form describes.
 * @param {Teacher} state
 */
export function showsOtherLesson({ link, pooled }) {
  const shown = pooled.answer?.results?.lesson;
  return Boolean(shown && shown !== link.answer?.lesson);
}

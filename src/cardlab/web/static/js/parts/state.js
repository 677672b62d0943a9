// A page's one state. It is plain data, and only actions change it.
//
// An action is a pure function from a state to the next, so Node can test it without a browser.
// An action that has nothing to do returns the state that it was given. The screen, the address,
// storage and the requests to make all follow from the state, in the page's `draw`.

import { whenNotPressed } from "./press.js";

/**
 * An answer from the API, as docs/web-app.md describes it.
 * @typedef {Record<string, any>} Answer
 */

/**
 * A `Refusal`, as a state holds it.
 * @typedef {{ message: string, field?: string | null, status?: number, fits?: number,
 *   command?: string }} Problem
 */

/**
 * @template State
 * @typedef {object} Store
 * @property {State} state
 * @property {<Values extends unknown[]>(
 *   action: (state: State, ...values: Values) => State, ...values: Values) => void} apply
 */

/**
 * `draw(state, before)` is called soon after the store is made, and again after each change, until
 * `visit` ends. `before` is the state that was last drawn, and is empty the first time.
 * @template {object} State
 * @param {State} initial
 * @param {(state: State, before: Partial<State>) => void} draw
 * @param {AbortSignal} visit
 * @returns {Store<State>}
 */
export function createStore(initial, draw, visit) {
  /** @type {Partial<State>} */
  let drawn = {};
  let isDrawing = false;

  /** Drawing can set off an action, as when it removes a field that was being edited. */
  function catchUp() {
    if (isDrawing) return;
    isDrawing = true;
    try {
      while (drawn !== store.state && !visit.aborted) {
        const before = drawn;
        draw((drawn = store.state), before);
      }
    } finally {
      isDrawing = false;
    }
  }

  /** @type {Store<State>} */
  const store = {
    state: initial,
    apply(action, ...values) {
      store.state = action(store.state, ...values);
      whenNotPressed(catchUp);
    },
  };
  queueMicrotask(catchUp);
  return store;
}

/**
 * @param {Problem} refusal
 * @returns {Problem}
 */
export const problemOf = ({ message, field, status, fits, command }) => ({
  message,
  field,
  status,
  fits,
  command,
});

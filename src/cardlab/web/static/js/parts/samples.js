// How well a sample pins down a chance that it never saw, or a median. Both bounds hold with 95%
// confidence. Also the smaller samples that are shown during a long one.

/** @import { Answer } from "./state.js" */

/**
 * The most that a chance can be, if it happened in none of so many trials.
 * @param {number} trials
 */
export const boundAfterNone = (trials) => 1 - 0.05 ** (1 / trials);

/**
 * The least and the most that the true median can be, from the ranks of the sampled games.
 * @param {Answer} distribution
 * @returns {number[] | undefined} Nothing if the distribution is exact.
 */
export function medianRange({ mean, counts }) {
  if (mean.stderr === undefined || !counts) return undefined;
  /** @type {[number, number][]} */
  const pairs = counts;
  const games = pairs.reduce((sum, [, count]) => sum + count, 0);
  const reach = 0.98 * Math.sqrt(games);
  return [Math.floor(games / 2 - reach), Math.ceil(1 + games / 2 + reach)].map((rank) => {
    let below = 0;
    return (pairs.find(([, count]) => (below += count) >= rank) ?? pairs[pairs.length - 1])[0];
  });
}

/** @param {string} [text] A number of games, as typed. */
export const gamesIn = (text) => Number(text?.replace(/[,_\s]/g, ""));

/**
 * The sizes of the samples to play before one of `games`, starting from the page's `usual` size.
 * Together they add less than a third to the work. There are none if `games` will be refused.
 * @param {string | undefined} games
 * @param {string | undefined} usual
 * @param {number} most
 */
export function smallerSamples(games, usual, most) {
  const [wanted, first] = [games, usual].map(gamesIn);
  const sizes = [];
  for (let size = first; 4 * size <= wanted && wanted <= most; size *= 5) sizes.push(size);
  return sizes;
}

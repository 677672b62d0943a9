// Where a replay has got to.

/** @typedef {{ step: number, last: number, isPlaying: boolean }} Replay */

/** @type {(replay: Replay, step: number) => Replay} */
export const wentTo = ({ last }, step) => ({
  step: Math.max(0, Math.min(last, step)),
  last,
  isPlaying: false,
});

/**
 * Playing from the last step starts again.
 * @type {(replay: Replay) => Replay}
 */
export function toggled({ step, last, isPlaying }) {
  if (isPlaying) return { step, last, isPlaying: false };
  return { step: step === last ? 0 : step, last, isPlaying: last > 0 };
}

/**
 * The timer that was set while `from` was on show has run out.
 * @type {(replay: Replay, from: Replay) => Replay}
 */
export function ticked(replay, from) {
  if (replay !== from) return replay;
  const next = wentTo(replay, replay.step + 1);
  return { ...next, isPlaying: next.step < next.last };
}

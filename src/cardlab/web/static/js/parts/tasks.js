// Running requests: the latest alone, and never past the end of a visit.

import { Refusal } from "./refusal.js";

/** Runs `task`. A refusal goes to `onRefusal`, and after `signal` aborts nothing more happens. */
export async function attempt(signal, task, onRefusal) {
  try {
    await task();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    onRefusal(error);
  }
}

/** Gives a function that aborts its last signal and returns a new one. All end with `visit`. */
export function successiveSignals(visit) {
  let controller;
  visit.addEventListener("abort", () => controller?.abort());
  return () => {
    controller?.abort();
    controller = new AbortController();
    if (visit.aborted) controller.abort();
    return controller.signal;
  };
}

/** Wraps `task(signal, ...)` so that starting it again abandons the run before. */
export function latestOnly(visit, task, onRefusal) {
  const nextSignal = successiveSignals(visit);
  return (...values) => {
    const signal = nextSignal();
    return attempt(signal, () => task(signal, ...values), onRefusal);
  };
}

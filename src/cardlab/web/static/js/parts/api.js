// Calling the server's routes.

export class Refusal extends Error {
  constructor(message, field = null, status = 0) {
    super(message);
    Object.assign(this, { field, status });
  }
}

/** POST `body`, or GET without one. Any failure becomes a Refusal. */
export async function api(path, body, signal) {
  const sending = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { ...sending, signal });
    answer = await response.json();
  } catch {
    throw new Refusal("The server did not answer. Is “cardlab serve” still running?");
  }
  if (!response.ok) throw new Refusal(answer.error, answer.field, response.status);
  return answer;
}

/** Wraps `task(ask, ...)` so that starting it again abandons the run before. */
export function latestOnly(task, onRefusal) {
  let controller;
  return async (...values) => {
    controller?.abort();
    controller = new AbortController();
    const { signal } = controller;
    try {
      await task((path, body) => api(path, body, signal), ...values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) onRefusal(error);
    }
  };
}

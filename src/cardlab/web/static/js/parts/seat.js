// This tab's seat at one of the server's games: starting it, moving in it, and finding it again.

import { api, Refusal } from "./api.js";
import { el, fill } from "./dom.js";
import { recall, remember } from "./memory.js";

const [GONE, ALREADY_PLAYED] = [404, 409];

/** `settings` is the form for a new game, `draw(state)` shows one, and `refuse` a bad move. */
export function seat(game, { table, settings, draw, refuse }) {
  const notice = el("div.notices", { role: "alert" });
  const otherTabs = new BroadcastChannel(`cardlab-${game}`);
  let state, busy;

  const tell = (...message) => fill(notice, el("p.notice", message));

  function show(next) {
    state = next;
    draw(state);
  }

  /** One request at a time: a press during another is dropped, not queued. */
  async function alone(request, onRefusal) {
    if (busy) return;
    busy = true;
    table.setAttribute("aria-busy", "true");
    try {
      await request();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    } finally {
      busy = false;
      table.setAttribute("aria-busy", "false");
    }
  }

  async function begin() {
    const values = settings.values();
    const started = await api(`${game}/games`, values);
    remember(game, { id: started.id, values });
    settings.complain();
    show(started);
  }

  function start() {
    fill(notice);
    return alone(async () => {
      await begin();
      table.scrollIntoView({ block: "nearest" });
      table.querySelector("button")?.focus({ preventScroll: true });
    }, settings.complain);
  }

  /** With new cards, even if the last game had a seed. */
  function again() {
    settings.set({ seed: "" });
    return start();
  }

  async function send(move) {
    const path = `${game}/games/${state.id}`;
    try {
      return await api(`${path}/moves`, { move, turn: state.turn });
    } catch (refusal) {
      // An earlier try got through and its answer was lost, so catch up.
      if (refusal.status === ALREADY_PLAYED) return api(path);
      throw refusal;
    }
  }

  function play(move) {
    return alone(
      async () => {
        show(await send(move));
        fill(notice);
      },
      (refusal) => {
        if (refusal.field === "move" && refuse) return refuse(refusal.message);
        const restart =
          refusal.status === GONE && el("button", { onclick: again }, "Start a new game");
        tell(refusal.message, restart);
        if (restart) restart.focus();
      },
    );
  }

  async function resume() {
    const kept = recall(game);
    if (!kept) return begin();
    settings.set(kept.values);
    try {
      show(await api(`${game}/games/${kept.id}`));
      otherTabs.postMessage({ claimed: kept.id });
    } catch (refusal) {
      if (refusal.status !== GONE) throw refusal;
      tell(`${refusal.message} Here is a new one.`);
      await begin();
    }
  }

  // A duplicated tab inherits this one's memory, so it asks whether the game is taken.
  otherTabs.onmessage = ({ data }) => {
    if (state && data.claimed === state.id) otherTabs.postMessage({ taken: state.id });
    if (state && data.taken === state.id) start();
  };

  return {
    notice,
    start,
    again,
    play,
    resume: () => alone(resume, (refusal) => tell(refusal.message)),
  };
}

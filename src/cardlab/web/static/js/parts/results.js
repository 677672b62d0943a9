// One column of figures on an odds page. Each section waits, and fails, by itself.

import { el, fill } from "./dom.js";
import { commandFor, panel } from "./figures.js";
import { whole } from "./format.js";
import { gameName } from "./settings.js";
import { attempt } from "./tasks.js";
import { request } from "./transport.js";

function refusalPanel(title, { message, field, fits, command }, onFits) {
  return panel(
    title,
    el("p.notice", message),
    fits &&
      onFits &&
      el("p", el("button", { onclick: () => onFits(field, fits) }, `Use ${whole(fits)}`)),
    command && commandFor("the answer", command),
  );
}

const rulesPanel = (words) =>
  el("section.panel.stated", el("h2", gameName(words)), el("p.small", words.sentences.join(" ")));

/** What `explore` is given: the answer of the game's `rules` route, the rules as `sent`, the `options`, and ways to ask about them. */
function inquiry({ rules, options }, stated, signal, { onProgress, onSample }) {
  const { games, seed, ...others } = options;
  const ask = (path, fields) => request(path, { ...rules, ...fields }, { signal, onProgress });
  let seedKnown = Promise.resolve(seed);

  /** For a route that may simulate. The first to do so draws the seed, and the rest share it. */
  function sample(path, fields) {
    const before = seedKnown;
    const answer = before.then(async (known) => {
      const sampled = await ask(path, { games, ...fields, seed: known });
      if (sampled.seed) onSample?.({ games, seed: known ?? sampled.seed });
      return sampled;
    });
    seedKnown = answer.then(
      async (sampled) => (await before) ?? sampled.seed ?? undefined,
      () => before,
    );
    return answer;
  }
  return { ...stated, sent: rules, options: others, ask, sample };
}

/** `explore(inquiry)` lists the sections, each as [title, async () => its contents]. */
export function results(game, explore) {
  const element = el("div.results");
  const stated = el("div.section");
  let sections = new Map();

  async function showSection([title, contents], signal, { onRefusal, onFits }) {
    const section = sections.get(title);
    const settle = (drawn) => fill(section, drawn).classList.remove("stale", "unfinished");
    section.classList.add("unfinished");
    await attempt(
      signal,
      async () => {
        const drawn = await contents();
        if (!signal.aborted) settle(drawn);
      },
      (refusal) => {
        settle(refusalPanel(title, refusal, onFits));
        onRefusal?.(refusal);
      },
    );
  }

  /** Rejects if the rules themselves are refused. The old figures stay, dimmed, until replaced. */
  async function show(question, signal, listeners = {}) {
    for (const section of element.children) section.classList.add("stale");
    const words = await request(`${game}/rules`, question.rules, { signal });
    const wanted = explore(inquiry(question, words, signal, listeners)).filter(Boolean);
    const waiting = (title) => el("div.section", panel(title, el("p.small", "Working it out…")));
    sections = new Map(wanted.map(([title]) => [title, sections.get(title) ?? waiting(title)]));
    fill(stated, rulesPanel(words)).classList.remove("stale");
    fill(element, stated, [...sections.values()]);
    await Promise.all(wanted.map((section) => showSection(section, signal, listeners)));
  }

  function markStopped() {
    for (const [title, section] of sections) {
      if (!section.classList.contains("unfinished")) continue;
      fill(section, panel(title, el("p.small", "Stopped."))).classList.remove("stale");
    }
  }

  /** Each tile's name with its figure and note. */
  function headlines() {
    const tiles = [...element.querySelectorAll(".section:not(.stale) .tiles > div")];
    const texts = tiles.map((tile) => [...tile.children].map((part) => part.textContent));
    return new Map(texts.map(([name, ...figure]) => [name, figure]));
  }
  return { element, show, markStopped, headlines };
}

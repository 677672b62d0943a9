// Working out one result of an odds page, and drawing it as a column. Each section waits, and
// fails, by itself.

import { el, fill } from "./dom.js";
import * as actions from "./explorer-state.js";
import { commandFor, notesOf, panel } from "./figures.js";
import { whole } from "./format.js";
import { gamesIn } from "./samples.js";
import { gameName } from "./settings.js";
import { problemOf } from "./state.js";
import { attempt } from "./tasks.js";
import { request } from "./transport.js";

/** @import { RuleBook, Values } from "./choices.js" */
/** @import { Column, Explorer, Part, Result } from "./explorer-state.js" */
/** @import { Answer, Problem, Store } from "./state.js" */

/** @typedef {(path: string, fields?: Answer) => Promise<Answer>} Ask */
/** @typedef {Record<string, Answer>} Answers */
/** @typedef {[string, { text: string, note?: string }]} Headline */

/**
 * What a page needs to ask about one set of settings.
 * @typedef {object} Inquiry
 * @property {Answer} words The answer of the game's `rules` route.
 * @property {Values} sent The rules, as each request has them.
 * @property {Values} options The other settings.
 * @property {Ask} ask
 * @property {Ask} sample For a route that may simulate. All of them share one seed.
 */

/**
 * @typedef {object} Section
 * @property {string} title Shown while it has no figures.
 * @property {(answers: Answers, book: RuleBook) => unknown} draw
 * @property {(answers: Answers) => (Headline | false)[]} [headlines] For "Side by side".
 */

/**
 * @typedef {object} OddsPage
 * @property {Record<string, Section>} sections
 * @property {(inquiry: Inquiry) => Record<string, Promise<Answers>>} inquire Asks for the answers
 *   of each section that is wanted, in their order on the page.
 */

/**
 * The first request that simulates draws the seed, and the rest wait for it.
 * @type {(ask: Ask, options: Values, onSample: (sample: Values) => void) => Ask}
 */
function sampler(ask, { games, seed }, onSample) {
  let seedKnown = Promise.resolve(seed);
  return (path, fields) => {
    const before = seedKnown;
    const answer = before.then(async (known) => {
      const sampled = await ask(path, { games, ...fields, seed: known });
      if (sampled.seed) onSample({ games, seed: known ?? sampled.seed });
      return sampled;
    });
    seedKnown = answer.then(
      async (sampled) => (await before) ?? sampled.seed ?? undefined,
      () => before,
    );
    return answer;
  };
}

/**
 * Makes the requests of the run numbered `id`, and gives each answer to the store. It plays a
 * sample of each of the `smaller` sizes first, so that Stop has figures to keep.
 * @param {number} id
 * @param {{ rules: Values, options: Values, smaller: number[] }} question
 * @param {{ game: string, page: OddsPage, apply: Store<Explorer>["apply"], signal: AbortSignal,
 *   onProgress: (share: number) => void }} context
 */
export function workOut(id, { rules, options, smaller }, context) {
  const { game, page, apply, signal } = context;
  const total = smaller.reduce((sum, size) => sum + size, gamesIn(options.games));
  // The stretch of the progress bar that belongs to the sample being played.
  let [from, to] = [0, 1];
  const onProgress = (/** @type {number} */ share) =>
    context.onProgress(from + share * (to - from));
  /** @type {Map<string, Promise<Answer>>} */
  const asked = new Map();
  /** @type {Ask} What does not depend on the sample is worked out once. */
  function ask(path, fields) {
    const key = JSON.stringify([path, fields]);
    const answer = asked.get(key) ?? request(path, { ...rules, ...fields }, { signal, onProgress });
    asked.set(key, answer);
    return answer;
  }

  /** @type {(words: Answer, sampling: Values, onSample: (sample: Values) => void) => Promise<Part>[]} */
  function partsOf(words, sampling, onSample) {
    const sample = sampler(ask, sampling, onSample);
    const wanted = page.inquire({ words, sent: rules, options, ask, sample });
    apply(actions.begun, id, words, Object.keys(wanted));
    return Object.entries(wanted).map(async ([name, coming]) => {
      /** @type {Part} */
      const part = { name };
      await attempt(
        signal,
        async () => (part.answers = await coming),
        (/** @type {Problem} */ refusal) => (part.problem = problemOf(refusal)),
      );
      return part;
    });
  }

  async function run() {
    const words = await ask(`${game}/rules`);
    let { seed } = options;
    for (const size of smaller) {
      /** @type {Values | undefined} */
      let sample;
      to = from + size / total;
      const coming = partsOf(words, { games: whole(size), seed }, (fixed) => (sample = fixed));
      const parts = await Promise.all(coming);
      signal.throwIfAborted();
      [from, to] = [to, 1];
      if (!sample) break;
      ({ seed } = sample);
      apply(actions.smallerDone, id, sample, parts);
    }
    const onSample = (/** @type {Values} */ fixed) => apply(actions.sampled, id, fixed);
    for (const coming of partsOf(words, { games: options.games, seed }, onSample)) {
      coming.then((part) => signal.aborted || apply(actions.partDone, id, part));
    }
  }
  attempt(signal, run, (/** @type {Problem} */ refusal) =>
    apply(actions.refused, id, problemOf(refusal)),
  );
}

/** @typedef {(field: string, value: string) => void} OnFits */

/** @type {(title: string, problem: Problem, onFits?: OnFits) => HTMLElement} */
function refusalPanel(title, { message, field, fits, command }, onFits) {
  const use = fits && field && onFits && (() => onFits(field, String(fits)));
  return panel(
    title,
    el("p.notice", message),
    use && el("p", el("button", { onclick: use }, `Use ${whole(fits)}`)),
    command && commandFor("the answer", command),
  );
}

/**
 * The figures of a result that are worth comparing, by name.
 * @type {(page: OddsPage, result: Result) => Map<Headline[0], Headline[1]>}
 */
export function headlinesOf({ sections }, { parts }) {
  const all = parts.flatMap(({ name, answers, isOld }) =>
    answers && !isOld ? (sections[name].headlines?.(answers) ?? []) : [],
  );
  return new Map(all.filter((headline) => !!headline));
}

/**
 * @param {OddsPage} page
 * @param {RuleBook} book
 * @param {{ isWide: boolean, onFits?: OnFits }} options On a phone the rules start folded.
 */
export function resultColumn(page, book, { isWide, onFits }) {
  const [name, sentences, notes] = [el("h2"), el("p.small"), el("div.section")];
  const rules = el(
    `details${isWide ? ".stays-open" : ""}`,
    { open: isWide },
    el("summary", name),
    sentences,
  );
  const stated = el("div.section", el("section.panel.stated", rules));
  const element = el("div.results");
  /** @type {Map<string, { element: HTMLElement, contents: HTMLElement, drawn?: unknown }>} */
  const sections = new Map();

  /** @type {(part: Part, isWorking: boolean) => HTMLElement} */
  function showPart({ name, answers, problem, isOld }, isWorking) {
    const { title = "No answer", draw } = page.sections[name] ?? {};
    const section = sections.get(name) ?? {
      element: el("div.section"),
      contents: el("div.section"),
      drawn: undefined,
    };
    sections.set(name, section);
    const status = isWorking ? "Working it out…" : "Stopped.";
    const wanted = answers ?? problem ?? status;
    if (section.drawn !== wanted) {
      section.drawn = wanted;
      const refusal = problem && refusalPanel(title, problem, onFits);
      fill(
        section.contents,
        answers ? draw(answers, book) : (refusal ?? panel(title, el("p.small", status))),
      );
    }
    const left =
      isOld && !isWorking && el("p.notice", "Stopped. This is left from the settings before.");
    if (left || section.element.firstChild !== section.contents)
      fill(section.element, left, section.contents);
    section.element.classList.toggle("stale", Boolean(isOld) && isWorking);
    return section.element;
  }

  /** @type {(column: Column, isOutdated?: boolean) => void} */
  function show(column, isOutdated = false) {
    const { words, parts = [] } = actions.onShow(column) ?? {};
    const isWorking = Boolean(column.run);
    element.setAttribute("aria-busy", String(isWorking));
    element.classList.toggle("stale", isOutdated || (isWorking && !column.run?.words));
    fill(name, words && gameName(words));
    fill(sentences, words?.sentences.join(" "));
    fill(notes, notesOf(words, ...parts.flatMap(({ answers = {} }) => Object.values(answers))));
    const wanted = [words && stated, notes, ...parts.map((part) => showPart(part, isWorking))];
    const children = wanted.filter(Boolean);
    // Putting an element back would take the focus from it.
    const isSame = (/** @type {Element} */ child, /** @type {number} */ at) =>
      child === element.children[at];
    if (children.length !== element.children.length || !children.every(isSame))
      fill(element, children);
  }
  return { element, show };
}

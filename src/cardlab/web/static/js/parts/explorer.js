// The frame of an odds page: settings beside the figures, which follow every change.
// The address keeps the settings, the seed that was drawn, and any pinned result.

import { keepInAddress, linkedValues, queryOf, valuesIn } from "./address.js";
import { el, fill } from "./dom.js";
import { panel, table } from "./figures.js";
import { results } from "./results.js";
import { ruleBook, SEED, settingsForm } from "./settings.js";
import { attempt, successiveSignals } from "./tasks.js";
import { hasCompiler } from "./transport.js";

/** The options of a page that simulates. It takes `fewer` games where there is no compiler. */
export const sampling = (games, fewer) => [
  {
    name: "games",
    label: "Games to simulate",
    value: hasCompiler() ? games : fewer,
    folded: true,
    quiet: true,
  },
  SEED,
];

function statusBar(onStop) {
  const words = el("span", { role: "status" });
  const progress = el("progress", { "aria-label": "Progress" });
  const stop = el("button", { onclick: onStop }, "Stop");
  const element = el("div.status", { hidden: true }, words, progress, stop);
  function show(text, isWorking = false) {
    words.textContent = text;
    progress.removeAttribute("value");
    element.hidden = !text;
    progress.hidden = stop.hidden = !isWorking;
  }
  return { element, show, onProgress: (share) => (progress.value = share) };
}

function comparisonPanel(pinned, current, differences) {
  const columns = [pinned.headlines(), current.headlines()];
  const cell = ([text = "", note] = []) => [el("b", text), note && el("span.small.note", note)];
  const names = new Set(columns.flatMap((column) => [...column.keys()]));
  const rows = [...names].map((name) => [name, ...columns.map((each) => cell(each.get(name)))]);
  const caption = differences.length ? "What differs" : "Change a setting to compare";
  const settings = differences.map((cells) => ({ cells, marked: true }));
  return panel(
    "Side by side",
    table(caption, ["Figure", "Pinned", "Now"], [...settings, ...rows], { wrap: true }),
  );
}

/** `form(book)` configures the settings, and `explore(inquiry, book)` is as in results.js. */
export async function explorer(frame, visit, game, { form, explore, extend = (book) => book }) {
  const [box, tools] = [el("section.panel.settings", el("h2", "Settings")), el("div.row.tools")];
  const [comparison, columns] = [el("div.section"), el("div.columns")];
  const status = statusBar(stop);
  const figures = el("div.figures", tools, comparison, columns);
  fill(frame, el("div.explorer", box, figures), status.element);

  const book = extend(await ruleBook(game, visit));
  const settings = settingsForm(book, {
    fold: "More settings",
    ...form(book),
    submit: "Work it out",
    onSubmit: submit,
    onChange: update,
  });
  const [current, pinned] = [0, 1].map(() => results(game, (asked) => explore(asked, book)));
  const [nextSignal, nextPinSignal] = [successiveSignals(visit), successiveSignals(visit)];
  // The query of the figures that are shown or on their way, and that of the pinned ones.
  let asked;
  let { pin, ...linked } = linkedValues();

  function drawFrame() {
    const isPinned = pin !== undefined;
    keepInAddress({ ...settings.chosen(), ...(isPinned && { pin }) });
    pinButton.textContent = isPinned ? "Unpin" : "Pin this result";
    resample.hidden = !settings.chosen().seed;
    pinnedColumn.hidden = !isPinned;
    fill(comparison, isPinned && comparisonPanel(pinned, current, settings.compare(valuesIn(pin))));
  }

  const listeners = {
    onProgress: status.onProgress,
    onSample(sample) {
      settings.choose(sample);
      asked &&= queryOf(settings.chosen());
      drawFrame();
    },
    onRefusal(refusal) {
      asked = undefined;
      if (settings.has(refusal.field)) settings.complain(refusal, { scroll: false });
    },
    onFits(name, value) {
      settings.choose({ [name]: String(value) });
      update();
    },
  };

  function rest(message) {
    current.element.setAttribute("aria-busy", "false");
    status.show(message);
    drawFrame();
  }

  /** A click on the button both changes a field and submits, and must not ask twice. */
  async function update() {
    if (asked === queryOf(settings.chosen())) return;
    asked = queryOf(settings.chosen());
    const signal = nextSignal();
    current.element.setAttribute("aria-busy", "true");
    status.show("Working…", true);
    settings.complain();
    drawFrame();
    await attempt(
      signal,
      async () => {
        await current.show(settings.question(), signal, listeners);
        if (!signal.aborted) rest("");
      },
      (refusal) => {
        asked = undefined;
        settings.complain(refusal);
        rest("These settings have no answer: see the message beside them.");
      },
    );
  }

  /** On a phone they are below the form, out of sight. */
  function showFigures() {
    if (figures.offsetTop > box.offsetTop) figures.scrollIntoView();
  }

  /** A link is sent for its figures. A visitor who has begun to look around is left alone. */
  function showLinkedFigures() {
    const isUntouched = scrollY === 0 && !box.contains(document.activeElement);
    const hasMessage = box.querySelector(".error:not(:empty), .notice:not([hidden])");
    if (isUntouched && !hasMessage) showFigures();
  }

  function submit() {
    update();
    showFigures();
  }

  function stop() {
    nextSignal();
    asked = undefined;
    current.markStopped();
    rest("");
  }

  async function showPinned() {
    const signal = nextPinSignal();
    drawFrame();
    if (pin === undefined) return;
    // A result that was pinned before it arrived has no seed yet.
    const onSample = (sample) => (pin &&= queryOf({ ...valuesIn(pin), ...sample }));
    pinned.element.setAttribute("aria-busy", "true");
    await attempt(
      signal,
      () => pinned.show(settings.question(valuesIn(pin)), signal, { onSample }),
      (refusal) => fill(pinned.element, el("p.notice", refusal.message)),
    );
    pinned.element.setAttribute("aria-busy", "false");
    if (!signal.aborted) drawFrame();
  }

  function togglePin() {
    pin = pin === undefined ? queryOf(settings.chosen()) : undefined;
    showPinned();
  }

  function drawNewSeed() {
    settings.choose({ seed: "" });
    update();
  }

  const pinButton = el("button", { onclick: togglePin });
  const resample = el("button", { onclick: drawNewSeed }, "New seed");
  const pinnedColumn = el("div.column.pinned", el("p.caption", "Pinned"), pinned.element);
  settings.followLink(linked);
  box.append(settings.element);
  fill(tools, pinButton, resample);
  fill(columns, pinnedColumn, el("div.column", el("p.caption", "Now"), current.element));
  update().then(() => Object.keys(linked).some(settings.has) && showLinkedFigures());
  showPinned();
}

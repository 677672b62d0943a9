// Panels, headline figures, tables, meters and histograms.

import { chart, roundStep } from "./chart.js";
import { el, range } from "./dom.js";
import { asAmount, asMedian, capitalised, counted, percent, whole } from "./format.js";

const MOST_BARS = 80;

export const CHANCE_AXIS = {
  fractions: true,
  format: (chance) => `${Number((100 * chance).toPrecision(3))}%`,
};

export const panel = (title, ...contents) => el("section.panel", el("h2", title), contents);

/** The warnings that came with any of the answers. */
export const notesOf = (...answers) =>
  [...new Set(answers.flatMap((answer) => answer?.notes ?? []))].map((note) =>
    el("p.notice", note),
  );

/** Each is [name, { text, note }]; a false entry is left out. */
export const tiles = (...entries) =>
  el(
    "dl.tiles",
    entries
      .filter(Boolean)
      .map(([name, { text, note }]) =>
        el("div", el("dt", name), el("dd.figure", text), note && el("dd.small", note)),
      ),
  );

/** A row is a list of cells, or { cells, marked }. With `wrap` a cell may take several lines. */
export function table(caption, headings, rows, { wrap = false } = {}) {
  const line = (row) =>
    el(
      row.marked ? "tr.marked" : "tr",
      (row.cells ?? row).map((cell) => el("td", cell)),
    );
  const head = el(
    "tr",
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  return el(
    wrap ? "div.scroller.wrapping" : "div.scroller",
    { tabindex: 0, role: "group", "aria-label": caption },
    el("table", el("caption", caption), el("thead", head), el("tbody", rows.map(line))),
  );
}

/** Each is { name, share, text, note, best }. */
export function meters(entries) {
  const meter = ({ name, share, text, note, best }) => {
    const bar = el("span.level");
    bar.style.width = `${100 * share}%`;
    return el(
      best ? "li.best" : "li",
      el("span.name", name, best && el("span.badge", best)),
      el("span.value", el("b", text), note && el("span.small", ` ${note}`)),
      el("span.track", { "aria-hidden": "true" }, bar),
    );
  };
  return el("ul.meters", entries.map(meter));
}

/** One of the API's distributions as bars, with its median marked, or else `yours`. */
export function histogram(distribution, name, yours) {
  const { pmf, median, quantiles } = distribution;
  const [least, reach] = [pmf[0][0], Math.max(quantiles["0.99"], yours ?? 0)];
  const width = Math.max(1, roundStep((reach - least + 1) / MOST_BARS));
  const start = least - (least % width);
  const barOf = (outcome) => Math.floor((outcome - start) / width);
  const chances = range(barOf(reach) + 1).map(() => 0);
  for (const [outcome, chance] of pmf) {
    if (barOf(outcome) < chances.length) chances[barOf(outcome)] += chance;
  }
  const edge = (bar) => start + bar * width - 0.5;
  const marked = yours ?? median;
  const middle = distribution.mean.stderr === undefined ? "median" : "sample's median";
  const mark = `${yours === undefined ? middle : "your ride:"} ${whole(marked)}`;
  const anchor = ["start", "middle", "middle", "end"][
    Math.floor((4 * barOf(marked)) / chances.length)
  ];
  return chart({
    label: `Chances by number of ${name}; ${mark}`,
    x: {
      min: edge(0),
      max: edge(chances.length),
      title: capitalised(name) + (width > 1 ? `, in bars of ${whole(width)}` : ""),
    },
    y: { ...CHANCE_AXIS, max: 1.05 * Math.max(...chances) },
    draw: (pen) => [
      chances.map((chance, bar) =>
        pen.bar(
          edge(bar + 0.06),
          edge(bar + 0.94),
          chance,
          bar <= barOf(yours) ? "second" : "first",
        ),
      ),
      pen.marker(marked, mark, anchor),
    ],
    readout(outcome) {
      const from = start + barOf(outcome) * width;
      const outcomes = width > 1 ? `${whole(from)} to ${whole(from + width - 1)}` : whole(from);
      return `${outcomes} ${name}: ${percent(chances[barOf(outcome)], 2)}`;
    },
  }).element;
}

export function distributionPanel(title, distribution, name) {
  const { text, note } = asAmount(distribution.mean);
  const median = asMedian(distribution);
  const about = distribution.mean.stderr === undefined ? "" : "about ";
  const spread = `The median is ${median.text} (${median.note}), and 1 in 100 take more than ${about}${whole(distribution.quantiles["0.99"])}.`;
  return panel(
    title,
    el("p.small", `The mean is ${text} (${note}). ${spread}`),
    histogram(distribution, name),
  );
}

export const sampleNote = ({ games, seed }) =>
  el(
    "p.small",
    `From ${counted(games, "simulated game")}, with seed ${seed}. Each ± is one standard error.`,
  );

/** Each word is kept whole, so that a line never breaks after a flag's dashes. */
export const commandFor = (what, command) => [
  el("p.small", `This command in a terminal gives ${what}:`),
  el(
    "pre.command",
    { tabindex: 0 },
    command.split(/( )/).map((word) => (word === " " ? word : el("span", word))),
  ),
  el(
    "p.small",
    "cardlab is the Python program that these pages run on. To install it, get a copy of its source, and run ",
    el("code", "pip install ."),
    " in that folder.",
  ),
];

// The race to the goal: a betting system's chances against the number of deals.

import { chart } from "../parts/chart.js";
import { el, range } from "../parts/dom.js";
import { CHANCE_AXIS, commandFor, panel, sampleNote, tiles } from "../parts/figures.js";
import { asChance, brief, counted, dollars, percent } from "../parts/format.js";

const SAMPLED_HORIZONS = 6;

/** Each curve is { kind, name, points }; a sampled point has its error as a third number. */
function curvesChart(curves, deals) {
  const highest = Math.max(
    ...curves.flatMap(({ points }) => points.map(([, chance, error = 0]) => chance + error)),
  );
  const nearest = (points, at) =>
    points.reduce((a, b) => (Math.abs(b[0] - at) < Math.abs(a[0] - at) ? b : a));
  const errorBar = (pen, kind, [at, chance, error]) =>
    error !== undefined && [
      pen.line(
        [
          [at, Math.max(0, chance - error)],
          [at, chance + error],
        ],
        kind,
      ),
      pen.dot(at, chance, kind),
    ];
  return chart({
    label: "Chances against the number of deals",
    x: { max: deals, title: "Deals allowed" },
    y: { ...CHANCE_AXIS, max: Math.min(1, Math.max(0.01, 1.1 * highest)) },
    legend: Object.fromEntries(curves.map(({ kind, name }) => [kind, name])),
    draw: (pen) =>
      curves.map(({ kind, points }) => [
        pen.line(points, kind),
        points.map((point) => errorBar(pen, kind, point)),
      ]),
    readout: (at) =>
      [
        `Within ${counted(nearest(curves.at(-1).points, at)[0], "deal")}`,
        ...curves.map(({ name, points }) => `${name}: ${percent(nearest(points, at)[1])}`),
      ].join(" · "),
  }).element;
}

const within = ({ deals }) => `within ${counted(deals, "deal")}`;

/** `pointsOf(key)` gives one of the curves. */
function raceChart({ chance, deals }, pointsOf) {
  const curves = [
    chance && { kind: "first", name: "Reaches the goal", points: pointsOf("chance") },
    { kind: "loss", name: "Goes broke", points: pointsOf("ruin") },
  ];
  return curvesChart(curves.filter(Boolean), deals);
}

export const raceTiles = ({ chance, ruin }) => [
  chance && ["Reaches the goal", asChance(chance)],
  ["Goes broke", asChance(ruin)],
];

export const planTile = ({ chance }) => ["Best possible play", asChance(chance)];

/** `players` has each system's { label, help }. */
function racePanel(race, players, ...details) {
  const player = players[race.player];
  const { rules } = race;
  const aim = rules.goal ? `${dollars(rules.bankroll)} to ${dollars(rules.goal)}` : "going broke";
  return panel(
    `${player.label}: ${aim} ${within(race)}`,
    el("p", player.help),
    tiles(...raceTiles(race)),
    details,
  );
}

const curveOf = ({ curves }, key) => curves.deals.map((at, index) => [at, curves[key][index]]);

export function computedRace(outlook, players) {
  const pointsOf = (key) => curveOf(outlook, key);
  const method = [
    "Computed, not sampled: the chance of each bankroll is carried forward deal by deal.",
    outlook.error > 0 && ` A chance may be too low by ${percent(outlook.error, 4)}.`,
  ];
  return racePanel(outlook, players, raceChart(outlook, pointsOf), el("p.small", method));
}

/** In place of `computedRace`, where only a `command` can compute it. */
export const estimatedRace = (run, players, command) =>
  racePanel(run, players, sampleNote(run), commandFor("these chances with no error", command));

/** The numbers of deals, short of `deals`, at which a shoe's chances are simulated too. */
export const shorterLengths = (deals) =>
  new Set(
    range(SAMPLED_HORIZONS)
      .map((step) => Math.floor((step * deals) / SAMPLED_HORIZONS))
      .filter(Boolean),
  );

/** The `runs` are in order of length. */
export function sampledRace(runs, players) {
  const fullRun = runs.at(-1);
  const pointsOf = (key) => [
    [0, 0],
    ...runs.map((run) => [run.deals, run[key].value, run[key].stderr]),
  ];
  const method =
    "A shoe's odds depend on every card left in it, so each point is simulated. Its bar is one standard error.";
  return racePanel(fullRun, players, raceChart(fullRun, pointsOf), el("p.small", method));
}

/** The player's own curve goes beside it, if there is an `outlook`. */
export function planPanel(plan, outlook, players) {
  const { rules, chances, deals } = plan;
  const curves = [{ kind: "second", name: "Best possible play", points: chances }];
  if (outlook) {
    curves.push({
      kind: "first",
      name: players[outlook.player].label,
      points: curveOf(outlook, "chance"),
    });
  }
  return panel(
    `Best possible play: ${dollars(rules.bankroll)} to ${dollars(rules.goal)} ${within(plan)}`,
    tiles(planTile(plan)),
    curvesChart(curves, deals),
    el("p.small", "It works back from the last deal, trying every bet at every bankroll."),
  );
}

export const gamesTiles = ({ chance, ruin }) => [
  chance && ["Simulated games that reached the goal", asChance(chance)],
  ["Simulated games that went broke", asChance(ruin)],
];

export function gamesPanel(run, players) {
  const { label } = players[run.player];
  const { paths, rules, deals } = run;
  function kind([played, end]) {
    if (rules.goal && end >= rules.goal) return "first";
    return end === 0 || (played < deals && end < rules.bankroll) ? "loss" : "other";
  }
  const top = Math.max(10, rules.goal ?? 0, ...paths.flat().map(([, amount]) => amount));
  return panel(
    `${label} at the table: the first ${counted(paths.length, "game")}`,
    chart({
      label: "The bankrolls of simulated games, on a logarithmic scale",
      x: { max: deals, title: "Deals" },
      y: { min: 1, max: top, log: true, format: (amount) => `$${brief(amount)}` },
      legend: {
        ...(rules.goal && { first: "Reached the goal" }),
        loss: "Went broke",
        other: "Still playing",
      },
      draw: (pen) => paths.map((path) => pen.line(path, `thin.${kind(path.at(-1))}`)),
    }).element,
    tiles(...gamesTiles(run)),
    sampleNote(run),
  );
}

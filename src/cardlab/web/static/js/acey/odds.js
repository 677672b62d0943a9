// Acey Ducey's odds: each spread with its working, and the chance of breaking the bank.

import { api } from "../parts/api.js";
import { chart } from "../parts/chart.js";
import { el, range } from "../parts/dom.js";
import { explorer } from "../parts/explorer.js";
import { CHANCE_AXIS, panel, sampleNote, table, tiles } from "../parts/figures.js";
import { presetsAsText, SEED } from "../parts/form.js";
import { asChance, brief, counted, dollars, percent, signed, whole } from "../parts/format.js";
import { PRESET } from "./rules.js";

const PLAYERS = {
  kelly: "Kelly",
  "half-kelly": "Half Kelly",
  flat: "Flat stake",
  bold: "Bold",
  always: "Always $1",
};
const SPECS = [
  PRESET,
  { name: "player", label: "Player", options: PLAYERS },
  { name: "deals", label: "Deals", value: "300" },
  { name: "bankroll", label: "Bankroll, $" },
  { name: "goal", label: "Goal, $" },
  { name: "decks", label: "Decks" },
  { name: "ace", label: "Ace", options: { low: "Low", high: "High", call: "Called" } },
  { name: "post", label: "A match costs", more: true },
  {
    name: "pair",
    label: "A pair is",
    options: { redeal: "Redealt", call: "Called", push: "A push" },
    more: true,
  },
  {
    name: "shuffle",
    label: "Shuffle",
    options: { deal: "Every deal", empty: "When empty" },
    more: true,
  },
  { name: "payouts", label: "Payouts", more: true },
  { name: "stake", label: "Flat stake, $", placeholder: "1", optional: true, more: true },
  { name: "games", label: "Games to simulate", value: "10,000", more: true },
  { ...SEED, more: true },
];
const SAMPLED_HORIZONS = 6;

function sum({ wins, misses, posts, payout, worst, cards }) {
  const weighed = (count, stakes) => (stakes > 1 ? `${count}×${stakes}` : count);
  const losses = worst > 1 ? `${misses} − ${weighed(posts, worst)}` : misses + posts;
  return `(${weighed(wins, payout)} − ${losses}) / ${cards}`;
}

function spreadsPanel({ spreads, ways, rules, win, favourable, house_edge: edge }) {
  const good = spreads.filter(({ ev }) => ev.value > 0);
  const rows = spreads.map((row) => ({
    marked: good.includes(row),
    cells: [
      row.label,
      whole(row.ways),
      `${row.working.wins}/${row.working.cards}`,
      percent(row.win.value),
      sum(row.working),
      signed(row.ev.value, 3),
      row.kelly.value ? percent(row.kelly.value) : "",
    ],
  }));
  const headings = [
    "Ranks between",
    "Ways",
    "Winners",
    "Chance",
    "Won − lost",
    "Per dollar",
    "Kelly stake",
  ];
  const unit = rules.decks ? "cards" : "ranks";
  return panel(
    "The working, spread by spread",
    el(
      "p",
      `There are ${whole(ways)} equally likely ways to deal two ${unit} that are played. For each, count the third ${unit} that win and those that lose.`,
    ),
    table("The shaded spreads favour the player", headings, rows),
    good.length > 0 &&
      el(
        "p",
        `Favourable deals: (${good.map((row) => whole(row.ways)).join(" + ")}) / ${whole(ways)} = ${favourable.exact}.`,
      ),
    el(
      "p",
      `Weighting each chance by its ways gives ${win.exact}, the chance of winning when you bet on every deal.`,
    ),
    edge &&
      el(
        "p",
        `Weighting each gain per dollar by its ways, twice over where raising pays, leaves the house ${edge.exact} of every ante.`,
      ),
    rules.shuffle === "empty" && el("p.small", "These are the odds just after a shuffle."),
  );
}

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
      `${counted(nearest(curves.at(-1).points, at)[0], "deal")}: ${curves.map(({ points }) => percent(nearest(points, at)[1])).join(" · ")}`,
  }).element;
}

function racePanel({ rules, deals, player, chance, ruin }, pointsOf, plan, method) {
  const name = PLAYERS[player];
  const curves = [
    plan && { kind: "second", name: "Best possible play", points: plan.chances },
    chance && { kind: "first", name: `${name} reaches the goal`, points: pointsOf("chance") },
    { kind: "loss", name: `${name} goes broke`, points: pointsOf("ruin") },
  ].filter(Boolean);
  const within = `within ${counted(deals, "deal")}`;
  return panel(
    rules.goal
      ? `Breaking the bank: ${dollars(rules.bankroll)} to ${dollars(rules.goal)} ${within}`
      : `Going broke ${within}`,
    tiles(
      plan && ["Best possible play", asChance(plan.chance)],
      chance && [name, asChance(chance)],
      [`${name} goes broke`, asChance(ruin)],
    ),
    curvesChart(curves, deals),
    el("p.small", method),
  );
}

async function computedRace(ask, rules, { deals, player, stake }, hasGoal) {
  const outlook = await ask("acey/outlook", { ...rules, deals, player, stake });
  const plan = hasGoal && (await ask("acey/plan", { ...rules, deals }));
  const pointsOf = (key) =>
    outlook.curves.deals.map((at, index) => [at, outlook.curves[key][index]]);
  const method = [
    "Computed, not sampled: the chance of each bankroll is carried forward deal by deal.",
    plan && " Best play works back from the last deal, trying every bet at every bankroll.",
    outlook.error > 0 && ` A chance may be too low by ${percent(outlook.error, 4)}.`,
  ];
  return racePanel(outlook, pointsOf, plan, method);
}

async function sampledRace(ask, request, fullRun) {
  const horizons = range(SAMPLED_HORIZONS).map((step) =>
    Math.floor((step * fullRun.deals) / SAMPLED_HORIZONS),
  );
  const runs = [];
  for (const deals of new Set(horizons.filter(Boolean))) {
    runs.push(await ask("acey/simulate", { ...request, deals, seed: fullRun.seed }));
  }
  const pointsOf = (key) => [
    [0, 0],
    ...[...runs, fullRun].map((run) => [run.deals, run[key].value, run[key].stderr]),
  ];
  const method =
    "A shoe's odds depend on every card left in it, so each point is simulated. Its bar is one standard error.";
  return racePanel(fullRun, pointsOf, null, method);
}

function gamesPanel(run) {
  const { paths, rules, deals } = run;
  function kind([played, end]) {
    if (rules.goal && end >= rules.goal) return "first";
    return end === 0 || (played < deals && end < rules.bankroll) ? "loss" : "other";
  }
  const top = Math.max(10, rules.goal ?? 0, ...paths.flat().map(([, amount]) => amount));
  return panel(
    `${PLAYERS[run.player]} at the table: the first ${counted(paths.length, "game")}`,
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
    tiles(run.chance && ["Reached the goal", asChance(run.chance)], [
      "Went broke",
      asChance(run.ruin),
    ]),
    sampleNote(run),
  );
}

async function explore(ask, values, add) {
  const { player, deals, stake, games, seed, ...rules } = values;
  const odds = await ask("acey/odds", rules);
  const race = el(
    "section.panel.waiting",
    el("h2", "Breaking the bank"),
    el("p.small", "Working it out…"),
  );
  add(
    tiles(
      ["Betting on every deal wins", asChance(odds.win)],
      ["Deals that favour you", asChance(odds.favourable)],
      odds.house_edge && ["House edge, per ante", asChance(odds.house_edge)],
    ),
    race,
    spreadsPanel(odds),
  );
  try {
    const shoe = odds.rules.shuffle === "empty";
    if (!shoe) race.replaceWith(await computedRace(ask, rules, values, odds.rules.goal !== null));
    const run = await ask("acey/simulate", values);
    if (shoe) race.replaceWith(await sampledRace(ask, values, run));
    add(gamesPanel(run));
  } finally {
    race.remove();
  }
}

export async function show(main) {
  const presets = presetsAsText((await api("presets")).acey, { goal: "none", decks: "endless" });
  const adjust = (settings) =>
    (settings.input("stake").disabled = settings.input("player").value !== "flat");
  return explorer(main, { specs: SPECS, presets, more: "More settings", adjust, explore });
}

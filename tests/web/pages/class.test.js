import assert from "node:assert/strict";
import { test } from "node:test";

import * as pupils from "../../../src/cardlab/web/static/js/class/pupil-state.js";
import * as replays from "../../../src/cardlab/web/static/js/class/replay-state.js";
import * as teachers from "../../../src/cardlab/web/static/js/class/teacher-state.js";

const NOW = { day: "Monday", time: "09:00" };

function teacherWithLink() {
  const state = teachers.firstState(null, {}, "1");
  return teachers.linkReplied(state, "acey", "asked", { answer: { lesson: "mine" } });
}

test("a reload keeps the lesson, its seed and the pasted text", () => {
  let state = teachers.gameChosen(teacherWithLink(), "bus");
  state = teachers.pasted(teachers.chose(state, { rides: "3", seed: "7" }, "8"), "links");
  const kept = JSON.parse(JSON.stringify(teachers.keptOf(state)));
  assert.deepEqual(teachers.keptOf(teachers.firstState(kept, {}, "9")), teachers.keptOf(state));
});

test("an address replaces its game's settings, and keeps the pasted text", () => {
  const kept = { game: "acey", chosen: { bus: { rides: "3", seed: "7" } }, text: "links" };
  const { game, chosen, text } = teachers.firstState(kept, { game: "bus", ace: "high" }, "9");
  assert.deepEqual([game, chosen.bus, text], ["bus", { seed: "7", ace: "high" }, "links"]);
});

test("an emptied seed is drawn again, so that the same cards stay the same", () => {
  assert.equal(teachers.chose(teacherWithLink(), {}, "5").chosen.acey.seed, "5");
});

test("results for text that has since changed are dropped", () => {
  const first = teachers.pasted(teacherWithLink(), "one");
  const second = teachers.pasted(first, "two");
  const request = teachers.resultsRequest(first);
  assert.equal(teachers.resultsReplied(second, request, { answer: {} }), second);
});

test("a refusal leaves the results, and emptying the box removes them", () => {
  const reply = (state, it) => teachers.resultsReplied(state, teachers.resultsRequest(state), it);
  const answer = { results: { lesson: "another" } };
  const shown = reply(teachers.pasted(teacherWithLink(), "one"), { answer });
  const refused = reply(teachers.pasted(shown, "two"), { problem: { message: "Too many." } });
  assert.equal(refused.pooled.answer, answer);
  assert.ok(teachers.showsOtherLesson(refused));
  assert.equal(teachers.pasted(refused, " ").pooled.answer, undefined);
});

test("another lesson is pooled until the form is changed", () => {
  const lessonOf = (state) => JSON.parse(teachers.resultsRequest(state)).lesson;
  const other = teachers.otherLessonChosen(teachers.pasted(teacherWithLink(), "links"), "theirs");
  assert.deepEqual([other, teachers.newCards(other, "2")].map(lessonOf), ["theirs", "mine"]);
});

function game(key, { moves = ["deal"], isOver = false, ...chosen } = {}) {
  const seed = chosen.seed ?? key;
  return { key, chosen: { coach: "off", ...chosen }, rules: { deals: "2" }, seed, moves, isOver };
}

const afterGames = (games, seen = [], now = NOW) =>
  games.reduce((state, each) => pupils.gameShown(state, each, state.seen, now), {
    kind: "acey",
    seen,
    code: {},
  });
const request = (state) => JSON.parse(pupils.codeRequest(state));
const finished = (key, chosen = { seed: "5" }) => game(key, { ...chosen, isOver: true });

test("a reload, or a game in which no card was turned, is no other game", () => {
  const [begun, unstarted] = [game("1", { seed: "5" }), game("2", { seed: "5", moves: [] })];
  assert.equal(request(afterGames([unstarted, begun, begun, finished("1")])).other_games, 0);
});

test("starting again on the same cards is counted, in whichever tab", () => {
  const [first, second] = [game("1", { seed: "5" }), game("2", { seed: "5" })];
  assert.equal(request(afterGames([first, finished("2")])).other_games, 1);
  assert.equal(request(afterGames([first, second, finished("1")])).other_games, 1);
});

test("a finished game's link does not change with what is played later", () => {
  const later = afterGames([finished("1"), finished("2"), finished("1")]);
  assert.equal(pupils.codeRequest(later), pupils.codeRequest(afterGames([finished("1")])));
});

test("watching a friend's game counts, once", () => {
  const replay = { key: "9", game: "acey", seed: "5" };
  const seen = pupils.withReplay(pupils.withReplay([], replay), replay);
  assert.equal(request(afterGames([finished("1")], seen)).other_games, 1);
});

test("with their own cards, only today's tries are counted", () => {
  const { seen } = afterGames([game("1")]);
  const tuesday = { ...NOW, day: "Tuesday" };
  assert.equal(request(afterGames([finished("2", {})], seen)).other_games, 1);
  assert.equal(request(afterGames([finished("2", {})], seen, tuesday)).other_games, 0);
});

test("playing again keeps the link to the class's game, with its name", () => {
  const done = afterGames([finished("1")]);
  const { seen } = pupils.named(done, "1", "Ana", done.seen);
  assert.equal(request(afterGames([game("2")], seen)).name, "Ana");
  const both = afterGames([finished("2", {})], seen);
  assert.deepEqual([request(both).key, request(both).name], ["2", ""]);
  assert.equal(request(pupils.gamePicked(both, "1")).key, "1");
  assert.equal(pupils.codeRequest(afterGames([game("3", { coach: "on" })], seen)), "");
});

test("however many games follow the class's, its link stays on show until a new link", () => {
  const extras = Array.from({ length: 12 }, (_, n) => finished(`${n + 2}`, {}));
  const played = afterGames([finished("1"), ...extras]);
  assert.equal(request(played).key, "1");
  assert.equal(request(pupils.gamePicked(played, "13")).key, "13");
  assert.equal(request(afterGames([extras[11], finished("20", {})], played.seen)).key, "1");
  assert.equal(request(afterGames([finished("20", {})], played.seen)).key, "20");
});

test("a code for a name that has since changed is dropped", () => {
  const done = afterGames([finished("1")]);
  const renamed = pupils.named(done, "1", "Ana", done.seen);
  assert.equal(pupils.codeReplied(renamed, pupils.codeRequest(done), { answer: {} }), renamed);
});

test("a replay stops at its end, and a step by hand cancels the clock's", () => {
  const playing = { step: 0, last: 1, isPlaying: true };
  const ended = replays.ticked(playing, playing);
  assert.deepEqual(ended, { step: 1, last: 1, isPlaying: false });
  assert.deepEqual(replays.toggled(ended), playing);
  const moved = replays.wentTo(playing, -1);
  assert.equal(replays.ticked(moved, playing), moved);
});

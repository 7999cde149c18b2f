import { expect, test } from "@playwright/test";
import { readCheckpoint, writeCheckpoint } from "../../../sdk/client/src/game/checkpoint.ts";
import type { LogEvent } from "../../../sdk/client/src/game/log.ts";
import { Match, type Step } from "../../../sdk/client/src/game/match.ts";
import { Outbox } from "../../../sdk/client/src/game/outbox.ts";

const players = [{ name: "Ada", team: 0 }];
const matchOf = <State>(state: State, seed = 1) => new Match({ start: () => state, step() {} }, seed, players);

function event(kind: LogEvent["kind"], data = ""): LogEvent {
  return { step: 0, kind, seat: 0, detail: 0, data: new TextEncoder().encode(data) };
}

test("a seed gives the numbers that stored replays depend on, and they are even", () => {
  const match = matchOf(0, 7);
  expect([match.random(), match.random()].map((number) => number * 2 ** 32)).toEqual([588686121, 1937383562]);
  const tenths = new Array(10).fill(0);
  for (let draw = 0; draw < 10_000; draw++) tenths[Math.floor(match.random() * 10)]++;
  expect(Math.min(...tenths)).toBeGreaterThan(900);
});

test("a tap within one step counts, an absent player holds nothing, and a tampered action is skipped", () => {
  const match = new Match<Step[]>({ start: () => [], step: (steps, step) => steps.push(step) }, 1, players);
  match.play([event("action", '["k",1,2,1,"Space","KeyW"]'), event("action", '["k",3,4,0,"KeyW"]')]);
  match.play([event("away"), event("action", "{"), event("action", '["p","1",2]'), event("action", '["k",1,2,0,5]')]);
  match.play([event("back"), event("action", '["a",{"to":3}]')]);
  expect(match.state).toMatchObject([
    { inputs: [{ keys: ["KeyW"], pressed: ["Space", "KeyW"], x: 3, y: 4, buttons: 0, clicked: 1 }] },
    { inputs: [{ keys: [], pressed: [], x: 3, clicked: 0, away: true }], actions: [] },
    { inputs: [{ keys: ["KeyW"], away: false }], actions: [{ seat: 0, action: { to: 3 } }] },
  ]);
});

test("a match ends only with scores that the server can read", () => {
  for (const scores of [["1"], [null], [Number.NaN], new Array(1), [1, 2], [2e15]]) {
    expect(() => matchOf(0).end(scores as number[])).toThrow("for each seat");
  }
  const match = matchOf(0);
  match.end(Int32Array.of(3) as unknown as number[]);
  expect(JSON.stringify(match.ending?.scores)).toBe("[3]");
});

test("a checksum sees into maps and sets", () => {
  const states = [new Map([[1, 2]]), new Map([[1, 3]]), new Set([1]), new Set([2]), 1n, 2n];
  expect(new Set(states.map((state) => matchOf({ state }).checksum())).size).toBe(states.length);
});

test("a checkpoint has a state only if that comes back exactly", () => {
  const reloaded = (state: unknown) => {
    const checkpoint = { battle: 1, progress: matchOf(state).save(), unsent: new Outbox().save() };
    return readCheckpoint(writeCheckpoint(checkpoint)).progress?.state;
  };
  const plain = { numbers: [-0, Number.NaN, Number.NEGATIVE_INFINITY, 0.1], text: "-0", nothing: null };
  expect(reloaded(plain)).toEqual(plain);
  for (const state of [[plain, plain], new Map(), [undefined], { at: new Date() }, { big: 1n }]) {
    expect(reloaded(state)).toBeUndefined();
  }
});

test("an action that must arrive is sent until it is stored, and one that may be lost only once", () => {
  const outbox = new Outbox();
  const add = (data: string, mayBeLost = false) => outbox.add({ seat: 0, step: 0, data }, mayBeLost);
  const take = (from: Outbox, now: number) => from.take(now, 500).map(({ number = "", data }) => number + data);
  add("a");
  add("maybe", true);
  add("b");
  expect(take(outbox, 0)).toEqual(["1a", "maybe", "2b"]);
  outbox.acknowledge(1, 100);
  expect(take(outbox, 600)).toEqual([]);
  expect(take(outbox, 601)).toEqual(["2b"]);
  expect(take(new Outbox(outbox.save()), 0)).toEqual(["2b"]);
  for (let count = 0; count < 5; count++) add("é".repeat(500));
  expect(take(outbox, 602)).toHaveLength(4);
});

import { expect, test } from "@playwright/test";
import { ApiError, type Battle } from "gunheat-client";
import { Feed } from "../../src/player/feed.ts";
import { duel, framesFrom, resultOf, roundTicks, ScriptedSource } from "../support/frames.ts";

async function open(battle: Battle) {
  const source = new ScriptedSource(battle);
  const feed = new Feed(source, () => {});
  await expect.poll(() => source.tail).toBeDefined();
  return { feed, source };
}

test("a result tells where every round begins, with no frame fetched", async () => {
  const { feed } = await open(duel());
  expect(feed.over).toBe(true);
  expect(await feed.locate(2, 5)).toBe(2 * roundTicks + 4);
  expect(feed.frames.size).toBe(0);
});

test("a tick that does not exist gives the nearest frame", async () => {
  const { feed } = await open(duel());
  expect(await feed.locate(0, 9999)).toBe(roundTicks - 1);
  expect(await feed.locate(7, 1)).toBe(3 * roundTicks - 1);
});

test("the frames at the playhead are fetched with their trail", async () => {
  const { feed } = await open(duel());
  feed.need(390);
  await expect.poll(() => feed.frames.sceneAt(390)).toBeDefined();
  expect(feed.frames.get(0)).toBeUndefined();
  feed.close();
});

test("a live battle is seen from its start only by those who come in its first two seconds", async () => {
  const early = await open(duel({ state: "running", frames: 60 }));
  const late = await open(duel({ state: "running", frames: 400 }));
  expect(early.feed.startingSeq).toBe(0);
  expect(late.feed.startingSeq).toBeGreaterThan(370);
});

test("a live battle grows with its frames, and ends with its result", async () => {
  const { feed, source } = await open(duel({ state: "running", frames: 0 }));
  source.tail?.onFrames?.(framesFrom(0, roundTicks + 1));
  expect(feed).toMatchObject({ length: roundTicks + 1, live: true });
  expect(feed.roundStarts.get(1)).toBe(roundTicks);
  source.tail?.onResult?.(resultOf(3));
  expect(feed).toMatchObject({ length: 3 * roundTicks, live: false, over: true });
});

for (const [closeCode, expected] of [
  [4404, { unknown: true, signedOut: false }],
  [4401, { unknown: false, signedOut: true }],
  [undefined, { unknown: false, signedOut: false }],
] as const) {
  test(`a socket that fails with code ${closeCode} says whether the viewer is the cause`, async () => {
    const { feed, source } = await open(duel({ state: "running" }));
    for (const cursor of source.cursors) cursor.closeCode = closeCode;
    source.tail?.onFailed?.("why");
    expect(feed).toMatchObject({ failure: "why", ...expected });
  });
}

test("a battle that cannot be replayed has a result and no frames", async () => {
  const { feed } = await open(duel({ replayProblem: "its rules are too old" }));
  expect(feed.result).toBeDefined();
  expect(feed.length).toBe(0);
});

test("a server that does not answer is asked again, until it says that there is no such battle", async () => {
  const source = new ScriptedSource(duel());
  const statuses = [0, 404];
  source.describe = () => Promise.reject(new ApiError(statuses.shift() ?? 500, "no"));
  const reconnecting: boolean[] = [];
  const feed: Feed = new Feed(source, () => reconnecting.push(feed.reconnecting));
  await expect.poll(() => feed.unknown).toBe(true);
  expect(reconnecting).toEqual([true, false]);
});

test("closing a feed closes its sockets", async () => {
  const { feed, source } = await open(duel({ state: "running" }));
  feed.close();
  expect(source.cursors.map(({ state }) => state)).toEqual(["disconnected"]);
});

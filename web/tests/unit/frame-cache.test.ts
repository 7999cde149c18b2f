import { expect, test } from "@playwright/test";
import { FrameCache, trailTicks } from "../../src/player/frameCache.ts";
import { framesFrom, roundTicks } from "../support/frames.ts";

function holding(from: number, to: number): FrameCache {
  const cache = new FrameCache(2);
  cache.add(framesFrom(from, to), from);
  return cache;
}

test("a scene waits until its whole trail has come", () => {
  const cache = holding(50, 120);
  expect(cache.sceneAt(50 + trailTicks - 1)).toBeUndefined();
  expect(cache.sceneAt(50 + trailTicks)?.trail).toHaveLength(trailTicks + 1);
  expect(cache.sceneAt(120)).toBeUndefined();
});

test("a trail does not reach back into the round before", () => {
  const scene = holding(roundTicks, roundTicks + 10).sceneAt(roundTicks + 2);
  expect(scene?.trail.map(({ tick }) => tick)).toEqual([1, 2, 3]);
});

test("tanks move smoothly between two ticks, but not between two rounds", () => {
  const cache = holding(0, 2 * roundTicks);
  expect(cache.sceneAt(10.25)).toMatchObject({ frame: { seq: 10 }, next: { seq: 11 }, fraction: 0.25 });
  expect(cache.sceneAt(roundTicks - 0.5)).toMatchObject({ next: { seq: roundTicks - 1 }, fraction: 0 });
});

test("the first missing frame is found", () => {
  const cache = holding(0, 10);
  cache.add(framesFrom(12, 20), 0);
  expect(cache.firstMissing(-60, 20)).toBe(10);
  expect(cache.firstMissing(12, 20)).toBeUndefined();
});

test("a full cache keeps only the frames near the playhead and the newest ones", () => {
  const cache = new FrameCache(100);
  const end = 5 * cache.reach;
  cache.add(framesFrom(0, end), 0);
  const held = [0, cache.reach, cache.reach + 1, end - cache.reach - 2, end - 1].map((seq) => !!cache.get(seq));
  expect(held).toEqual([true, true, false, false, true]);
});

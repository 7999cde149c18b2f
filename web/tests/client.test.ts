// The client library and the feed, against scripted sockets: a real server cannot be made to misbehave on cue.

import { expect, test } from "@playwright/test";
import { ApiError, type Battle, backoffMs, Client, type Frame, type WatchOptions } from "gunheat-client";
import { errorFrom } from "../../sdk/client/src/problem.ts";
import { Feed } from "../src/player/feed.ts";
import type { Source } from "../src/player/source.ts";

const roundTicks = 1000;

const framesOf = (from: number, to: number): Frame[] =>
  Array.from({ length: to - from }, (_, index) => {
    const seq = from + index;
    return { seq, round: Math.floor(seq / roundTicks), tick: (seq % roundTicks) + 1, tanks: [], bullets: [] };
  });

class ScriptedSocket {
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number; reason: string }) => void) | null = null;
  closed = false;
  readonly query: URLSearchParams;

  constructor(url: string) {
    this.query = new URL(url).searchParams;
  }

  say(message: object): void {
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  sayFrames(from: number, to: number): void {
    this.say({ type: "frames", frames: framesOf(from, to) });
  }

  close(): void {
    this.closed = true;
  }
}

function scriptedClient(opened: (socket: ScriptedSocket) => void = () => {}) {
  const sockets: ScriptedSocket[] = [];
  const openSocket = (url: string) => {
    const socket = new ScriptedSocket(url);
    sockets.push(socket);
    setImmediate(opened, socket);
    return socket as unknown as WebSocket;
  };
  const socket = async (index: number) => {
    await expect.poll(() => sockets.length, { intervals: [10] }).toBeGreaterThan(index);
    return sockets[index] as ScriptedSocket;
  };
  return { client: new Client("http://127.0.0.1", { openSocket }), sockets, socket };
}

function watched(options: WatchOptions = {}) {
  const scripted = scriptedClient();
  const heard: (string | number)[] = [];
  const watch = scripted.client.watch("token", {
    onFrames: (frames) => heard.push(...frames.map(({ seq }) => seq)),
    onResult: () => heard.push("result"),
    onFailed: (reason) => heard.push(reason),
    onState: (state) => heard.push(state),
    ...options,
  });
  return { ...scripted, heard, watch };
}

test("a watch resumes at the next seq, drops repeats, and does not accept a gap", async () => {
  const { socket, heard } = watched({ from: 5 });
  const first = await socket(0);
  first.sayFrames(5, 7);
  first.say({ type: "from-a-later-version" });
  first.onclose?.({ code: 1000, reason: "" });
  const second = await socket(1);
  expect(second.query.get("from")).toBe("7");
  second.sayFrames(6, 8);
  second.sayFrames(9, 10);
  const third = await socket(2);
  expect([second.closed, third.query.get("from")]).toEqual([true, "8"]);
  third.say({ type: "result", result: {} });
  expect(heard).toEqual([
    "connected",
    5,
    6,
    "reconnecting",
    "connected",
    7,
    "reconnecting",
    "connected",
    "result",
    "disconnected",
  ]);
});

test("a watch does not retry after a final close code, or past its last frame", async () => {
  for (const code of [4400, 4404]) {
    const { socket, sockets, heard, watch } = watched();
    (await socket(0)).onclose?.({ code, reason: "refused" });
    watch.retryNow();
    expect([heard, sockets.length]).toEqual([["failed", "refused"], 1]);
  }
  const { socket, heard } = watched({ to: 2 });
  (await socket(0)).sayFrames(0, 2);
  expect(heard).toEqual(["connected", 0, 1, "disconnected"]);
});

test("backoff grows, and stops at five seconds", () => {
  expect(backoffMs(0)).toBeLessThanOrEqual(250);
  expect(backoffMs(3)).toBeGreaterThanOrEqual(1000);
  expect(backoffMs(5000)).toBeLessThanOrEqual(5000);
});

test("a problem, or a proxy's page, becomes an error fit to show", async () => {
  const problem = { detail: "validation failed", errors: [{ location: "body.rounds", message: "expected integer" }] };
  const error = await errorFrom(Response.json(problem, { status: 422, headers: { "Retry-After": "3" } }));
  expect(error).toBeInstanceOf(ApiError);
  expect([error.status, error.retryAfterSeconds, error.message]).toEqual([
    422,
    3,
    "validation failed (rounds: expected integer)",
  ]);
  expect((await errorFrom(new Response("<html>", { status: 502 }))).message).toBe(
    "The server answered with status 502.",
  );
});

/** A live battle of a million frames, whose windows are served at once. */
async function longLiveFeed() {
  const { client, socket } = scriptedClient((opened) => {
    if (opened.query.has("to")) opened.sayFrames(Number(opened.query.get("from")), Number(opened.query.get("to")));
  });
  const seats = Array(100).fill({ name: "bot", bot: "sample/bot", language: "c" });
  const battle: Battle = {
    state: "running",
    width: 800,
    height: 600,
    rounds: 2000,
    pace: 30,
    seats,
    frames: 1_000_000,
  };
  const source: Source = {
    describe: async () => battle,
    watch: (options) => client.watch("token", options),
    timeline: () => Promise.reject(new Error("a live battle has none")),
  };
  const feed = new Feed(source, () => {});
  return { feed, tail: await socket(0) };
}

test("a long battle is held in bounded memory, and any frame can be had again", async () => {
  const { feed, tail } = await longLiveFeed();
  const seek = async (seq: number) => {
    feed.need(seq);
    await expect.poll(() => feed.frames.sceneAt(seq)?.frame.seq, { intervals: [10] }).toBe(seq);
  };
  await seek(500);
  for (let from = Number(tail.query.get("from")), chunk = 0; chunk < 200; chunk++, from += 100)
    tail.sayFrames(from, from + 100);
  expect(feed.frames.size).toBeLessThanOrEqual(2000);
  expect(feed.frames.sceneAt(500), "the frames at the playhead stay").toBeDefined();
  expect(feed.frames.get(1_005_000)).toBeUndefined();
  await seek(1_005_000);
  feed.close();
});

test("a late joiner starts near the newest frame, and can find an earlier round", async () => {
  const { feed, tail } = await longLiveFeed();
  expect(Number(tail.query.get("from"))).toBeGreaterThan(999_900);
  expect(await feed.locate(996, 12)).toBe(996_011);
  feed.close();
});

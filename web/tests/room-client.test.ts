// Rooms through the client library, from Node, against a real server.

import { expect } from "@playwright/test";
import {
  Client,
  type ClientOptions,
  type Desync,
  Key,
  type LinkState,
  type Room,
  type RoomOptions,
  type RoomSettings,
  Rooms,
} from "gunheat-client";
import { test } from "./support/fixtures.ts";
import { SlowProxy } from "./support/proxy.ts";

const soon = <T>(read: () => T) => expect.poll(read, { intervals: [20] });
const joined: Room[] = [];

test.afterEach(async () => {
  for (const room of joined.splice(0).toReversed()) {
    if (room.lobby?.host === room.lobby?.you) await room.ask({ type: "close" }).catch(() => {});
    room.close();
  }
});

async function guest(url: string, options?: ClientOptions): Promise<Rooms> {
  const client = new Client(url, options);
  await client.ensureSignedIn();
  return new Rooms(client);
}

async function enter(rooms: Rooms, id: string, options: RoomOptions): Promise<Room> {
  const room = rooms.join(id, { engine: await rooms.engine(), ...options });
  joined.push(room);
  await soon(() => room.lobby).toBeDefined();
  return room;
}

/** Starts a battle of many rounds, so that it outlasts any test. */
async function battle(settings: Partial<RoomSettings>, ...drivers: [[Rooms, RoomOptions], [Rooms, RoomOptions]]) {
  const { id } = await drivers[0][0].create({ pace: 60, countdown: 0, rounds: 100, ...settings });
  const first = await enter(drivers[0][0], id, drivers[0][1]);
  const second = await enter(drivers[1][0], id, drivers[1][1]);
  await second.ask({ type: "ready", ready: true });
  await first.ask({ type: "start" });
  return { id, first, second };
}

const weaving: RoomOptions = {
  input: (_, { frame }) => ({ keys: Key.ahead | Key.fire | Key.radarRight | (frame.seq & 8 ? Key.left : Key.right) }),
};

const verified = (room: Room) => room.drive?.counts.verified ?? 0;

test("in lockstep, each driver has the server's checksum on every tick and guesses at none", async ({ server }) => {
  const { first, second } = await battle(
    { sync: "lockstep" },
    [await guest(server.url), weaving],
    [await guest(server.url), weaving],
  );
  for (const room of [first, second]) {
    await soon(() => verified(room)).toBeGreaterThan(45);
    const { counts, frame, confirmed } = room.drive ?? {};
    expect(counts).toMatchObject({
      desyncs: 0,
      rollbacks: 0,
      verified: (confirmed?.seq ?? 0) + 1 - (counts?.skipped ?? 0),
    });
    expect(frame).toBe(confirmed);
  }
});

test("over a slow link a driver rolls back, returns after a break, and yields to a newer socket", async ({
  server,
}) => {
  const proxy = await new SlowProxy(server.url, { roundTripMs: 150, jitterMs: 30 }).start();
  const [states, far] = [[] as LinkState[], await guest(proxy.url)];
  const { id, second } = await battle(
    {},
    [await guest(server.url), weaving],
    [far, { ...weaving, onState: (state) => states.push(state) }],
  );
  await soon(() => second.drive?.counts.rollbacks).toBeGreaterThan(0);
  proxy.cut();
  await soon(() => states.slice(0, 4)).toEqual(["authenticating", "connected", "reconnecting", "connected"]);
  const before = verified(second);
  await soon(() => verified(second)).toBeGreaterThan(before + 20);
  expect(second.drive?.counts.desyncs).toBe(0);

  const newer = await enter(far, id, weaving);
  await soon(() => [second.state, newer.drive?.seats]).toEqual(["failed", second.drive?.seats]);
  expect(second.reason).toMatch(/another|newer/);
  newer.close();
  await proxy.stop();
});

/** A socket on which one tick tells the first tank to turn, where the server told it to stand. */
function lyingSocket(url: string): WebSocket {
  const socket = new WebSocket(url);
  let lied = false;
  const lie = (data: string) => {
    const message = JSON.parse(data);
    if (lied || !message.ticks?.length || message.seq < 2) return data;
    lied = true;
    const tick = Buffer.from(message.ticks[0], "base64");
    // Its orders open with a distance and a turn, both zero.
    tick.writeDoubleLE(0.1, tick.indexOf(Buffer.alloc(16)) + 8);
    message.ticks[0] = tick.toString("base64");
    return JSON.stringify(message);
  };
  let listener: ((event: { data: string }) => void) | null = null;
  socket.addEventListener("message", ({ data }) => listener?.({ data: lie(data) }));
  return Object.defineProperty(socket, "onmessage", {
    set(given) {
      listener = given;
    },
  });
}

test("a desync is found, its first differing field is named, and a snapshot mends it", async ({ server }) => {
  const [desyncs, fields]: [Desync[], string[]] = [[], []];
  const listeners: RoomOptions = {
    onDesync: (desync) => desyncs.push(desync),
    onDifference: (_, differing) => fields.push(...differing),
  };
  const { second } = await battle(
    { logStates: true, pace: 10 },
    [await guest(server.url), {}],
    [await guest(server.url, { openSocket: lyingSocket }), listeners],
  );
  await soon(() => fields[0]).toMatch(/^tanks\[0\]\.heading: [\d.e-]+, [\d.e-]+$/);
  const before = verified(second);
  await soon(() => verified(second)).toBeGreaterThan(before + 5);
  expect(desyncs).toEqual([{ seq: expect.any(Number), ours: expect.any(String), theirs: expect.any(String) }]);
  expect(desyncs[0]?.ours).not.toBe(desyncs[0]?.theirs);
});

test("in fog, an enemy is known only once the radar has found it", async ({ server }) => {
  let keys = 0;
  const { first, second } = await battle(
    { fog: true },
    [await guest(server.url), { input: () => ({ keys }) }],
    [await guest(server.url), {}],
  );
  await soon(() => second.drive && first.drive?.frame.tick).toBeGreaterThan(5);
  expect(first.drive?.frame.tanks[1]).toMatchObject({ x: 0, y: 0 });
  keys = Key.radarRight;
  await soon(() => {
    const [seen, real] = [first.drive?.senses.sightings.get(1), second.drive?.confirmed.tanks[1]];
    return seen !== undefined && seen.x === real?.x && seen.y === real.y;
  }).toBe(true);
});

test("an idle link opens nothing until it is told to, and a refusal is a reason", async ({ server }) => {
  const states: LinkState[] = [];
  const room = (await guest(server.url)).join("no-such-room", { idle: true, onState: (state) => states.push(state) });
  await expect(room.ask({ type: "start" })).rejects.toThrow("not connected");
  expect(room.state).toBe("idle");
  room.connect();
  await soon(() => states).toEqual(["connecting", "authenticating", "failed"]);
  expect(room.reason).toMatch(/room/);
});

test("the engine comes compressed, and only once", async ({ server }) => {
  const { headers, body } = await fetch(`${server.url}/engine.wasm`);
  await body?.cancel();
  expect([headers.get("Content-Type"), headers.get("Content-Encoding")]).toEqual(["application/wasm", "gzip"]);
  const again = await fetch(`${server.url}/engine.wasm`, { headers: { "If-None-Match": headers.get("ETag") ?? "" } });
  expect(again.status).toBe(304);
});

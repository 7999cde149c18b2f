import { expect, test } from "@playwright/test";
import { Player } from "../../src/player/player.ts";
import { duel, framesFrom, roundTicks, ScriptedSource } from "../support/frames.ts";

const lastSeq = 3 * roundTicks - 1;

const loaded = (player: Player) => expect.poll(() => player.buffering, { intervals: [10] }).toBe(false);

async function open(battle = duel(), options: ConstructorParameters<typeof Player>[1] = {}) {
  const player = new Player(new ScriptedSource(battle), options);
  await loaded(player);
  return player;
}

test("a finished battle plays from its start, at its pace times the speed", async () => {
  const player = await open();
  player.advance(1);
  expect(player.seq).toBe(30);
  player.changeSpeed(1);
  player.advance(1);
  expect(player.seq).toBe(90);
});

test("a step pauses, and stays inside the battle", async () => {
  const player = await open();
  player.step(-5);
  player.advance(1);
  expect(player).toMatchObject({ seq: 0, playing: false, pausedAt: { round: 0, tick: 1 } });
  player.step(9999);
  expect(player.seq).toBe(lastSeq);
});

test("it stops at the end, and Play then starts again", async () => {
  const player = await open();
  player.advance(60);
  await loaded(player);
  expect(player).toMatchObject({ ended: true, playing: false, pausedAt: undefined });
  player.toggle();
  expect(player).toMatchObject({ seq: 0, playing: true });
});

test("a looping player goes back to the start", async () => {
  const player = await open(duel(), { loop: true });
  player.advance(60);
  expect(player).toMatchObject({ seq: 0, playing: true });
});

test("a link opens paused on its tick", async () => {
  const at = { round: 1, tick: 80 };
  const player = await open(duel(), { at });
  expect(player.pausedAt).toEqual(at);
});

test("while frames are fetched, the last picture stays and time stands still", async () => {
  const player = await open(duel(), { at: { round: 2, tick: 150 } });
  const shown = player.scene;
  player.replay();
  player.advance(1);
  expect(player).toMatchObject({ seq: 0, buffering: true });
  expect(player.scene).toBe(shown);
  await loaded(player);
  expect(player.scene?.frame.seq).toBe(0);
});

test("the previous round is this one's start, unless the playhead is near that already", async () => {
  const player = await open(duel(), { at: { round: 1, tick: 100 } });
  await player.skipRound(-1);
  expect(player.seq).toBe(roundTicks);
  await loaded(player);
  await player.skipRound(-1);
  expect(player.seq).toBe(0);
});

test("it skips from one of the timeline's marks to the next", async () => {
  const player = await open();
  player.feed.needTimeline();
  await expect.poll(() => player.feed.chart.seats).toHaveLength(1);
  const visited = ([1, 1, 1, -1] as const).map((direction) => {
    player.skipToMark(direction);
    return player.seq;
  });
  expect(visited).toEqual([70, 250, 250, 70]);
});

test("a live view that has fallen far behind jumps to the newest frames", async () => {
  const source = new ScriptedSource(duel({ state: "running", frames: 0 }));
  const player = new Player(source);
  await expect.poll(() => source.tail).toBeDefined();
  source.tail?.onFrames?.(framesFrom(0, 1));
  expect(player.atLiveEdge).toBe(true);
  source.tail?.onFrames?.(framesFrom(1, 400));
  player.advance(0.01);
  expect(player.seq).toBeGreaterThan(370);
});

test("the debugger shows the viewer's own bot before a teammate's, and none for a spectator", async () => {
  const battle = duel();
  expect((await open(battle)).inspected).toBeUndefined();
  const seats = battle.seats.map((seat, index) => ({ ...seat, open: true, mine: index === 1 }));
  expect((await open({ ...battle, seats })).inspected).toBe(1);
});

test("following a tank zooms in, and choosing it again shows the whole field", async () => {
  const player = await open();
  player.follow(1);
  expect(player).toMatchObject({ followed: 1, zoom: 2 });
  player.follow(1);
  expect(player).toMatchObject({ followed: undefined, zoom: 1 });
});

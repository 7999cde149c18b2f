import { expect, test } from "@playwright/test";
import { type Engine, Key, type RoomSettings, type Seat, type Tank } from "gunheat-client";
import { Drive } from "../../../sdk/client/src/drive.ts";
import { startingEnergy } from "../../src/arena/energy.ts";
import { Player } from "../../src/player/player.ts";
import { Controls } from "../../src/rooms/controls.ts";
import { duel, framesFrom, roundTicks, ScriptedSource } from "../support/frames.ts";

test("a radar-only battle plays each round from its start once it has come, and skips none", async () => {
  const source = new ScriptedSource(duel({ state: "running", frames: 0, fog: true }));
  const player = new Player(source);
  await expect.poll(() => source.tail).toBeDefined();
  source.tail?.onFrames?.(framesFrom(0, roundTicks));
  player.advance(1);
  expect(player.seq).toBe(30);
  player.advance(60);
  expect(player).toMatchObject({ seq: roundTicks - 1, playing: true });
  source.tail?.onFrames?.(framesFrom(roundTicks, 3 * roundTicks));
  player.advance(1);
  expect(player.seq).toBe(roundTicks + 29);
});

test("a latecomer to a radar-only battle begins with its latest round", async () => {
  const source = new ScriptedSource(duel({ state: "running", frames: 2 * roundTicks, fog: true }));
  const player = new Player(source);
  await expect.poll(() => source.tail).toBeDefined();
  source.tail?.onFrames?.(framesFrom(source.tail.from ?? 0, 2 * roundTicks));
  expect(player.seq).toBe(roundTicks);
});

test("a tapped shot waits for the gun to turn and cool, and is fired once", () => {
  const controls = new Controls();
  controls.seats = [0];
  let seq = 0;
  const fires = (gunHeading: number, gunHeat: number) => {
    const frame = { seq: seq++, tanks: [{ state: "active", x: 100, y: 100, gunHeading, gunHeat }] };
    const { keys = 0 } = controls.input(0, { frame, settings: { delay: 1 } } as Drive);
    return (keys & Key.fire) !== 0;
  };
  controls.shootAt({ x: 500, y: 100 });
  // The first frames do not show the new aim yet, wherever their gun points.
  const shots = [fires(90, 0), fires(90, 0), fires(270, 0), fires(80, 0), fires(90, 0.1), fires(90, 0), fires(90, 0)];
  expect(shots).toEqual([false, false, false, false, false, true, false]);
});

test("an energy bar is full at what its tank began with", () => {
  const seats = [{}, { team: 2 }, { team: 2 }, { team: 4 }] as Seat[];
  expect(seats.map((_, seat) => startingEnergy(seats, seat, undefined))).toEqual([100, 200, 100, 200]);
  expect(startingEnergy(seats, 1, { droid: true } as Tank)).toBe(220);
  expect(startingEnergy(seats, 0, { sentryBorder: 100 } as Tank)).toBe(500);
});

/** A drive of three tanks. Its engine takes each frame written out, as a snapshot or as a tick. */
function scriptedDrive(fog: boolean) {
  const frame = (seq: number, states: string[]) =>
    JSON.stringify({ seq, round: 0, decided: seq >= 0, tanks: states.map((state) => ({ state })) });
  const confirm = (tick: string) => ({ frame: JSON.parse(tick), agrees: true });
  const engine = { begin() {}, restore: JSON.parse, confirm } as unknown as Engine;
  const header = { battle: 1, seq: 0, clock: { state: "playing", acked: 0 } } as const;
  const first = {
    ...header,
    type: "snapshot" as const,
    seats: [0],
    snapshot: frame(-1, ["active", "active", "active"]),
  };
  const drive = new Drive(engine, { ping: 0, post() {} }, {}, { fog, pace: 30, delay: 0 } as RoomSettings, [], first);
  return { drive, frame, header: { ...header, type: "ticks" as const } };
}

test("a round's winner is whoever was alive when it was decided, even if unseen or since destroyed", () => {
  const allDead = ["dead", "dead", "dead"];
  for (const fog of [false, true]) {
    const { drive, frame, header } = scriptedDrive(fog);
    const ticks = [frame(0, ["dead", "dead", "active"]), frame(1, allDead)];
    const sensed = [{ snapshot: frame(0, allDead), inputs: [], winners: [2] }];
    drive.receive(fog ? { ...header, sensed } : { ...header, ticks });
    drive.finish();
    expect(drive.winners).toEqual([2]);
  }
});

// Made-up battles, for the tests that need no server.

import type { Battle, Frame, Result, WatchOptions } from "gunheat-client";
import type { Cursor, Source } from "../../src/player/source.ts";

/** Each round is decided on tick 50, and runs on for 150 more. */
export const roundTicks = 200;

export function frameAt(seq: number): Frame {
  return { seq, round: Math.floor(seq / roundTicks), tick: (seq % roundTicks) + 1, tanks: [], bullets: [] };
}

export function framesFrom(from: number, to: number): Frame[] {
  return Array.from({ length: to - from }, (_, index) => frameAt(from + index));
}

export function resultOf(rounds: number): Result {
  return {
    seed: 1,
    hash: "",
    ticks: rounds * roundTicks,
    rounds: Array(rounds).fill({ decidedAt: 50, winners: [0] }),
    bots: [],
    versions: { rules: 1, abi: 1, fuel: 1 },
  };
}

/** A duel of three rounds, which has finished unless the changes say otherwise. */
export function duel(changes: Partial<Battle> = {}): Battle {
  const seats = ["a", "b"].map((name) => ({ name, bot: `sample/${name}`, language: "c" }));
  return { state: "done", width: 800, height: 600, rounds: 3, pace: 30, frames: 3 * roundTicks, seats, ...changes };
}

/** A source that sends the frames of any window at once. The test speaks for the socket that follows the battle. */
export class ScriptedSource implements Source {
  /** The options of the watch that has no end. */
  tail: WatchOptions | undefined;
  readonly cursors: Cursor[] = [];
  readonly #battle: Battle;

  constructor(battle: Battle) {
    this.#battle = battle;
  }

  async describe(): Promise<Battle> {
    return this.#battle;
  }

  async timeline() {
    return { step: 10, seats: [{ energy: [100], hits: [70, 250], skips: [], faults: [] }] };
  }

  watch(options: WatchOptions): Cursor {
    const { from = 0, to } = options;
    const cursor: Cursor = {
      next: from,
      state: "connected",
      retryNow() {},
      close() {
        cursor.state = "disconnected";
      },
    };
    this.cursors.push(cursor);
    if (to === undefined) {
      this.tail = options;
      if (this.#battle.state === "done") queueMicrotask(() => options.onResult?.(resultOf(this.#battle.rounds)));
      return cursor;
    }
    queueMicrotask(() => {
      cursor.next = to;
      cursor.state = "disconnected";
      options.onFrames?.(framesFrom(from, to));
      options.onState?.(cursor.state);
    });
    return cursor;
  }
}

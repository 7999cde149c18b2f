import type { Battle, Result } from "./frames.ts";

/** A finished battle in brief: GET /watch/{token}/timeline. */
export interface Timeline {
  /** The frames between two samples. Of a seat's marks of one kind, only the first in each step is listed. */
  step: number;
  seats: SeatTimeline[];
}

/** Marks are seqs. */
export interface SeatTimeline {
  /** At seq 0, step, 2 × step and so on, rounded up. */
  energy: number[];
  /** Where a bullet hit this tank. */
  hits: number[];
  /** Where its bot ran out of fuel. Only for the seats that the receiver may see inside. */
  skips: number[];
  faults: number[];
}

/** What a replay file holds besides its frames: POST /replays/outline. */
export interface Outline {
  battle: Battle;
  result: Result;
  timeline: Timeline;
}

import type { Frame, SeatTimeline, Timeline } from "gunheat-client";

export const markKinds = ["hits", "skips", "faults"] as const;
export type MarkKind = (typeof markKinds)[number];

/** A battle that is still running is sampled this often, until it has given this many samples in all. */
const liveStep = 5;
const maxLiveSamples = 200_000;

/**
 * A battle's energy curves and marks. Until the server can give the whole timeline, it is made from
 * the frames that have come, and has gaps where none has.
 */
export class Chart implements Timeline {
  step = liveStep;
  seats: SeatTimeline[] = [];
  /** Grows with every change. */
  revision = 0;
  #complete = false;

  complete({ step, seats }: Timeline): void {
    this.step = step;
    this.seats = seats;
    this.#complete = true;
    this.revision++;
  }

  add(frames: Frame[]): void {
    if (this.#complete) return;
    for (const { seq, tanks, impacts = [], private: parts = [] } of frames) {
      if ((seq / liveStep) * tanks.length > maxLiveSamples) break;
      for (const [seat, { energy }] of tanks.entries()) {
        this.seats[seat] ??= { energy: [], hits: [], skips: [], faults: [] };
        if (seq % liveStep === 0) this.seats[seat].energy[seq / liveStep] = energy;
      }
      for (const { type, other = 0 } of impacts) {
        if (type === "bulletHitTank") this.#mark(other, "hits", seq);
      }
      for (const { seat, skipped, faults } of parts) {
        if (skipped) this.#mark(seat, "skips", seq);
        if (faults) this.#mark(seat, "faults", seq);
      }
    }
    this.revision++;
  }

  /** The nearest mark after or before seq, of one seat or of any. */
  markBeyond(seq: number, direction: 1 | -1, seat: number | undefined): number | undefined {
    const marks = this.seats
      .filter((_, index) => seat === undefined || index === seat)
      .flatMap((line) => markKinds.flatMap((kind) => line[kind]));
    return marks.filter((mark) => (mark - seq) * direction > 0).sort((a, b) => (a - b) * direction)[0];
  }

  #mark(seat: number, kind: MarkKind, seq: number): void {
    const marks = this.seats[seat]?.[kind];
    const sample = Math.floor(seq / liveStep);
    // A window of frames may come twice.
    if (marks?.findLast((mark) => Math.floor(mark / liveStep) === sample) === undefined) marks?.push(seq);
  }
}

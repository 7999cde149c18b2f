import type { Clock } from "./room-types.ts";

/** The clock runs at most this much faster or slower than the pace, which nobody can see. */
const maxCorrection = 0.05;
/** The share of an error that each tick mends. It is small, so that jitter averages out. */
const correctionPerTick = 0.03;
/** A larger error is not mended gently: the clock jumps ahead, or waits. */
const maxErrorSeconds = 0.25;
/** With no word from the server, the clock runs on for this long. */
const maxSilenceMs = 500;
const maxAheadSeconds = 1;
/** How early inputs should reach the server, and confirmed ticks the screen. */
const jitterSeconds = 0.025;

/**
 * A driver's clock, in ticks. It keeps as far ahead of the confirmed ticks as it takes for an input,
 * scheduled `delay` ticks ahead, to reach the server just before its tick.
 */
export class Pacer {
  /** The whole part is how many ticks have been played. */
  position = Number.NEGATIVE_INFINITY;
  readonly #pace: number;
  readonly #delay: number;
  /** Ticks allowed for jitter and batches, beyond the round trip. */
  #margin: number;
  #heard = { seq: 0, at: 0, state: "paused" as Clock["state"] };
  #before = 0;
  #ahead = 0;

  constructor(pace: number, delay: number) {
    this.#pace = pace;
    this.#delay = delay;
    this.#margin = 1 + pace * jitterSeconds;
  }

  /** The position, held back to where confirmed ticks will have come, so that they play evenly without guesses. */
  get safePosition(): number {
    return this.position - Math.max(0, this.#ahead + this.#pace * jitterSeconds);
  }

  /** Takes a message after which the server's next tick is `seq`. */
  hear(seq: number, { state, wait = 0, lead }: Clock, now: number): void {
    // A message that only tells the clock says nothing of when the latest tick was played.
    const known = state === "playing" && this.#heard.state === state && seq === this.#heard.seq;
    if (!known) this.#heard = { seq, at: now + wait, state };
    if (lead === undefined || state !== "playing") return;
    const wantedLead = this.#pace * jitterSeconds;
    // Being late costs a rollback and being early next to nothing, so the margin grows faster than it shrinks.
    const change = lead < wantedLead ? Math.min(wantedLead - lead, 3) * 0.04 : -0.01;
    this.#margin = Math.max(1, Math.min(this.#margin + change, 2 + this.#pace * maxErrorSeconds));
  }

  /** Lets the clock go back, as it must for a countdown. */
  restart(): void {
    this.position = Number.NEGATIVE_INFINITY;
  }

  /** The milliseconds left of a countdown. */
  wait(now: number): number {
    return this.#heard.state === "counting" ? Math.max(0, this.#heard.at - now) : 0;
  }

  advance(now: number, roundTripMs: number): void {
    const { seq, at, state } = this.#heard;
    const ticksIn = (ms: number) => (ms * this.#pace) / 1000;
    const running = state === "playing" || state === "counting";
    this.#ahead = Math.min(ticksIn(roundTripMs) + this.#margin, this.#pace * maxAheadSeconds) - this.#delay;
    const target = seq + (running ? ticksIn(Math.min(now - at, maxSilenceMs)) : 0) + this.#ahead;

    const step = ticksIn(now - this.#before);
    this.#before = now;
    const error = target - (this.position + step);
    const limit = Math.max(3, this.#pace * maxErrorSeconds);
    const mustJump = state !== "playing" || now - at > maxSilenceMs || Math.abs(error) > limit;
    if (mustJump) {
      this.position = Math.max(this.position, target);
      return;
    }
    const correction = Math.max(-maxCorrection, Math.min(error * correctionPerTick, maxCorrection));
    this.position += step * (1 + correction);
  }
}

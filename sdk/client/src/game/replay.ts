import type { GameReplay } from "../room-types.ts";
import { Backlog, type LogEvent, readLog } from "./log.ts";
import { Match, type Rules } from "./match.ts";

/** It plays for this long at a time, so that no speed makes a page hang. */
const sliceMs = 30;

/** A finished match, played again by the same rules. */
export class Replay<State> {
  readonly record: GameReplay;
  /** 1 is as it was played, 0 stands still, and Infinity is as fast as the computer can. */
  speed = 1;
  /** Seeking back replaces it. */
  match: Match<State>;
  readonly #rules: Rules<State>;
  readonly #events: LogEvent[];
  #backlog: Backlog;
  #position = 0;
  #advancedAt: number | undefined;

  constructor(rules: Rules<State>, record: GameReplay) {
    this.#rules = rules;
    this.record = record;
    this.#events = readLog(record.log);
    [this.match, this.#backlog] = this.#begin();
  }

  /** How far the clock has run since the latest step, from 0 to 1, for drawing between steps. */
  get fraction(): number {
    return Math.min(this.#position - this.match.steps, 1);
  }

  /** Goes to where some steps have been played, over the next calls of advance(). */
  seek(steps: number): void {
    this.#position = Math.max(0, Math.min(steps, this.record.steps));
    if (this.#position < this.match.steps) [this.match, this.#backlog] = this.#begin();
  }

  /** Plays the steps that are due. */
  advance(): void {
    const now = performance.now();
    const elapsed = now - (this.#advancedAt ?? now);
    this.#advancedAt = now;
    if (elapsed > 0 && this.speed > 0) {
      this.seek(this.#position + (elapsed * this.speed) / (this.record.game.step ?? 1));
    }
    const { match } = this;
    while (match.steps + 1 <= this.#position && performance.now() - now < sliceMs) {
      match.play(this.#backlog.take(match.steps));
    }
  }

  #begin(): [Match<State>, Backlog] {
    const backlog = new Backlog(0);
    backlog.add(this.#events, this.record.steps);
    return [new Match(this.#rules, this.record.seed, this.record.players), backlog];
  }
}

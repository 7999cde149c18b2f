import { Pacer } from "../pacer.ts";
import type { Room } from "../room.ts";
import type { Checksum, Clock, StepsMessage } from "../room-types.ts";
import { Backlog, readLog } from "./log.ts";
import type { Match, Progress } from "./match.ts";
import { Outbox, type Unsent } from "./outbox.ts";
import { maxActionBytes, type Payload, sizeOf } from "./payload.ts";

/** Where a page stood in a match. With it, a reloaded page needs only the later steps. */
export interface Checkpoint<State> {
  battle: number;
  /** Is left out for a page that was out of step, which must play all the steps again. */
  progress?: Progress<State>;
  unsent: Unsent;
}

const reportEveryMs = 250;
const shortestGapMs = 15;
const checksumEveryMs = 500;
const keptChecksums = 8;
const patienceMs = 500;
/** A page that is far behind plays for this long at a time, so that it still answers the server and the player. */
const sliceMs = 30;

/** A match under way. It sends the page's actions and checksums, fetches the steps, and plays them evenly. */
export class LiveMatch<State> {
  /** The battle's number in its room. */
  readonly battle: number;
  readonly match: Match<State>;
  /** The seats that are played from here. A spectator has none. */
  readonly seats: number[];
  clock: Clock = { state: "counting", acked: 0 };
  /** The player has used up their share of the match's log, and can only watch. */
  spent = false;

  readonly #room: Room;
  readonly #stepMs: number;
  readonly #delay: number;
  readonly #pacer: Pacer;
  readonly #outbox: Outbox;
  readonly #backlog: Backlog;
  #checksums: Checksum[] = [];
  /** The server's next step, and what that was when this page first heard it. */
  #head = 0;
  #joinedAt: number | undefined;
  /** The page is in a step that had been made before it joined. */
  #retracing = false;
  #reportedAt = Number.NEGATIVE_INFINITY;
  #asked: { from: number; at: number } | undefined;
  /** How many steps the match had in all, once the room says that it is done. */
  #total: number | undefined;

  constructor(room: Room, battle: number, match: Match<State>, seats: number[], checkpoint?: Checkpoint<State>) {
    this.#room = room;
    this.battle = battle;
    this.match = match;
    this.seats = seats;
    this.#stepMs = room.lobby?.settings.game?.step ?? 0;
    this.#delay = room.lobby?.settings.delay ?? 0;
    this.#pacer = new Pacer(1000 / this.#stepMs, this.#delay);
    this.#outbox = new Outbox(checkpoint?.unsent);
    if (checkpoint?.progress) match.restore(checkpoint.progress);
    this.#backlog = new Backlog(match.steps);
  }

  /** How far the clock has run since the latest step, from 0 to 1, for drawing between steps. */
  get fraction(): number {
    return Math.max(0, Math.min(this.#pacer.safePosition - this.match.steps, 1));
  }

  /** The milliseconds left of a countdown. */
  get wait(): number {
    return this.#pacer.wait(performance.now());
  }

  /** The page is more than a second behind, as after a reload. */
  get catchingUp(): boolean {
    return !this.match.ending && (this.#head - this.match.steps - this.#delay) * this.#stepMs > 1000;
  }

  /** @internal */
  get over(): boolean {
    return this.#total !== undefined && (this.match.ending !== undefined || this.match.steps >= this.#total);
  }

  /** @internal */
  send(payload: Payload, seat: number, mayBeLost: boolean): void {
    const data = JSON.stringify(payload);
    const size = sizeOf(data);
    if (size > maxActionBytes) throw new RangeError(`An action may take ${maxActionBytes} bytes, not ${size}.`);
    // What the rules send in a step that is played again has been sent before.
    if (this.#retracing || this.spent || this.match.ending || !this.seats.includes(seat)) return;
    const step = Math.max(0, Math.floor(this.#pacer.position) + this.#delay);
    this.#outbox.add({ seat, step, data }, mayBeLost);
    queueMicrotask(() => this.#report());
  }

  /** @internal */
  receive({ from, to, head, log, spent, clock }: StepsMessage): void {
    const now = performance.now();
    if (from <= this.#backlog.end) this.#backlog.add(readLog(log), to);
    this.#head = Math.max(this.#head, head);
    this.#joinedAt ??= head;
    this.clock = clock;
    this.spent = spent ?? false;
    if (clock.state === "counting") this.#pacer.restart();
    this.#pacer.hear(this.#head, clock, now);
    this.#outbox.acknowledge(clock.acked, now);
  }

  /** @internal */
  reconnected(): void {
    this.#outbox.resend();
    this.#asked = undefined;
  }

  /**
   * Takes the match's length. It returns false if steps are missing, which only its replay has by now.
   * @internal
   */
  finish(total: number, log?: string): boolean {
    this.#total = total;
    if (log !== undefined) this.#backlog.add(readLog(log), total);
    return this.#backlog.end >= total;
  }

  /**
   * Plays the steps that are due, and tells the server what it needs to know.
   * @internal
   */
  advance(): void {
    const { match } = this;
    const began = performance.now();
    this.#pacer.advance(began, this.#room.ping);
    const paced = this.clock.state === "playing" && this.#total === undefined;
    const due = paced ? Math.floor(this.#pacer.safePosition) : (this.#total ?? this.#head);
    const checksumEvery = Math.ceil(checksumEveryMs / this.#stepMs);
    while (match.steps < Math.min(due, this.#backlog.end) && !match.ending && performance.now() - began < sliceMs) {
      this.#retracing = match.steps < (this.#joinedAt ?? 0);
      match.play(this.#backlog.take(match.steps));
      this.#retracing = false;
      if (match.steps % checksumEvery === 0 && !this.catchingUp) {
        this.#checksums = [...this.#checksums, { steps: match.steps, sum: match.checksum() }].slice(-keptChecksums);
      }
    }
    this.#report();
  }

  /** @internal */
  checkpoint(): Checkpoint<State> {
    const { desyncs, ending } = this.match;
    const doubtful = desyncs.some(({ seats }) => seats.some((seat) => this.seats.includes(seat)));
    const progress = doubtful || ending ? undefined : this.match.save();
    return { battle: this.battle, progress, unsent: this.#outbox.save() };
  }

  #report(): void {
    const now = performance.now();
    const connected = this.#room.state === "connected";
    if (!connected || this.#total !== undefined || now - this.#reportedAt < shortestGapMs) return;
    const from = this.#backlog.end;
    const patience = patienceMs + this.#room.ping;
    const justAsked = this.#asked?.from === from && now - this.#asked.at < patience;
    const want = from < this.#head && !justAsked;
    const actions = this.spent ? [] : this.#outbox.take(now, patience + this.#delay * this.#stepMs);
    if (!want && actions.length === 0 && now - this.#reportedAt < reportEveryMs) return;
    if (want) this.#asked = { from, at: now };
    this.#reportedAt = now;
    const checksums = this.#checksums.splice(0);
    const play = { sender: this.#outbox.sender, from, want, actions, checksums, ending: this.match.ending };
    const mayBeLost = actions.length > 0 && actions.every(({ number }) => !number) && checksums.length === 0 && !want;
    this.#room.post({ type: "play", battle: this.battle, play }, { mayBeLost });
  }
}

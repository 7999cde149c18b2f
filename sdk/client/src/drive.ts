import type { Engine } from "./engine.ts";
import type { Frame } from "./frames.ts";
import { Schedule } from "./inputs.ts";
import { Pacer } from "./pacer.ts";
import type { Clock, Input, Request, Seat, Sensed, Setup, SnapshotMessage, TicksMessage } from "./room-types.ts";
import { Senses } from "./senses.ts";

export interface DriveOptions {
  /** Says what a seat's driver holds down now. It is asked as ticks are played, for the tick `delay` ahead. */
  input?(seat: number, drive: Drive): Input;
  /** A tick's checksum differs from the server's. The client asks for a snapshot, which corrects that. */
  onDesync?(desync: Desync): void;
  /** A prediction was wrong, and this many ticks have been played again. */
  onRollback?(ticks: number, ms: number): void;
}

export interface Desync {
  seq: number;
  /** In a room with `logStates`, each side's snapshot after the tick. */
  ours?: string;
  theirs?: string;
}

/** The room's connection. */
interface Socket {
  readonly ping: number;
  post(request: Request): void;
}

/** A confirmed tick that waits for the clock. */
interface PendingTick {
  seq: number;
  tick: string | Sensed;
  state?: string;
}

/** Frames are kept for this many ticks before the confirmed one, for drawing what they left behind. */
const keptTicks = 90;
const resyncRetryMs = 1000;

/** One battle as its driver plays it. It sends the inputs, checks each confirmed tick, and predicts the rest. */
export class Drive {
  /** The battle's number in its room. */
  readonly battle: number;
  /** The seats that are steered from here. */
  readonly seats: number[];
  readonly settings: Setup;
  /** The server's latest report of who is late, and of whether the battle is paused or waiting. */
  clock: Clock;
  /** When that report came, by `performance.now()`. */
  heardAt = 0;
  /** The newest frame that the server has confirmed. */
  confirmed: Frame;
  /** The frame to show. Unless the room is in lockstep, it is usually a prediction. */
  frame: Frame;
  /** In a radar-only room, frames have only your side, and this has the rest. */
  senses = new Senses();
  /** Once the round is decided, the seats that took it. A bullet in flight may have destroyed them since. */
  winners: number[] | undefined;
  /** `verified` counts the ticks that led to the server's checksum, and `skipped` those that a snapshot replaced. */
  readonly counts = { verified: 0, skipped: 0, desyncs: 0, rollbacks: 0 };

  readonly #engine: Engine;
  readonly #socket: Socket;
  readonly #options: DriveOptions;
  readonly #pacer: Pacer;
  readonly #schedules: Schedule[];
  readonly #frames = new Map<number, Frame>();
  #pending: PendingTick[] = [];
  /** The seq that the server's next tick should have. */
  #expected = 0;
  /** When a snapshot was last asked for, until one comes. */
  #askedAt: number | undefined;

  constructor(
    engine: Engine,
    socket: Socket,
    options: DriveOptions,
    settings: Setup,
    lineup: Seat[],
    first: SnapshotMessage,
  ) {
    this.#engine = engine;
    this.#socket = socket;
    this.#options = options;
    this.settings = settings;
    this.battle = first.battle;
    this.seats = first.seats;
    this.clock = first.clock;
    this.#pacer = new Pacer(settings.pace, settings.delay);
    this.#schedules = first.seats.map((seat) => new Schedule(seat, settings.pace));
    const drivers = lineup.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
    engine.begin(first.seats, settings.fog ? first.seats : drivers, settings.fog);
    this.confirmed = engine.restore(first.snapshot);
    this.frame = this.confirmed;
    this.counts.skipped = first.seq;
    this.restore(first);
  }

  /** How far the clock has run since `frame` was played, from 0 to 1, for drawing between ticks. */
  get fraction(): number {
    return Math.max(0, Math.min(this.#playhead - (this.frame.seq + 1), 1));
  }

  /** The milliseconds left of a countdown. */
  get wait(): number {
    return this.#pacer.wait(performance.now());
  }

  /** A recent frame of this round, as it is now thought to have been. */
  frameAt(seq: number): Frame | undefined {
    return this.#frames.get(seq);
  }

  /** @internal */
  restore({ seq, snapshot, clock, memory }: SnapshotMessage): void {
    this.#confirmBefore(Number.POSITIVE_INFINITY);
    const frame = this.#engine.restore(snapshot);
    this.counts.skipped += Math.max(0, frame.seq - this.confirmed.seq);
    this.senses = new Senses(memory);
    if (frame.round !== this.confirmed.round || frame.seq !== this.confirmed.seq) this.#frames.clear();
    if (clock.state === "counting") this.#pacer.restart();
    this.#settle(frame);
    this.frame = frame;
    this.#askedAt = undefined;
    this.#hear(seq, clock);
    for (const schedule of this.#schedules) schedule.resend();
  }

  /** @internal */
  receive({ seq, clock, ticks, sensed, states }: TicksMessage): void {
    if (seq > this.#expected) {
      this.#resync();
      return;
    }
    const pending = (ticks ?? sensed ?? []).map((tick, index) => ({ seq: seq + index, tick, state: states?.[index] }));
    this.#pending.push(...pending.slice(this.#expected - seq));
    this.#hear(Math.max(this.#expected, seq + pending.length), clock);
  }

  /** @internal */
  advance(away: boolean): void {
    this.#pacer.advance(performance.now(), this.#socket.ping);
    const steered = Math.floor(this.#pacer.position) + this.settings.delay;
    for (const schedule of this.#schedules) {
      if (away) schedule.acknowledge(steered);
      else this.#steer(schedule, steered);
    }
    if (this.#askedAt !== undefined) this.#resync();
    const began = performance.now();
    const end = Math.floor(this.#playhead);
    const shown = this.frame.seq;
    this.#confirmBefore(end);
    this.frame = this.confirmed;
    if (this.settings.sync === "lockstep" || away) return;

    const guessed = this.#engine.predict(end);
    for (const frame of guessed) this.#frames.set(frame.seq, frame);
    const newest = Math.min(end - 1, guessed.at(-1)?.seq ?? shown);
    if (newest > this.confirmed.seq) this.frame = this.#frames.get(newest) ?? this.confirmed;
    const replayed = guessed.filter(({ seq }) => seq <= shown).length;
    if (replayed === 0) return;
    this.counts.rollbacks++;
    this.#options.onRollback?.(replayed, performance.now() - began);
  }

  /** @internal */
  finish(): void {
    this.#confirmBefore(Number.POSITIVE_INFINITY);
    this.frame = this.confirmed;
  }

  get #playhead(): number {
    return this.settings.sync === "lockstep" ? this.#pacer.safePosition : this.#pacer.position;
  }

  #hear(next: number, clock: Clock): void {
    this.#expected = next;
    this.clock = clock;
    this.heardAt = performance.now();
    this.#pacer.hear(next, clock, this.heardAt);
    for (const schedule of this.#schedules) schedule.acknowledge(Math.max(next, clock.acked));
  }

  #steer(schedule: Schedule, end: number): void {
    const held = schedule.end < end ? (this.#options.input?.(schedule.seat, this) ?? {}) : {};
    while (schedule.end < end) this.#engine.give(schedule.seat, schedule.end, schedule.add(held));
    const batch = schedule.batch(this.clock.state !== "playing");
    if (batch) this.#socket.post({ type: "inputs", battle: this.battle, ...batch });
  }

  #confirmBefore(end: number): void {
    const due = this.#pending.filter(({ seq }) => seq < end);
    this.#pending = this.#pending.slice(due.length);
    for (const { seq, tick, state } of due) {
      if (typeof tick === "string") this.#verify(seq, tick, state);
      else {
        this.#settle(this.#engine.restore(tick.snapshot));
        this.senses.take(seq, tick);
        this.winners = tick.winners;
      }
    }
  }

  #verify(seq: number, tick: string, theirs: string | undefined): void {
    const played = this.#engine.confirm(tick);
    if (played) this.#settle(played.frame);
    if (played?.agrees) this.counts.verified++;
    // Until the snapshot comes, every later tick is wrong too.
    else if (this.#askedAt === undefined) {
      const ours = this.settings.logStates ? this.#engine.snapshot() : undefined;
      this.counts.desyncs++;
      this.#resync(ours);
      this.#options.onDesync?.({ seq, ours, theirs });
    }
  }

  #settle(frame: Frame): void {
    this.confirmed = frame;
    const survivors = () =>
      frame.tanks.flatMap((tank, seat) => (tank.state === "dead" || tank.sentryBorder ? [] : [seat]));
    this.winners = frame.decided ? (this.winners ?? survivors()) : undefined;
    this.#frames.set(frame.seq, frame);
    this.#frames.delete(frame.seq - keptTicks);
  }

  #resync(snapshot?: string): void {
    const now = performance.now();
    if (this.#askedAt !== undefined && now - this.#askedAt < resyncRetryMs) return;
    this.#askedAt = now;
    this.#socket.post({ type: "resync", snapshot });
  }
}

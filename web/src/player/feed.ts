import { ApiError, type Battle, backoffMs, type Frame, type Result, type Timeline } from "gunheat-client";
import { sleep } from "../ui/sleep.ts";
import { Chart } from "./chart.ts";
import { FrameCache, trailTicks } from "./frameCache.ts";
import { isUnfinished } from "./outcome.ts";
import type { Cursor, Source } from "./source.ts";

/** A round runs on for this long after it is decided. */
const ticksAfterDecision = 150;

/** Someone who arrives within this time of a paced battle's start sees it from its first tick. */
const freshSeconds = 2;
/** Dragging the timeline opens no more than one socket in this time. */
const windowGapMs = 100;
/** Windows begin on a multiple of this, so that stepping backwards does not fetch one frame at a time. */
const windowAlignment = 128;

/** The codes with which the server ends a socket because of who is watching, and not because of the battle. */
const closeUnknown = 4404;
const closeSignedOut = 4401;

/**
 * Everything known about one battle. One socket, the tail, follows a live battle and brings the result.
 * Another fetches whichever window of frames the playhead needs, so a battle of any length fits in memory.
 */
export class Feed {
  battle: Battle | undefined;
  result: Result | undefined;
  /** Why there will be no result, or no more frames. */
  failure: string | undefined;
  /** The server has no battle with this token, or has none any longer. */
  unknown = false;
  /** The viewer's session ended while they watched. */
  signedOut = false;
  /** How many frames exist so far. */
  length = 0;
  frames = new FrameCache(0);
  /** The seq of each round's first frame, for the rounds where that is known. */
  readonly roundStarts = new Map<number, number>([[0, 0]]);
  /** Where the latest round of which a frame has come begins. */
  latestRoundStart: number | undefined;
  readonly chart = new Chart();
  readonly source: Source;
  readonly #changed: () => void;
  #tail: Cursor | undefined;
  #window: { watch: Cursor; to: number } | undefined;
  #windowTimer: ReturnType<typeof setTimeout> | undefined;
  #playhead: number | undefined;
  #unreachable = false;
  #firstKept = 0;
  #timelineAsked = false;
  #closed = false;

  constructor(source: Source, changed: () => void) {
    this.source = source;
    this.#changed = changed;
    void this.#open();
  }

  /** No more frames will be played. */
  get over(): boolean {
    return this.result !== undefined || this.failure !== undefined;
  }

  /** Frames are arriving at the battle's own pace, or soon will be. */
  get live(): boolean {
    return !this.over && this.battle !== undefined && this.battle.pace > 0 && isUnfinished(this.battle);
  }

  /** Frames arrive a whole round at a time, as they do from a radar-only room. */
  get roundByRound(): boolean {
    return this.live && this.battle?.fog === true;
  }

  /** The oldest frame that the server has. A large battle's early ones are gone until it ends. */
  get firstKept(): number {
    return this.result ? 0 : this.#firstKept;
  }

  get reconnecting(): boolean {
    return this.#unreachable || [this.#tail, this.#window?.watch].some((watch) => watch?.state === "reconnecting");
  }

  /** The frame at which a new viewer begins: near the newest in a live battle, and otherwise the first. */
  get startingSeq(): number {
    const pace = this.battle?.pace ?? 0;
    return this.live && this.length > pace * freshSeconds ? this.length - Math.ceil(pace / 4) - 1 : 0;
  }

  /** Makes sure that the frames around seq are here or on their way. */
  need(seq: number): void {
    if (seq === this.#playhead) return;
    this.#playhead = seq;
    this.#fill();
  }

  /** Finds a tick's seq. A round that is out of reach gives the nearest frame. */
  async locate(round: number, tick: number): Promise<number> {
    // Someone who joined late knows only where the latest rounds begin. Walk back a round at a time:
    // the last frame of a round tells, by its tick, where that round began.
    let probe = Math.min(this.length, ...this.#startsAfter(round)) - 1;
    while (!this.roundStarts.has(round) && probe >= 0) {
      const frame = await this.#fetchOne(probe);
      if (!frame || frame.round < round) break;
      probe = frame.seq - frame.tick;
    }
    const start = this.roundStarts.get(round) ?? this.length;
    return Math.max(0, Math.min(start + tick, this.length, ...this.#startsAfter(round)) - 1);
  }

  retryNow(): void {
    this.#tail?.retryNow();
    this.#window?.watch.retryNow();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#windowTimer);
    this.#tail?.close();
    this.#window?.watch.close();
  }

  async #open(): Promise<void> {
    for (let polls = 0; !this.#closed && !this.unknown; polls++) {
      try {
        const battle = await this.source.describe();
        if (this.#closed) return;
        this.#unreachable = false;
        this.#describe(battle);
        // An unpaced battle makes frames far faster than anyone watches them, so it is not followed.
        if (battle.pace > 0 || !isUnfinished(battle)) this.#tail ??= this.#follow(battle);
        if (this.#tail && battle.state !== "queued") return;
        await sleep(Math.min(40 * 1.5 ** polls, 1500));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.unknown = error.status === 404 || error.status === 422;
        this.#unreachable = !this.unknown;
        this.#changed();
        await sleep(Math.max(backoffMs(polls), (error.retryAfterSeconds ?? 0) * 1000));
      }
    }
  }

  #describe(battle: Battle): void {
    if (!this.battle) this.frames = new FrameCache(battle.seats.length);
    // A slow answer to a poll may say that the battle is running after the tail has brought its result.
    if (!(this.over && isUnfinished(battle))) this.battle = battle;
    this.length = battle.replayProblem ? 0 : Math.max(this.length, battle.frames);
    this.#fill();
    this.#changed();
  }

  #follow(battle: Battle, from?: number): Cursor {
    const tail: Cursor = this.source.watch({
      from: from ?? Math.max(0, isUnfinished(battle) ? this.startingSeq - trailTicks : this.length - 1),
      onBattle: (update) => this.#describe(update),
      onFrames: (frames) => this.#add(frames),
      onTrimmed: (first) => {
        tail.close();
        this.#tail = this.#follow(battle, Math.max(first, this.length - 1));
        this.#trimmed(first);
      },
      onResult: (result) => this.#finish(result),
      onFailed: (reason) => this.#fail(reason, tail),
      onState: this.#changed,
    });
    return tail;
  }

  #trimmed(first: number): void {
    this.#firstKept = Math.max(this.#firstKept, first);
    this.length = Math.max(this.length, first + 1);
    this.#window?.watch.close();
    this.#window = undefined;
    this.#changed();
    this.#fill();
  }

  #add(frames: Frame[]): void {
    this.frames.add(frames, this.#playhead ?? 0);
    this.chart.add(frames);
    for (const { seq, round, tick } of frames) {
      this.roundStarts.set(round, seq - tick + 1);
      this.latestRoundStart = Math.max(this.latestRoundStart ?? 0, seq - tick + 1);
      this.length = Math.max(this.length, seq + 1);
    }
    this.#changed();
  }

  #finish(result: Result): void {
    this.result = result;
    this.length = this.battle?.replayProblem ? 0 : result.ticks;
    let start = 0;
    for (const [round, { decidedAt }] of result.rounds.entries()) {
      this.roundStarts.set(round, start);
      start += decidedAt + ticksAfterDecision;
    }
    this.#changed();
  }

  /** Fetches a finished battle's whole timeline, once. Without it, the chart still shows the frames that have come. */
  needTimeline(): void {
    if (this.#timelineAsked || !this.result || this.length === 0) return;
    this.#timelineAsked = true;
    const complete = (timeline: Timeline) => {
      this.chart.complete(timeline);
      this.#changed();
    };
    this.source.timeline().then(complete, () => {});
  }

  #fail(reason: string, { closeCode }: Cursor): void {
    this.failure = reason;
    this.unknown ||= closeCode === closeUnknown;
    this.signedOut ||= closeCode === closeSignedOut;
    this.#changed();
  }

  #startsAfter(round: number): number[] {
    return [...this.roundStarts].filter(([later]) => later > round).map(([, start]) => start);
  }

  #fetchOne(seq: number): Promise<Frame | undefined> {
    return new Promise((resolve) => {
      const watch = this.source.watch({
        from: seq,
        to: seq + 1,
        onTrimmed: () => {
          watch.close();
          resolve(undefined);
        },
        onFrames: (frames) => {
          this.#add(frames);
          resolve(frames[0]);
        },
        onState: (state) => (state === "failed" || state === "disconnected") && resolve(undefined),
      });
    });
  }

  /** The first frame near the playhead that is not cached, and that the tail will not bring. */
  #firstWanted(playhead: number): number | undefined {
    const half = this.frames.reach / 2;
    const end = this.live ? Math.min(this.length, this.#tail?.next ?? 0) : this.length;
    const missing = (from: number, to: number) => this.frames.firstMissing(Math.max(from, this.firstKept), to);
    const ahead = missing(playhead - trailTicks, Math.min(playhead + half, end));
    if (ahead !== undefined || !this.battle?.seats.some((seat) => seat.open)) return ahead;
    // An owner's log goes back to the start of the round.
    return missing(playhead - Math.min(half, (this.frames.get(playhead)?.tick ?? 1) - 1), playhead);
  }

  /** Opens a socket for the next window of frames that the playhead lacks, unless one is fetching it already. */
  #fill(): void {
    if (this.#playhead === undefined || this.#windowTimer || this.#closed || this.failure) return;
    const wanted = this.#firstWanted(this.#playhead);
    if (wanted === undefined) return;
    if (this.#window) {
      const { watch, to } = this.#window;
      const coming = wanted >= watch.next && wanted < Math.min(to, watch.next + 2 * windowAlignment);
      if (coming && watch.state !== "disconnected") return;
    }
    const previous = this.#window;
    const from = Math.max(wanted - (wanted % windowAlignment), this.firstKept);
    const to = Math.min(from + Math.floor(this.frames.reach / 2), this.length);
    this.#windowTimer = setTimeout(() => {
      this.#windowTimer = undefined;
      this.#fill();
    }, windowGapMs);
    const watch: Cursor = this.source.watch({
      from,
      to,
      onFrames: (frames) => this.#add(frames),
      onTrimmed: (first) => this.#trimmed(first),
      onFailed: (reason) => this.#fail(reason, watch),
      onState: () => {
        this.#fill();
        this.#changed();
      },
    });
    this.#window = { watch, to };
    previous?.watch.close();
  }
}

import { Feed } from "./feed.ts";
import { type Scene, trailTicks } from "./frameCache.ts";
import type { Source } from "./source.ts";

export const speeds = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
const zooms = [1, 1.5, 2, 3, 4, 6];

/** Ticks a second at normal speed, for a battle that had no pace of its own. */
const defaultPace = 30;
/** Frames arrive in bursts. Staying this far behind the newest makes their motion even. */
const liveDelaySeconds = 0.3;
/** Further behind than this, as after a spell in a hidden tab, a live view jumps instead of hurrying. */
const liveJumpSeconds = 4;
/** How long a jump over trimmed frames is explained. */
const skipNoticeMs = 8000;

/** A tick as a link names it. Rounds count from 0, as in frames. */
export interface Moment {
  round: number;
  tick: number;
}

/** The playhead over one battle, live or finished. Every view of the battle shows what this points at. */
export class Player {
  readonly feed: Feed;
  /** A frame's sequence number (its seq), plus a fraction while playing. */
  position = 0;
  /** The picture at position, or the previous picture while frames are being fetched. */
  scene: Scene | undefined;
  playing = true;
  speed = 1;
  /** Keeping up with a live battle's newest frame. */
  atLiveEdge = false;
  zoom = 1;
  /** The seat that the camera follows. */
  followed: number | undefined;
  showPaint = true;
  /** Shows the field as the inspected bot knows it. */
  onlyKnown = false;
  #chosen: number | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #loop: boolean;
  #opening: Moment | undefined;
  #skippedAt = -Infinity;
  #phase: "waiting" | "locating" | "placed" = "waiting";

  constructor(source: Source, options: { at?: Moment; loop?: boolean } = {}) {
    this.#opening = options.at;
    this.#loop = options.loop ?? false;
    this.feed = new Feed(source, () => this.#update());
  }

  get seq(): number {
    return Math.floor(this.position);
  }

  get ended(): boolean {
    return this.feed.over && this.scene?.frame.seq === this.feed.length - 1;
  }

  /** The playhead is on a frame that has not arrived. */
  get buffering(): boolean {
    return this.scene?.frame.seq !== this.seq;
  }

  /** The playhead has lately had to jump over frames that the server no longer has. */
  get justSkipped(): boolean {
    return !this.feed.over && performance.now() - this.#skippedAt < skipNoticeMs;
  }

  /** The seat that the debugger is about, if the viewer may see inside any. */
  get inspected(): number | undefined {
    const seats = this.feed.battle?.seats ?? [];
    if (this.#chosen !== undefined) return this.#chosen;
    const own = seats.findIndex((seat) => seat.mine);
    const first = own >= 0 ? own : seats.findIndex((seat) => seat.open);
    return first >= 0 ? first : undefined;
  }

  /** The seat whose knowledge limits what is shown, if any. */
  get viewpoint(): number | undefined {
    return this.onlyKnown ? this.inspected : undefined;
  }

  /** The tick on which the viewer has paused, for the next run of the same seed to open on. */
  get pausedAt(): Moment | undefined {
    const frame = this.playing || this.ended ? undefined : this.scene?.frame;
    return frame && { round: frame.round, tick: frame.tick };
  }

  /** Calls listener after every change, until the returned function is called. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Moves the playhead on by this much of the viewer's time. */
  advance(seconds: number): void {
    if (!this.playing || this.buffering) return;
    const last = this.feed.length - 1;
    const pace = this.feed.battle?.pace || defaultPace;
    if (this.atLiveEdge && last - this.position > pace * liveJumpSeconds) {
      this.goLive();
      return;
    }
    const rate = this.atLiveEdge && this.feed.live ? liveRate(pace, last - this.position) : pace * this.speed;
    this.position = Math.min(this.position + seconds * rate, last);
    if (this.position === last && this.feed.live) {
      this.atLiveEdge = !this.feed.roundByRound;
      this.speed = Math.min(this.speed, 1);
    } else if (this.position === last && this.feed.over) {
      if (this.#loop) {
        this.position = 0;
      } else {
        this.playing = false;
        this.atLiveEdge = false;
      }
    }
    this.#update();
  }

  toggle(): void {
    if (this.playing) {
      this.step(0);
      return;
    }
    this.playing = true;
    this.seek(this.ended ? 0 : this.seq);
  }

  replay(): void {
    this.playing = true;
    this.seek(0);
  }

  seek(seq: number): void {
    this.position = Math.max(0, Math.min(seq, this.feed.length - 1));
    this.atLiveEdge = false;
    this.#phase = "placed";
    this.#update();
  }

  step(ticks: number): void {
    this.playing = false;
    this.seek(this.seq + ticks);
  }

  /** Pauses on a tick. */
  async show({ round, tick }: Moment): Promise<void> {
    this.playing = false;
    this.seek(await this.feed.locate(round, tick));
  }

  /** Goes to the start of the next round, or back to the start of this one, or from near there to the one before. */
  async skipRound(direction: 1 | -1): Promise<void> {
    if (!this.scene) return;
    const { round, tick } = this.scene.frame;
    const target = direction < 0 && tick > defaultPace ? round : Math.max(0, round + direction);
    this.seek(await this.feed.locate(target, 1));
  }

  goLive(): void {
    this.playing = true;
    this.speed = 1;
    this.atLiveEdge = this.feed.live;
    this.position = this.feed.live ? this.feed.startingSeq : Math.max(0, this.feed.length - 1);
    this.#update();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.atLiveEdge = false;
    this.#update();
  }

  changeSpeed(direction: 1 | -1): void {
    this.setSpeed(neighbour(speeds, this.speed, direction));
  }

  changeZoom(direction: 1 | -1): void {
    this.zoom = neighbour(zooms, this.zoom, direction);
    // Zooming in on the middle of the field would mostly show no tank at all.
    this.followed = this.zoom === 1 ? undefined : (this.followed ?? this.inspected ?? 0);
    this.#update();
  }

  /** Follows a seat's tank, or with the seat already followed or none, shows the whole field. */
  follow(seat: number | undefined): void {
    this.followed = seat === this.followed ? undefined : seat;
    this.zoom = this.followed === undefined ? 1 : Math.max(this.zoom, 2);
    this.#update();
  }

  togglePaint(): void {
    this.showPaint = !this.showPaint;
    this.#update();
  }

  toggleKnown(): void {
    this.onlyKnown = !this.onlyKnown;
    this.#update();
  }

  inspect(seat: number): void {
    this.#chosen = seat;
    this.#update();
  }

  /** Pauses on the inspected seat's next or previous hit, skipped tick or fault. Spectators get every seat's. */
  skipToMark(direction: 1 | -1): void {
    const seq = this.feed.chart.markBeyond(this.seq, direction, this.inspected);
    if (seq !== undefined) this.step(seq - this.seq);
  }

  /** Copies the speed and the debugger's switches from the previous run's player. */
  inherit({ speed, showPaint, onlyKnown }: Player): void {
    Object.assign(this, { speed, showPaint, onlyKnown });
  }

  #update(): void {
    if (this.#phase === "waiting") this.#place();
    if (this.#phase === "placed") {
      this.#skipTrimmed();
      this.feed.need(this.seq);
      this.scene = this.feed.frames.sceneAt(this.position) ?? this.scene;
    }
    for (const listener of this.#listeners) listener();
  }

  #skipTrimmed(): void {
    const { firstKept, frames, length } = this.feed;
    const firstShown = Math.min(firstKept + trailTicks, length - 1);
    if (firstKept === 0 || this.seq >= firstShown || frames.sceneAt(this.position)) return;
    this.position = firstShown;
    this.#skippedAt = performance.now();
  }

  /** Chooses where to begin, once enough is known. */
  #place(): void {
    const { battle, length, over, startingSeq, live, roundByRound, latestRoundStart } = this.feed;
    if (length === 0) return;
    if (!this.#opening && roundByRound) {
      if (latestRoundStart === undefined) return;
      this.position = latestRoundStart;
      this.#phase = "placed";
    } else if (!this.#opening) {
      this.position = startingSeq;
      this.atLiveEdge = live;
      this.#phase = "placed";
    } else if (battle?.state !== "done" || over) {
      // A finished battle's result tells where all its rounds begin, so it is worth the wait.
      this.#phase = "locating";
      void this.show(this.#opening);
    }
  }
}

/** Plays a little faster or slower than the battle, to settle at the live delay. */
function liveRate(pace: number, lag: number): number {
  const excessSeconds = (lag - 1) / pace - liveDelaySeconds;
  return pace * Math.max(0.6, Math.min(1.25, 1 + excessSeconds / 2));
}

function neighbour(values: number[], value: number, direction: 1 | -1): number {
  return values[values.indexOf(value) + direction] ?? value;
}

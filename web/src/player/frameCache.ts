import type { Frame } from "gunheat-client";
import type { Sighting } from "../arena/knowledge.ts";

/** The longest effect lasts this many ticks, so drawing a frame needs this many before it. */
export const trailTicks = 60;

/** One instant of a battle, with everything that its picture depends on. */
export interface Scene {
  frame: Frame;
  /** The next frame of the same round, and how far towards it the instant lies, from 0 to 1. */
  next: Frame;
  fraction: number;
  /** The round's latest frames, oldest first and ending with frame. */
  trail: Frame[];
  /** In a radar-only room: the seats whose tanks the frames tell of, and where others were last seen. */
  fog?: { known: number[]; sightings: Map<number, Sighting> };
}

/** Tanks and bullets held at once: some tens of megabytes. */
const objectBudget = 150_000;

/** The frames in memory: those around the playhead, and the newest. */
export class FrameCache {
  /** Frames within this distance of the playhead are never dropped. */
  readonly reach: number;
  readonly #frames = new Map<number, Frame>();
  #newest = 0;

  constructor(seats: number) {
    this.reach = Math.max(500, Math.min(5000, Math.floor(objectBudget / (seats * 2 + 2) / 4)));
  }

  get size(): number {
    return this.#frames.size;
  }

  get(seq: number): Frame | undefined {
    return this.#frames.get(seq);
  }

  add(frames: Frame[], playhead: number): void {
    for (const frame of frames) {
      this.#frames.set(frame.seq, frame);
      this.#newest = Math.max(this.#newest, frame.seq);
    }
    if (this.size <= this.reach * 4) return;
    for (const seq of this.#frames.keys()) {
      if (Math.abs(seq - playhead) > this.reach && this.#newest - seq > this.reach) this.#frames.delete(seq);
    }
  }

  firstMissing(from: number, to: number): number | undefined {
    for (let seq = Math.max(0, from); seq < to; seq++) if (!this.#frames.has(seq)) return seq;
    return undefined;
  }

  /** Returns nothing until the whole trail is here, so that a tick always looks the same. */
  sceneAt(position: number): Scene | undefined {
    const frame = this.get(Math.floor(position));
    if (!frame) return undefined;
    const trail: Frame[] = [];
    for (let seq = frame.seq - Math.min(frame.tick - 1, trailTicks); seq <= frame.seq; seq++) {
      const earlier = this.get(seq);
      if (!earlier) return undefined;
      trail.push(earlier);
    }
    const next = this.get(frame.seq + 1);
    if (next?.round !== frame.round) return { frame, next: frame, fraction: 0, trail };
    return { frame, next, fraction: position - frame.seq, trail };
  }
}

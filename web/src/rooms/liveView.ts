import type { Drive, Frame, Room, Seat, Tank } from "gunheat-client";
import type { SceneSource } from "../arena/Arena.tsx";
import type { Field } from "../arena/draw.ts";
import type { Sighting } from "../arena/knowledge.ts";
import { type Scene, trailTicks } from "../player/frameCache.ts";

/** A tank that a rollback has moved glides most of the way there in this long. */
const glideSeconds = 0.08;
/** A tank that is out by less or more than these, in units or degrees, jumps. */
const minGlide = 0.05;
const maxGlide = 60;
const slowPictureMs = 12;
const maxRestMs = 250;
const glided = ["x", "y", "heading", "gunHeading"] as const;

type Offset = Record<(typeof glided)[number], number>;

/** A driver's battle, as an arena shows it. */
export class LiveView implements SceneSource {
  readonly feed: { battle: Field };
  /** In fog, the seats of the driver's side. */
  readonly side: number[] | undefined;
  scene: Scene | undefined;
  readonly #room: Room;
  readonly #drive: Drive;
  readonly #offsets: Offset[];
  #shown: Frame;
  #restUntil = 0;

  constructor(room: Room, drive: Drive, seats: Seat[]) {
    const { width, height, fog } = drive.settings;
    const team = seats.find(({ mine }) => mine)?.team;
    this.feed = { battle: { width, height, seats } };
    this.side = fog
      ? seats.flatMap((seat, index) => (seat.mine || (team && seat.team === team) ? [index] : []))
      : undefined;
    this.#room = room;
    this.#drive = drive;
    this.#offsets = seats.map(() => ({ x: 0, y: 0, heading: 0, gunHeading: 0 }));
    this.#shown = drive.frame;
  }

  advance(seconds: number): void {
    this.#room.advance();
    if (!this.#mayDraw()) return;
    const drive = this.#drive;
    const { frame: next, fraction } = drive;
    const frame = drive.frameAt(next.seq - 1) ?? next;
    const trail = Array.from({ length: trailTicks }, (_, index) => drive.frameAt(frame.seq - trailTicks + 1 + index));
    this.#glide(seconds);
    this.scene = {
      frame: this.#shifted(frame),
      next: this.#shifted(next),
      fraction,
      trail: trail.filter((earlier) => earlier !== undefined),
      fog: this.side && { known: this.side, sightings: this.#sightings() },
    };
  }

  /** Skips pictures for a while after a slow one. A machine that only draws would fall behind on its socket. */
  #mayDraw(): boolean {
    const began = performance.now();
    if (began < this.#restUntil) return false;
    setTimeout(() => {
      const painted = performance.now();
      this.#restUntil = painted + Math.min(painted - began - slowPictureMs, maxRestMs);
    });
    return true;
  }

  /** Smooths a rollback: each tank stays where it was drawn, and then glides to its corrected place. */
  #glide(seconds: number): void {
    const before = this.#shown;
    const after = this.#drive.frameAt(before.seq);
    this.#shown = this.#drive.frame;
    for (const [seat, offset] of this.#offsets.entries()) {
      for (const part of glided) {
        const moved = (before.tanks[seat]?.[part] ?? 0) - (after?.tanks[seat]?.[part] ?? 0);
        const total = offset[part] + (part === "x" || part === "y" ? moved : ((moved + 540) % 360) - 180);
        const glides = after?.round === before.round && Math.abs(total) > minGlide && Math.abs(total) < maxGlide;
        offset[part] = glides ? total * Math.exp(-seconds / glideSeconds) : 0;
      }
    }
  }

  #shifted(frame: Frame): Frame {
    // The arena does not draw the same frame twice.
    if (this.#offsets.every((offset) => glided.every((part) => offset[part] === 0))) return frame;
    const tanks = frame.tanks.map((tank, seat) => {
      const shifted = { ...tank };
      for (const part of glided) shifted[part] += this.#offsets[seat]?.[part] ?? 0;
      return shifted;
    });
    return { ...frame, tanks };
  }

  #sightings(): Map<number, Sighting> {
    const { senses, confirmed } = this.#drive;
    const sightings = new Map<number, Sighting>();
    for (const { seat, seq, ...seen } of senses.sightings.values()) {
      const tank: Tank = { ...(confirmed.tanks[seat] as Tank), ...seen, state: "active" };
      if (!this.side?.includes(seat)) sightings.set(seat, { tank, ticksAgo: confirmed.seq - seq });
    }
    return sightings;
  }
}

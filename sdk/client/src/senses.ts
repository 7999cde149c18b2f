import type { Memory, PastSighting, Sensed } from "./room-types.ts";

/** What a side knows of its enemies in one round of a radar-only battle. */
export class Senses {
  /** Each living enemy's latest scan, by seat, and the tick of that scan. */
  readonly sightings = new Map<number, PastSighting>();
  dead: number[];

  constructor({ sightings = [], dead = [] }: Memory = {}) {
    for (const sighting of sightings) this.sightings.set(sighting.seat, sighting);
    this.dead = dead;
  }

  take(seq: number, { sightings = [], events = [], dead = [] }: Sensed): void {
    for (const { other, energy } of events) {
      const seen = this.sightings.get(other);
      if (seen && energy !== undefined) seen.energy = energy;
    }
    for (const sighting of sightings) this.sightings.set(sighting.seat, { ...sighting, seq });
    for (const seat of dead) this.sightings.delete(seat);
    this.dead = dead;
  }
}

// The field as one bot knows it: its own tank and bullets, what has touched them, and what its radar has seen.

import type { Frame, Impact, Tank } from "gunheat-client";
import { type Scene, trailTicks } from "../player/frameCache.ts";
import { at, type Pen } from "./geometry.ts";

export interface Sighting {
  /** The tank as it was when it was scanned. */
  tank: Tank;
  ticksAgo: number;
}

/** Each living tank's latest scan within the scene's trail, by seat. */
export function sightingsOf({ trail, frame: now }: Scene, viewpoint: number): Map<number, Sighting> {
  const sightings = new Map<number, Sighting>();
  for (const frame of trail) {
    for (const { type, other = -1 } of frame.private?.find(({ seat }) => seat === viewpoint)?.events ?? []) {
      const tank = frame.tanks[other];
      // Every bot is told of every death.
      if (type === "ScannedRobot" && tank && now.tanks[other]?.state !== "dead") {
        sightings.set(other, { tank, ticksAgo: now.seq - frame.seq });
      }
    }
  }
  return sightings;
}

/** The scene without the bullets and impacts that the bot cannot know of. */
export function knownScene(scene: Scene, viewpoint: number): Scene {
  const felt = ({ seat, other }: Impact) => seat === viewpoint || other === viewpoint;
  const known = (frame: Frame): Frame => ({
    ...frame,
    bullets: frame.bullets.filter(({ seat }) => seat === viewpoint),
    impacts: frame.impacts?.filter(felt),
    private: frame.private?.filter(({ seat }) => seat === viewpoint),
  });
  return { ...scene, frame: known(scene.frame), trail: scene.trail.map(known) };
}

/** An outline with an arrow for its velocity, which fades as the scan grows old. A scan tells nothing of the gun. */
export function drawSighting(pen: Pen, { tank, ticksAgo }: Sighting, color: string): void {
  at(pen, tank.x, tank.y, tank.heading, () => {
    pen.globalAlpha = 1 - 0.75 * Math.min(1, ticksAgo / trailTicks);
    pen.strokeStyle = color;
    pen.fillStyle = `${color}30`;
    pen.lineWidth = 2;
    pen.fillRect(-18, -18, 36, 36);
    pen.beginPath();
    const tip = -tank.velocity * 5;
    const barb = Math.sign(tank.velocity) * 6;
    pen.moveTo(0, 0);
    pen.lineTo(0, tip);
    pen.moveTo(-barb, tip + barb);
    pen.lineTo(0, tip);
    pen.lineTo(barb, tip + barb);
    pen.stroke();
    if (ticksAgo > 0) pen.setLineDash([6, 4]);
    pen.strokeRect(-18, -18, 36, 36);
  });
}

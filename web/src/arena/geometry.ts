// The field's y points up and a canvas's points down, so every point is drawn at (x, -y).
// Headings then need no change: 0 is up, and both turn clockwise.

import type { Tank } from "gunheat-client";

export type Pen = CanvasRenderingContext2D;

export const fullTurn = Math.PI * 2;

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** Draws with the origin at a point of the field, and up along a heading. */
export function at(pen: Pen, x: number, y: number, heading: number, draw: () => void): void {
  pen.save();
  pen.translate(x, -y);
  pen.rotate(radians(heading));
  draw();
  pen.restore();
}

export function disc(pen: Pen, x: number, y: number, radius: number, fill: string | CanvasGradient): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, fullTurn);
  pen.fill();
}

/** A disc of colour, given as #rrggbb, that fades out towards its rim. */
export function glow(pen: Pen, x: number, y: number, radius: number, color: string): void {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, color);
  gradient.addColorStop(0.4, `${color}70`);
  gradient.addColorStop(1, `${color}00`);
  disc(pen, x, y, radius, gradient);
}

/** A number from 0 to 1 that depends only on its arguments: a spark flies the same way at every viewing. */
export function scatter(seed: number, index: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** A tank between two ticks. */
export function between(from: Tank, to: Tank, fraction: number): Tank {
  if (fraction === 0) return from;
  const mix = (a: number, b: number) => a + (b - a) * fraction;
  const turn = (a: number, b: number) => a + (((b - a + 540) % 360) - 180) * fraction;
  return {
    ...from,
    x: mix(from.x, to.x),
    y: mix(from.y, to.y),
    heading: turn(from.heading, to.heading),
    gunHeading: turn(from.gunHeading, to.gunHeading),
    radarHeading: turn(from.radarHeading, to.radarHeading),
    radarSweep: mix(from.radarSweep, to.radarSweep),
  };
}

// Each effect is a function of an impact and its age in ticks. Nothing is kept between pictures.

import type { Bullet, Frame, Impact } from "gunheat-client";
import type { Scene } from "../player/frameCache.ts";
import { at, disc, fullTurn, glow, type Pen, scatter } from "./geometry.ts";
import { barrelLength, type HitEffects } from "./tank.ts";

const lifeTicks: Record<Impact["type"], number> = {
  shot: 4,
  bulletHitTank: 16,
  bulletHitBullet: 12,
  bulletHitWall: 9,
  tankHitWall: 10,
  tankHitTank: 7,
  death: 50,
};

export interface Effect {
  impact: Impact;
  frame: Frame;
  /** From 0, at the impact, to 1. */
  age: number;
  seed: number;
}

export function effectsOf({ trail, frame: now, fraction }: Scene): Effect[] {
  const effects: Effect[] = [];
  for (const frame of trail) {
    for (const [index, impact] of (frame.impacts ?? []).entries()) {
      const age = (now.seq - frame.seq + fraction) / lifeTicks[impact.type];
      if (age < 1) effects.push({ impact, frame, age, seed: frame.seq * 64 + index });
    }
  }
  return effects;
}

/** A scrape may go on for many ticks, so its sparks fly from under the tank and do not hide it. */
export const isScrape = ({ impact }: Effect) => impact.type === "tankHitWall" || impact.type === "tankHitTank";

export function hitEffectsOf(effects: Effect[], seat: number): HitEffects {
  const hitEffects = { recoil: 0, struck: 0 };
  for (const { impact, age } of effects) {
    if (impact.type === "shot" && impact.seat === seat) hitEffects.recoil = 1 - age;
    if (impact.type === "bulletHitTank" && impact.other === seat) hitEffects.struck = Math.max(0, 0.8 - age * 3);
  }
  return hitEffects;
}

export function drawBullet(pen: Pen, bullet: Bullet, color: string, fraction: number): void {
  const speed = 20 - 3 * bullet.power;
  const radius = 1.6 + bullet.power * 0.8;
  at(pen, bullet.x, bullet.y, bullet.heading, () => {
    pen.translate(0, -speed * fraction);
    const tracer = pen.createLinearGradient(0, 0, 0, speed * 2.4);
    tracer.addColorStop(0, `${color}d0`);
    tracer.addColorStop(1, `${color}00`);
    pen.fillStyle = tracer;
    pen.beginPath();
    pen.moveTo(-radius, 0);
    pen.lineTo(0, speed * 2.4);
    pen.lineTo(radius, 0);
    pen.fill();
    glow(pen, 0, 0, radius * 3, color);
    // The core is light whatever colour the bot chose, so no bullet hides from spectators.
    disc(pen, 0, 0, radius * 0.8, "#fffaf0");
  });
}

export function drawEffect(pen: Pen, effect: Effect): void {
  const { impact, frame, age, seed } = effect;
  const power = impact.power ?? 1;
  if (impact.type === "shot") {
    const tank = frame.tanks[impact.seat];
    const shot = frame.bullets.findLast((bullet) => bullet.seat === impact.seat);
    if (tank) at(pen, tank.x, tank.y, shot?.heading ?? tank.gunHeading, () => muzzleFlash(pen, power, age));
    return;
  }
  at(pen, impact.x, impact.y, 0, () => {
    pen.globalCompositeOperation = "lighter";
    switch (impact.type) {
      case "bulletHitTank":
        fireball(pen, seed, age, 13 + power * 6, 4);
        sparks(pen, seed, age, 24 + power * 10, 9, "#ffc46b");
        break;
      case "bulletHitBullet":
        shockwave(pen, age, 22);
        sparks(pen, seed, age, 28, 8, "#cfe8ff");
        break;
      case "death":
        shockwave(pen, Math.min(1, age * 2.4), 130);
        fireball(pen, seed, age, 62, 11);
        sparks(pen, seed, age, 150, 28, "#ffb04d");
        break;
      default:
        sparks(pen, seed, age, impact.type === "bulletHitWall" ? 16 : 42, 6, "#ffdca8");
    }
  });
}

const easeOut = (age: number) => 1 - (1 - age) ** 3;

const flashOutline = [
  [-0.7, -0.45],
  [-0.22, -0.5],
  [0, -1.7],
  [0.22, -0.5],
  [0.7, -0.45],
] as const;

function muzzleFlash(pen: Pen, power: number, age: number): void {
  const size = (7 + power * 3) * (1 - age / 2);
  pen.globalCompositeOperation = "lighter";
  pen.globalAlpha = 1 - age;
  pen.translate(0, 3 - barrelLength);
  glow(pen, 0, -size / 2, size * 1.8, "#ff8a2f");
  pen.fillStyle = "#fff0b8";
  pen.beginPath();
  pen.moveTo(0, 1);
  for (const [x, y] of flashOutline) pen.lineTo(x * size, y * size);
  pen.fill();
}

function fireball(pen: Pen, seed: number, age: number, radius: number, lobes: number): void {
  const spread = 0.35 + 0.65 * easeOut(age);
  pen.globalAlpha = (1 - age) ** 1.5;
  for (let lobe = 0; lobe < lobes; lobe++) {
    const angle = ((lobe + scatter(seed, lobe)) / lobes) * fullTurn;
    const distance = radius * spread * (0.2 + 0.45 * scatter(seed, lobe + 100));
    const color = lobe % 2 ? "#ff7a1f" : "#d8380f";
    glow(pen, Math.cos(angle) * distance, Math.sin(angle) * distance, radius * spread * 0.8, color);
  }
  pen.globalAlpha = (1 - age) ** 3;
  glow(pen, 0, 0, radius * spread, "#fff0b8");
}

function sparks(pen: Pen, seed: number, age: number, reach: number, count: number, color: string): void {
  pen.globalAlpha = 1 - age;
  pen.strokeStyle = color;
  pen.lineWidth = 1.5;
  pen.lineCap = "round";
  pen.beginPath();
  for (let spark = 0; spark < count; spark++) {
    const angle = scatter(seed, spark + 200) * fullTurn;
    const head = reach * (0.35 + 0.65 * scatter(seed, spark + 300)) * (0.15 + 0.85 * easeOut(age));
    const tail = head * (0.6 + 0.4 * easeOut(age)) - 1;
    pen.moveTo(Math.cos(angle) * tail, Math.sin(angle) * tail);
    pen.lineTo(Math.cos(angle) * head, Math.sin(angle) * head);
  }
  pen.stroke();
}

function shockwave(pen: Pen, age: number, radius: number): void {
  pen.globalAlpha = (1 - age) * 0.6;
  pen.strokeStyle = "#ffd9a8";
  pen.lineWidth = 0.5 + 3 * (1 - age);
  pen.beginPath();
  pen.arc(0, 0, radius * easeOut(age), 0, fullTurn);
  pen.stroke();
}

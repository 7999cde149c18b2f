import type { Tank } from "gunheat-client";
import type { TankColors } from "./colors.ts";
import { at, clamp, disc, glow, type Pen, radians, scatter } from "./geometry.ts";

// A tank is 36 units square, drawn facing up.
const treads = new Path2D("M-16-18h5l2 2v32l-2 2h-5l-2-2v-32zM11-18h5l2 2v32l-2 2h-5l-2-2v-32z");
const hull = new Path2D("M-7-18h14l5 6v25l-3 3h-18l-3-3v-25z");
const glacis = new Path2D("M-7-18h14l5 6h-24z");
const hullShade = new Path2D("M8-12h4v25l-3 3h-18l-3-3h20z");
const vents = new Path2D("M-6 10h4v3h-4zM2 10h4v3h-4z");
const turret = new Path2D("M-4.5-9h9l4 4.5v9l-3.5 4h-10l-3.5-4v-9z");
const turretLight = new Path2D("M-4.5-9h4.5v17.5h-5l-3.5-4v-9z");
const barrel = new Path2D("M-1.8-8v-15h-1.2v-5h6v5h-1.2v15z");
const dish = new Path2D("M-7-2.5l4 2h2.2v-4h1.6v4h2.2l4-2v2.5l-3.5 2.5h-1.5v2h-4v-2h-1.5l-3.5-2.5z");

export const barrelLength = 28;

const outline = "#080a0d";
const linkSpacing = 4.5;
/** The heat of the heaviest shot. */
const hottest = 1.6;

/** What just happened to a tank, each fading from 1 to 0. */
export interface HitEffects {
  recoil: number;
  struck: number;
}

export function drawTank(pen: Pen, tank: Tank, colors: TankColors, time: number, hitEffects: HitEffects): void {
  pen.lineJoin = "round";
  pen.strokeStyle = outline;
  pen.lineWidth = 1.4;
  at(pen, tank.x + 3, tank.y - 4, tank.heading, () => {
    pen.fillStyle = "#00000059";
    pen.fillRect(-18, -18, 36, 36);
  });
  at(pen, tank.x, tank.y, tank.heading, () => {
    drawTreads(pen, time * tank.velocity * 0.2);
    plate(pen, hull, colors.body);
    // A darker hull lets a turret of the same colour stand out, and a tank with no energy goes dull.
    tint(pen, hull, tank.energy > 0 ? "#00000038" : "#1a2129b0");
    tint(pen, glacis, "#ffffff55");
    tint(pen, hullShade, "#00000040");
    tint(pen, vents, "#00000090");
    pen.globalAlpha = hitEffects.struck;
    if (hitEffects.struck > 0) tint(pen, hull, "#ffffff");
  });
  at(pen, tank.x, tank.y, tank.gunHeading, () => {
    pen.translate(0, hitEffects.recoil * 5);
    drawBarrel(pen, tank.gunHeat);
    pen.translate(0, hitEffects.recoil * -4);
    plate(pen, turret, colors.gun);
    tint(pen, turretLight, "#ffffff30");
  });
  if (tank.droid) return;
  at(pen, tank.x, tank.y, tank.radarHeading, () => plate(pen, dish, colors.radar));
}

function drawTreads(pen: Pen, travel: number): void {
  plate(pen, treads, "#56616f");
  pen.fillStyle = "#1b2027";
  const offset = ((-travel % linkSpacing) + linkSpacing) % linkSpacing;
  for (let y = offset - 17.5; y < 16; y += linkSpacing) {
    pen.fillRect(-17.5, y, 6, 1.8);
    pen.fillRect(11.5, y, 6, 1.8);
  }
}

/** The barrel glows for as long as the gun is too hot to fire. */
function drawBarrel(pen: Pen, gunHeat: number): void {
  plate(pen, barrel, "#aab4c0");
  if (gunHeat <= 0) return;
  const heat = pen.createLinearGradient(0, -barrelLength, 0, -8);
  heat.addColorStop(0, "#ffe28a");
  heat.addColorStop(0.35, "#ff6a1f");
  heat.addColorStop(1, "#d4240e40");
  pen.globalAlpha = clamp((gunHeat / hottest) * 1.4, 0, 1);
  tint(pen, barrel, heat);
  pen.globalAlpha = 1;
}

const smokePuffs = 5;
const smokeTicks = 70;

export function drawWreck(pen: Pen, tank: Tank, colors: TankColors, seat: number, time: number): void {
  pen.strokeStyle = outline;
  pen.lineWidth = 1.4;
  glow(pen, tank.x, -tank.y, 46, "#040506");
  at(pen, tank.x, tank.y, tank.heading, () => {
    plate(pen, treads, "#22272e");
    plate(pen, hull, colors.body);
    tint(pen, hull, "#1d2025d8");
    disc(pen, 0, 0, 7, outline);
    pen.globalAlpha = 0.55 + 0.2 * Math.sin(time / 3 + seat);
    glow(pen, 0, 0, 9, "#ff6a1f");
    pen.globalAlpha = 1;
    pen.translate(13, 11);
    pen.rotate(radians(scatter(seat, 0) * 360));
    plate(pen, barrel, "#30363e");
    plate(pen, turret, "#30363e");
  });
  for (let puff = 0; puff < smokePuffs; puff++) {
    const age = (time / smokeTicks + puff / smokePuffs + scatter(seat, 1)) % 1;
    pen.globalAlpha = Math.sin(age * Math.PI) * 0.22;
    glow(pen, tank.x + age * (14 + 22 * scatter(seat, puff)), -tank.y - age * 44, 9 + age * 18, "#8b96a5");
  }
  pen.globalAlpha = 1;
}

/** A radar sees 1,200 units, but a beam drawn that long would bury the field. */
const beamLength = 380;

export function drawSweep(pen: Pen, tank: Tank, color: string): void {
  at(pen, tank.x, tank.y, tank.radarHeading, () => {
    const beam = pen.createRadialGradient(0, 0, 10, 0, 0, beamLength);
    beam.addColorStop(0, color);
    beam.addColorStop(1, `${color}00`);
    const up = -Math.PI / 2;
    pen.fillStyle = beam;
    pen.globalAlpha = 0.13;
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, beamLength, up, up - radians(tank.radarSweep), tank.radarSweep > 0);
    pen.fill();
    pen.globalAlpha = 0.4;
    pen.fillRect(-0.5, -beamLength, 1, beamLength);
  });
}

function plate(pen: Pen, shape: Path2D, color: string): void {
  pen.stroke(shape);
  tint(pen, shape, color);
}

function tint(pen: Pen, shape: Path2D, fill: string | CanvasGradient): void {
  pen.fillStyle = fill;
  pen.fill(shape);
}

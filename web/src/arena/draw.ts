import type { Battle, Shape, Tank } from "gunheat-client";
import type { Scene } from "../player/frameCache.ts";
import { colorsOf, seatColor, seatMark } from "./colors.ts";
import { drawBullet, drawEffect, effectsOf, hitEffectsOf, isScrape } from "./effects.ts";
import { startingEnergy } from "./energy.ts";
import { between, clamp, type Pen } from "./geometry.ts";
import { clipToField, drawGround, drawSentryBorder, drawTreadMarks, voidColor, wallThickness } from "./ground.ts";
import { drawSighting, knownScene, sightingsOf } from "./knowledge.ts";
import { drawLabel, labelHeight } from "./label.ts";
import { type Caption, drawCaptions, drawPaint, hasCaptionIn } from "./paint.ts";
import { drawSweep, drawTank, drawWreck } from "./tank.ts";

export type Field = Pick<Battle, "width" | "height" | "seats">;

export interface View {
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
  zoom: number;
  followed: number | undefined;
  showPaint: boolean;
  /** The seat whose knowledge limits what is drawn, if any. */
  viewpoint: number | undefined;
}

/** Puts the field's point (x, y) at the CSS pixel (left + x × scale, bottom − y × scale). */
interface Camera {
  scale: number;
  left: number;
  bottom: number;
}

/** By seat, with a gap for each tank that is not to be shown. */
type Tanks = (Tank | undefined)[];

/** Beyond this many tanks, sweeps, tread marks and names hide more than they show. */
const maxDetailedTanks = 24;
/** Below this many pixels to a unit, names would cover the tanks. */
const minScaleForNames = 0.55;
const tankRadius = 26;
/** In pixels. */
const usualLabelWidth = 100;

/** Draws a whole picture, which depends on nothing but these arguments. With no scene, the field is empty. */
export function draw(pen: Pen, field: Field, whole: Scene | undefined, view: View): void {
  const { pixelRatio, viewpoint } = view;
  const limited = whole && viewpoint !== undefined;
  const scene = limited ? knownScene(whole, viewpoint) : whole;
  const fog = limited ? { known: [viewpoint], sightings: sightingsOf(whole, viewpoint) } : whole?.fog;
  const { known, sightings } = fog ?? {};
  const tanks: Tanks = (scene?.frame.tanks ?? []).map((tank, seat) =>
    known?.includes(seat) === false ? undefined : between(tank, scene?.next.tanks[seat] ?? tank, scene?.fraction ?? 0),
  );
  const labelled = tanks.map((tank, seat) => tank ?? sightings?.get(seat)?.tank);
  const size = { width: pen.canvas.width / pixelRatio, height: pen.canvas.height / pixelRatio };
  const camera = cameraFor(size, field, view.zoom, labelled[view.followed ?? -1] ?? tanks[viewpoint ?? -1]);
  pen.save();
  pen.fillStyle = voidColor;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.scale(pixelRatio, pixelRatio);
  pen.save();
  pen.transform(camera.scale, 0, 0, camera.scale, camera.left, camera.bottom);
  drawGround(pen, field.width, field.height);
  for (const [seat, sighting] of sightings ?? []) drawSighting(pen, sighting, seatColor(field.seats, seat));
  if (scene) drawAction(pen, field, scene, tanks);
  const shapes = view.showPaint ? (scene?.frame.private ?? []).flatMap(({ paint = [] }) => paint) : [];
  drawPaint(pen, shapes, 1 / camera.scale);
  pen.restore();
  const captions = captionsOf(shapes, camera);
  drawLabels(pen, field, labelled, camera, captions);
  drawCaptions(pen, captions);
  pen.restore();
}

/** The point of the field under a pointer, on a canvas that is not zoomed. */
export function pointUnder({ clientX, clientY }: MouseEvent, canvas: DOMRect, field: Field): { x: number; y: number } {
  const { scale, left, bottom } = cameraFor(canvas, field, 1, undefined);
  return { x: (clientX - canvas.left - left) / scale, y: (bottom - (clientY - canvas.top)) / scale };
}

function cameraFor(
  { width, height }: Pick<DOMRect, "width" | "height">,
  field: Field,
  zoom: number,
  target?: Tank,
): Camera {
  const scale = zoom * Math.min(width / (field.width + 2 * wallThickness), height / (field.height + 2 * wallThickness));
  // The camera stops at the walls, and does not move at all along an axis that fits.
  const centre = (wanted: number | undefined, size: number, pixels: number) => {
    const margin = Math.min(size / 2, pixels / scale / 2 - wallThickness);
    return clamp(wanted ?? size / 2, margin, size - margin);
  };
  return {
    scale,
    left: width / 2 - centre(target?.x, field.width, width) * scale,
    bottom: height / 2 + centre(target?.y, field.height, height) * scale,
  };
}

function drawAction(pen: Pen, field: Field, scene: Scene, tanks: Tanks): void {
  const time = scene.frame.tick + scene.fraction;
  const effects = effectsOf(scene);
  const all = tanks.flatMap((tank, seat) =>
    tank ? [{ tank, seat, colors: colorsOf(tank, seatColor(field.seats, seat)) }] : [],
  );
  const bulletColors = new Map(all.map(({ seat, colors }) => [seat, colors.bullet]));
  const alive = all.filter(({ tank }) => tank.state !== "dead");

  pen.save();
  clipToField(pen, field.width, field.height);
  const border = alive.find(({ tank }) => tank.sentryBorder)?.tank.sentryBorder;
  if (border) drawSentryBorder(pen, field.width, field.height, border);
  const shownSeats = all.map(({ seat }) => seat);
  if (all.length <= maxDetailedTanks) drawTreadMarks(pen, scene.trail, shownSeats);
  for (const { tank, seat, colors } of all) {
    if (tank.state === "dead") drawWreck(pen, tank, colors, seat, time);
  }
  if (alive.length <= maxDetailedTanks) {
    for (const { tank, colors } of alive) {
      if (!tank.droid) drawSweep(pen, tank, colors.scan);
    }
  }
  for (const bullet of scene.frame.bullets) {
    drawBullet(pen, bullet, bulletColors.get(bullet.seat) ?? "#ffffff", scene.fraction);
  }
  for (const effect of effects) {
    if (isScrape(effect)) drawEffect(pen, effect);
  }
  pen.restore();

  for (const { tank, seat, colors } of alive) drawTank(pen, tank, colors, time, hitEffectsOf(effects, seat));
  for (const effect of effects) {
    if (!isScrape(effect)) drawEffect(pen, effect);
  }
}

function captionsOf(shapes: Shape[], { scale, left, bottom }: Camera): Caption[] {
  return shapes
    .filter(({ type }) => type === "text")
    .map(({ text = "", color, at: [x = 0, y = 0] }) => ({
      text,
      color,
      left: left + x * scale,
      baseline: bottom - y * scale,
    }));
}

function drawLabels(
  pen: Pen,
  { seats, width, height }: Field,
  tanks: Tanks,
  camera: Camera,
  captions: Caption[],
): void {
  const { scale, left, bottom } = camera;
  const named = scale >= minScaleForNames && tanks.length <= maxDetailedTanks;
  for (const [seat, tank] of tanks.entries()) {
    if (!tank || tank.state === "dead") continue;
    const label = {
      mark: seatMark(seats, seat),
      name: named ? seats[seat]?.name : undefined,
      color: seatColor(seats, seat),
      energy: tank.energy,
      fullEnergy: startingEnergy(seats, seat, tank),
      mine: seats[seat]?.mine ?? false,
    };
    const above = bottom - (tank.y + tankRadius) * scale - labelHeight;
    const below = bottom - (tank.y - tankRadius) * scale + 2;
    const fitsBelow = below + labelHeight <= bottom;
    const x = left + tank.x * scale;
    const usualBox = new DOMRect(x - usualLabelWidth / 2, above, usualLabelWidth, labelHeight);
    const inTheWay = hasNeighbourAbove(tank, tanks) || hasCaptionIn(pen, captions, usualBox);
    const top = above < bottom - height * scale || (fitsBelow && inTheWay) ? below : above;
    drawLabel(pen, label, x, top, left, left + width * scale);
  }
}

/** Says whether a label above the tank would cover another one. */
function hasNeighbourAbove(tank: Tank, tanks: Tanks): boolean {
  const near = 3 * tankRadius;
  return tanks
    .filter((other) => other !== undefined)
    .some(({ x, y, state }) => state !== "dead" && y > tank.y && y - tank.y < near && Math.abs(x - tank.x) < near);
}

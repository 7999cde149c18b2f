import type { Frame } from "gunheat-client";
import { trailTicks } from "../player/reel.ts";
import { fullTurn, type Pen, radians } from "./geometry.ts";

/** The wall stands outside the field. */
export const wallThickness = 12;
export const voidColor = "#0a0d11";

const plateSize = 100;
const cornerLength = 70;

export function drawGround(pen: Pen, width: number, height: number): void {
  drawWall(pen, width, height);
  pen.fillStyle = "#1a2129";
  pen.fillRect(0, -height, width, height);
  pen.fillStyle = "#1c242d";
  pen.beginPath();
  for (let x = 0; x < width; x += plateSize) {
    for (let y = x % (2 * plateSize); y < height; y += 2 * plateSize) {
      pen.rect(x, -y, Math.min(plateSize, width - x), -Math.min(plateSize, height - y));
    }
  }
  pen.fill();

  pen.fillStyle = "#3a4756";
  for (let x = plateSize; x < width; x += plateSize) {
    for (let y = plateSize; y < height; y += plateSize) {
      pen.fillRect(x - 4, -y - 0.5, 8, 1);
      pen.fillRect(x - 0.5, -y - 4, 1, 8);
    }
  }
  pen.strokeStyle = "#242e39";
  pen.lineWidth = 3;
  pen.beginPath();
  pen.arc(width / 2, -height / 2, 70, 0, fullTurn);
  pen.stroke();
}

function drawWall(pen: Pen, width: number, height: number): void {
  const t = wallThickness;
  pen.fillStyle = "#2b3541";
  pen.fillRect(-t / 2, -height - t / 2, width + t, height + t);
  // The floor covers all of each square but its outer edges, which leaves a bracket.
  pen.fillStyle = "#ff7a2f";
  for (const x of [-t / 2, width + t / 2 - cornerLength]) {
    for (const y of [-height - t / 2, t / 2 - cornerLength]) pen.fillRect(x, y, cornerLength, cornerLength);
  }
}

const markBands = 4;
const halfTrack = 14;

/** The prints that treads leave, in a few bands of age so that each band is one path. */
export function drawTreadMarks(pen: Pen, trail: Frame[]): void {
  const now = trail.at(-1)?.seq ?? 0;
  pen.strokeStyle = "#090c10";
  pen.lineWidth = 3;
  for (let band = 0; band < markBands; band++) {
    pen.globalAlpha = 0.5 * (1 - band / markBands);
    pen.beginPath();
    for (const { seq, tanks } of trail) {
      if (Math.floor(((now - seq) * markBands) / trailTicks) !== band) continue;
      for (const { x, y, heading, velocity, state } of tanks) {
        if (velocity === 0 || state === "dead") continue;
        const [cos, sin] = [Math.cos(radians(heading)), Math.sin(radians(heading))];
        for (const side of [-halfTrack, halfTrack]) {
          pen.moveTo(x + cos * (side - 3.5), -y + sin * (side - 3.5));
          pen.lineTo(x + cos * (side + 3.5), -y + sin * (side + 3.5));
        }
      }
    }
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

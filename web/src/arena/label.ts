import { lowEnergy } from "./energy.ts";
import { clamp, type Pen } from "./geometry.ts";

export interface Label {
  mark: string;
  /** Left out where the field is too small or crowded for names. */
  name: string | undefined;
  color: string;
  energy: number;
  fullEnergy: number;
  mine: boolean;
}

export const labelHeight = 21;
export const labelFont = '600 12px "Chakra Petch", system-ui, sans-serif';

const badgeHeight = 15;
const maxNameLength = 16;

/** Draws a tank's badge, name and energy, in pixels, centred on x but kept between left and right. */
export function drawLabel(pen: Pen, label: Label, x: number, top: number, left: number, right: number): void {
  pen.font = labelFont;
  pen.textBaseline = "middle";
  pen.textAlign = "left";
  const name = `${shorten(label.name ?? "")}${label.mine ? " ★" : ""}`.trim();
  const badgeWidth = Math.max(badgeHeight, pen.measureText(label.mark).width + 6);
  const width = badgeWidth + (name ? pen.measureText(name).width + 9 : 0);
  const start = clamp(x - width / 2, left, right - width);
  const middle = top + badgeHeight / 2 + 1;

  pen.fillStyle = "#0a0d11c0";
  pen.fillRect(start, top, width, badgeHeight + 4);
  pen.fillStyle = "#eef2f6";
  if (name) pen.fillText(name, start + badgeWidth + 4, middle);
  pen.fillStyle = label.color;
  pen.fillRect(start, top, badgeWidth, badgeHeight);
  pen.fillStyle = "#0a0d11";
  pen.textAlign = "center";
  pen.fillText(label.mark, start + badgeWidth / 2, middle);

  pen.fillStyle = "#46525f";
  pen.fillRect(start, top + badgeHeight + 1, width, 3);
  pen.fillStyle = label.energy < lowEnergy ? "#ff5a4d" : "#7fe0a3";
  pen.fillRect(start, top + badgeHeight + 1, width * clamp(label.energy / label.fullEnergy, 0, 1), 3);
}

function shorten(name: string): string {
  const characters = [...name];
  return characters.length > maxNameLength ? `${characters.slice(0, maxNameLength - 1).join("")}…` : name;
}

import type { Shape } from "gunheat-client";
import { type Pen, radians } from "./geometry.ts";

/** A bot's text and where it goes, in pixels. It keeps its size at any zoom. */
export interface Caption {
  text: string;
  color: string;
  left: number;
  baseline: number;
}

const textHeight = 12;
const textFont = `${textHeight}px ui-monospace, monospace`;

/** Draws what a bot painted, except text. Lines keep their width on the screen, where one pixel is this many units. */
export function drawPaint(pen: Pen, shapes: Shape[], pixel: number): void {
  pen.lineWidth = 1.5 * pixel;
  for (const shape of shapes) {
    pen.fillStyle = pen.strokeStyle = shape.color;
    pen.beginPath();
    trace(pen, shape);
    if (shape.filled) pen.fill();
    else pen.stroke();
  }
}

/** Draws painted text with a dark edge, which keeps it readable on top of a tank's label. */
export function drawCaptions(pen: Pen, captions: Caption[]): void {
  pen.font = textFont;
  pen.textAlign = "left";
  pen.textBaseline = "alphabetic";
  pen.lineWidth = 3;
  pen.lineJoin = "round";
  pen.strokeStyle = "#0a0d11";
  for (const { text, color, left, baseline } of captions) {
    pen.strokeText(text, left, baseline);
    pen.fillStyle = color;
    pen.fillText(text, left, baseline);
  }
}

/** Says whether any painted text reaches into a rectangle of pixels. */
export function hasCaptionIn(pen: Pen, captions: Caption[], box: DOMRect): boolean {
  const level = captions.filter(({ baseline }) => baseline > box.top && baseline - textHeight < box.bottom);
  if (level.length === 0) return false;
  pen.font = textFont;
  return level.some(({ text, left }) => left < box.right && left + pen.measureText(text).width > box.left);
}

function trace(pen: Pen, { type, at, filled }: Shape): void {
  const [x = 0, y = 0, a = 0, b = 0, c = 0] = at;
  switch (type) {
    case "line":
      pen.moveTo(x, -y);
      pen.lineTo(a, -b);
      break;
    case "circle":
      // A canvas throws on a negative radius.
      pen.arc(x, -y, Math.abs(a), 0, radians(360));
      break;
    case "rect":
      pen.rect(x, -y, a, -b);
      break;
    case "arc":
      if (filled) pen.moveTo(x, -y);
      pen.arc(x, -y, Math.abs(a), radians(b - 90), radians(b + c - 90), c < 0);
      break;
  }
}

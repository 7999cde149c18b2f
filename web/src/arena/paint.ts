import type { Shape } from "gunheat-client";
import { type Pen, radians } from "./geometry.ts";

/** Draws what a bot painted. Lines and text keep their size on the screen, where one pixel is this many units. */
export function drawPaint(pen: Pen, shapes: Shape[], pixel: number): void {
  pen.lineWidth = 1.5 * pixel;
  pen.font = `${12 * pixel}px ui-monospace, monospace`;
  pen.textAlign = "left";
  pen.textBaseline = "alphabetic";
  for (const shape of shapes) {
    pen.fillStyle = pen.strokeStyle = shape.color;
    pen.beginPath();
    trace(pen, shape);
    if (shape.filled) pen.fill();
    else pen.stroke();
  }
}

function trace(pen: Pen, { type, at, text = "", filled }: Shape): void {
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
    case "text":
      pen.fillText(text, x, -y);
      break;
  }
}

import type { Controls, Point } from "./controls.ts";

const mouseButtons = [
  [1, "MouseLeft"],
  [2, "MouseRight"],
] as const;
/** A finger that strays further than this many pixels is dragging, and not tapping. */
const tapSlop = 12;

/** What pointing at the field does. A mouse aims, and its buttons fire. A finger aims, and a tap fires. */
export class FieldPointer {
  readonly #controls: Controls;
  /** Where each finger came down that has not been dragged since. */
  readonly #taps = new Map<number, Point>();

  constructor(controls: Controls) {
    this.#controls = controls;
  }

  /** Takes any pointer event, with the point of the field that it is over. */
  take(event: PointerEvent, point: Point): void {
    if (event.type !== "pointercancel") this.#controls.aim = point;
    if (event.pointerType === "mouse") this.#click(event);
    else this.#touch(event, point);
  }

  // Browsers report a second mouse button as a pointermove, so every event is checked for both buttons.
  #click({ buttons }: PointerEvent): void {
    for (const [bit, code] of mouseButtons) {
      if (buttons & bit) this.#controls.press(code);
      else this.#controls.lift(code);
    }
  }

  #touch({ type, pointerId, clientX, clientY }: PointerEvent, point: Point): void {
    if (type === "pointerdown") this.#taps.set(pointerId, { x: clientX, y: clientY });
    const down = this.#taps.get(pointerId);
    if (!down) return;
    const dragged = Math.hypot(clientX - down.x, clientY - down.y) > tapSlop;
    if (type === "pointerup" && !dragged) this.#controls.shootAt(point);
    if (type === "pointerup" || type === "pointercancel" || dragged) this.#taps.delete(pointerId);
  }
}

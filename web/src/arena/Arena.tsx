import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../player/frameCache.ts";
import { draw, type Field, type View } from "./draw.ts";
import { labelFont } from "./label.ts";

export const emptyField: Field = { width: 800, height: 600, seats: [] };

/** What an arena shows: a player of frames, or a room's live battle. */
export interface SceneSource extends Partial<Omit<View, "pixelRatio">> {
  readonly feed: { readonly battle: Field | undefined };
  readonly scene: Scene | undefined;
  /** Is called before each picture, with the time since the one before. */
  advance(seconds: number): void;
}

/** A longer gap between pictures is a hidden tab or a stall, and is not played. */
const maxStepSeconds = 0.25;
/** Denser screens gain nothing that an eye can see, and cost much more to fill. */
const maxPixelRatio = 3;

/** The canvas, and the clock that moves its player. It fills its parent. */
export function Arena({ player, label }: { player: SceneSource | undefined; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d", { alpha: false });
    return pen ? animate(pen, player) : undefined;
  }, [player]);
  return <canvas ref={canvas} class="arena" role="img" aria-label={label} />;
}

function animate(pen: CanvasRenderingContext2D, player: SceneSource | undefined): () => void {
  const { canvas } = pen;
  let drawn: unknown[] = [];
  const invalidate = () => {
    drawn = [];
  };
  let size = canvas.getBoundingClientRect() as DOMRectReadOnly;
  const resizes = new ResizeObserver(([entry]) => {
    size = entry?.contentRect ?? size;
  });
  resizes.observe(canvas);
  // A browser may discard a canvas while its tab is hidden.
  canvas.addEventListener("contextrestored", invalidate);
  document.fonts.load(labelFont).then(invalidate, invalidate);

  let before: number | undefined;
  let request = requestAnimationFrame(function picture(now) {
    request = requestAnimationFrame(picture);
    player?.advance(Math.min((now - (before ?? now)) / 1000, maxStepSeconds));
    before = now;
    const pixelRatio = Math.min(devicePixelRatio, maxPixelRatio);
    const width = Math.round(size.width * pixelRatio);
    const height = Math.round(size.height * pixelRatio);
    const { scene, zoom = 1, followed, showPaint = false, viewpoint } = player ?? {};
    const field = player?.feed.battle ?? emptyField;
    const inputs = [width, height, field, scene?.frame, scene?.fraction, zoom, followed, showPaint, viewpoint];
    if (inputs.every((input, index) => input === drawn[index])) return;
    drawn = inputs;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    draw(pen, field, scene, { pixelRatio, zoom, followed, showPaint, viewpoint });
  });

  return () => {
    cancelAnimationFrame(request);
    resizes.disconnect();
    canvas.removeEventListener("contextrestored", invalidate);
  };
}

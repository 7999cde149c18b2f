// What the benchmarks of driving share.

import type { Page } from "@playwright/test";

/** Without a GPU, a large field measures little but the drawing. */
export const viewport = { width: 400, height: 700 };
export const seconds = Number(process.env.DRIVE_SECONDS || 60);

/** Drives, aims and fires by real key and mouse events, in a pattern that its seed decides. */
export async function play(page: Page, seed: number, until: number): Promise<void> {
  let state = seed;
  const below = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const { keyboard, mouse } = page;
  while (Date.now() < until) {
    const held = [below(4) ? "w" : "s", ...(below(2) ? ["Space"] : [])];
    for (const key of held) await keyboard.down(key);
    await mouse.move(20 + below(360), 220 + below(240));
    await page.waitForTimeout(350 + below(200));
    await keyboard.press(below(2) ? "a" : "d", { delay: 150 + below(200) });
    for (const key of held) await keyboard.up(key);
  }
}

export function spread(values: number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(digits);
  return sorted.length > 0
    ? `median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}, of ${sorted.length}`
    : "none";
}

// `npm run bench` prints what the viewer costs. It passes or fails nothing on time.

import { expect, type Page } from "@playwright/test";
import { clock, fight, played, test } from "./support/fixtures.ts";

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

function report(what: string, ms: number[], floor: string, floorMs: number[]): void {
  const [cost, least] = [median(ms), median(floorMs)];
  console.log(
    `${what}: median ${cost.toFixed(2)} ms, worst ${Math.max(...ms).toFixed(1)} ms; ${(cost / least).toFixed(1)}× ${floor} (${least.toFixed(2)} ms)`,
  );
}

const requestMs = (page: Page) =>
  page.evaluate(async () => {
    const times = [];
    for (let i = 0; i < 20; i++) {
      const began = performance.now();
      await (await fetch("/healthz")).text();
      times.push(performance.now() - began);
    }
    return times;
  });

test("drawing ten tanks", async ({ page, api }) => {
  const bots = Array.from({ length: 10 }, (_, seat) => `sample/${["walls", "spinner", "tracker", "rammer"][seat % 4]}`);
  await page.goto(`${(await played(api, { bots, rounds: 1 })).path}?tick=70`);
  await expect(clock(page)).toContainText("tick 70");
  await page.keyboard.press("Space");
  const times = await page.locator("canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const times = { script: [] as number[], pixels: [] as number[], floor: [] as number[] };
    const request = requestAnimationFrame;
    await new Promise<void>((resolve) => {
      window.requestAnimationFrame = (drawPicture) =>
        request((now) => {
          const began = performance.now();
          drawPicture(now);
          times.script.push(performance.now() - began);
          // Reading a pixel makes the browser carry out the drawing.
          pen.getImageData(0, 0, 1, 1);
          if (times.pixels.push(performance.now() - began) === 120) resolve();
        });
    });
    window.requestAnimationFrame = request;
    for (let i = 0; i < 120; i++) {
      const began = performance.now();
      pen.fillStyle = "#80808080";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.getImageData(0, 0, 1, 1);
      times.floor.push(performance.now() - began);
    }
    return times;
  });
  report("script for one picture", times.script, "tinting the canvas once", times.floor);
  report("script and pixels", times.pixels, "tinting the canvas once", times.floor);
});

test("seeking in 35 rounds", async ({ page, api }) => {
  const { path, result } = await played(api, { bots: ["sample/walls", "sample/spinner"], rounds: 35 });
  await page.goto(`${path}?tick=1`);
  await expect(clock(page)).toContainText("tick 1");
  const times = [];
  for (let seek = 1; seek <= 30; seek++) {
    await page.waitForTimeout(400);
    const seq = Math.floor(((seek * 0.618) % 1) * result.ticks);
    const ms = page.getByLabel("Timeline").evaluate((timeline: HTMLInputElement, value) => {
      const began = performance.now();
      timeline.value = String(value);
      timeline.dispatchEvent(new Event("input"));
      return new Promise<number>((resolve) =>
        new MutationObserver(() => resolve(performance.now() - began)).observe(timeline, {
          attributeFilter: ["aria-valuetext"],
        }),
      );
    }, seq);
    times.push(await ms);
  }
  report(`a seek among ${result.ticks} frames`, times, "an empty request", await requestMs(page));
  const { usedSize } = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  console.log(`script heap afterwards, uncollected: ${(usedSize / 1e6).toFixed(0)} MB`);
});

test("from Fight to the first frame", async ({ page }) => {
  const times = [];
  for (let edit = 0; edit < 7; edit++) {
    await page.goto("/upload");
    await page.getByLabel("Your bot's code").pressSequentially(`/*${Date.now()}*/`);
    await page.getByLabel("Rounds").fill("1");
    const began = performance.now();
    await fight(page);
    await page.waitForFunction(() => document.querySelector("[data-testid=clock] b"));
    times.push(performance.now() - began);
  }
  report("a new JavaScript bot's first frame", times, "an empty request", await requestMs(page));
});

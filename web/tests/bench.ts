// `npm run bench` prints what the viewer costs. It passes or fails nothing on time.

import { expect, type Page } from "@playwright/test";
import { clock, editor, fight, played, scores, test } from "./support/fixtures.ts";
import { pauseAt } from "./support/studio.ts";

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
  const { path, result, watchToken } = await played(api, { bots: ["sample/walls", "sample/spinner"], rounds: 35 });
  await page.goto(`${path}?tick=1`);
  await expect(clock(page)).toContainText("tick 1");
  await seekAround(page, result.ticks, "on the server");
  const replay = await page.request.get(api.replayUrl(watchToken));
  await page.goto("/replay");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "35.gunheat", mimeType: "", buffer: await replay.body() });
  await pauseAt(page, 1);
  await seekAround(page, result.ticks, "in a file");
});

async function seekAround(page: Page, frames: number, where: string): Promise<void> {
  const times = [];
  for (let seek = 1; seek <= 30; seek++) {
    await page.waitForTimeout(400);
    const seq = Math.floor(((seek * 0.618) % 1) * frames);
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
  report(`a seek among ${frames} frames ${where}`, times, "an empty request", await requestMs(page));
  const { usedSize } = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  console.log(`script heap afterwards, uncollected: ${(usedSize / 1e6).toFixed(0)} MB`);
}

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

for (const [language, comment] of [
  ["javascript", "//"],
  ["python", "#"],
] as const) {
  test(`from Ctrl-Enter to the first frame in ${language}`, async ({ page }) => {
    const times = [];
    for (let edit = 0; edit < 8; edit++) {
      await page.goto("/studio");
      await page.getByLabel("Language").selectOption(language);
      await editor(page).press("ControlOrMeta+End");
      await page.keyboard.insertText(`\n${comment} ${Date.now()}`);
      const began = performance.now();
      await page.keyboard.press("Control+Enter");
      await page.waitForFunction(() => document.querySelector("[data-testid=clock] b"));
      times.push(performance.now() - began);
      await page.getByRole("tab", { name: "Result" }).click();
      await expect(scores(page)).toBeVisible();
    }
    // The first run also prepares the interpreter, once for each server.
    report(
      `Ctrl-Enter to a changed ${language} bot's first frame`,
      times.slice(1),
      "an empty request",
      await requestMs(page),
    );
  });
}

test("the watch page's script", async ({ page, api }) => {
  await page.goto((await played(api, { bots: ["sample/walls", "sample/spinner"], rounds: 1 })).path);
  await expect(clock(page)).toContainText("Round");
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  console.log(`the watch page loads ${(sizes.reduce((a, b) => a + b) / 1000).toFixed(1)} kB of compressed script`);
});

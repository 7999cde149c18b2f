import { expect, type Page } from "@playwright/test";
import { button, clock, fight, picture, played, seqOf, test } from "./support/fixtures.ts";
import { write } from "./support/studio.ts";

let battle: Awaited<ReturnType<typeof played>>;

test.beforeAll(async ({ api }) => {
  battle = await played(api, { bots: ["sample/walls", "sample/spinner", "sample/rammer"], rounds: 6 });
});

const expectAt = (page: Page, round: number, tick: number) =>
  expect(clock(page)).toHaveText(`Round ${round} of 6 · tick ${tick}`);
const lengthOf = (round: number) => (battle.result.rounds[round - 1]?.decidedAt ?? Number.NaN) + 150;

test("one step is one tick, also across the end of a round", async ({ page }) => {
  await page.goto(`${battle.path}?round=3&tick=2`);
  await expectAt(page, 3, 2);
  await page.keyboard.press("ArrowLeft");
  await expectAt(page, 3, 1);
  await button(page, "Step back").click();
  await expectAt(page, 2, lengthOf(2));
  await page.keyboard.press("Shift+ArrowRight");
  await expectAt(page, 3, 30);
  await page.getByLabel("Timeline").press("ArrowRight");
  await expectAt(page, 3, 31);
  await expect(page.getByLabel("Link to this tick")).toHaveValue(/\?round=3&tick=31$/);

  await page.keyboard.press("[");
  await expectAt(page, 3, 1);
  await page.keyboard.press("[");
  await expectAt(page, 2, 1);
  await button(page, "Next round").click();
  await expectAt(page, 3, 1);
});

test("a tick looks the same however it was reached", async ({ page }) => {
  // Just after the deciding death, the picture has an explosion, a wreck, sparks and tread marks.
  const tick = lengthOf(5) - 140;
  const seq = lengthOf(1) + lengthOf(2) + lengthOf(3) + lengthOf(4) + tick - 1;
  await page.goto(`${battle.path}?round=5&tick=${tick}`);
  await expectAt(page, 5, tick);
  const linked = await picture(page);

  await page.keyboard.press("ArrowRight");
  await expectAt(page, 5, tick + 1);
  expect(await picture(page)).not.toBe(linked);
  await page.keyboard.press("ArrowLeft");
  await expectAt(page, 5, tick);
  expect(await picture(page), "stepped back to").toBe(linked);

  await page.goto(battle.path);
  await expect(clock(page)).toContainText("Round 1");
  await page.getByLabel("Timeline").fill(String(seq - 20));
  await expect.poll(() => seqOf(page), { intervals: [20] }).toBeGreaterThan(seq - 15);
  await page.keyboard.press("Space");
  await page.getByLabel("Timeline").fill(String(seq));
  await expectAt(page, 5, tick);
  expect(await picture(page), "played and sought to").toBe(linked);

  await page.keyboard.press("2");
  expect(await picture(page), "followed").not.toBe(linked);
  await page.keyboard.press("0");
  expect(await picture(page), "the whole field again").toBe(linked);
});

test("after rapid changes of speed it plays to the result, and then again", async ({ page }) => {
  await page.goto(`${battle.path}?round=5&tick=1`);
  await expectAt(page, 5, 1);
  await page.keyboard.press("Space");
  for (const key of "><<<<>>><>>>>>>>") await page.keyboard.press(key);
  await expect(page.getByLabel("Speed")).toHaveValue("32");
  await expect(page.getByText(`${battle.result.bots.find(({ rank }) => rank === 1)?.name} wins`)).toBeVisible();
  await expectAt(page, 6, lengthOf(6));
  expect(await seqOf(page)).toBe(battle.result.ticks - 1);

  await page.getByLabel("Speed").selectOption("1");
  await button(page, "Watch again").click();
  await expect(clock(page)).toContainText("Round 1 of 6");
});

test("a link to a tick that does not exist shows the nearest one", async ({ page }) => {
  await page.goto(`${battle.path}?round=2&tick=999999`);
  await expectAt(page, 2, lengthOf(2));
  await page.goto(`${battle.path}?round=77`);
  await expectAt(page, 6, lengthOf(6));
  await page.goto(`${battle.path}?round=-1&tick=soon`);
  await expectAt(page, 1, 1);
});

test("F fills the screen", async ({ page }) => {
  await page.goto(`${battle.path}?tick=1`);
  await expectAt(page, 1, 1);
  await page.keyboard.press("f");
  await expect(page.locator(":fullscreen canvas")).toBeVisible();
});

test("a bot's paint is drawn for its owner alone, in the replay too", async ({ page, stranger }) => {
  await page.goto("/upload");
  await write(
    page,
    `import { Robot } from "gunheat";
    export default class extends Robot {
      run() { for (;;) { this.graphics.setColor("#ff00ff"); this.graphics.fillCircle(400, 300, 500); this.doNothing(); } }
    }`,
  );
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Pace").selectOption("0");
  await fight(page);
  await expect(page.getByRole("heading", { name: "Result" })).toBeVisible();

  const link = `${page.url()}?tick=5`;
  const magentaShare = (viewer: Page) =>
    viewer.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(),
      );
      return pixels.filter((pixel) => pixel === 0xffff00ff).length / pixels.length;
    });
  for (const viewer of [page, stranger]) {
    await viewer.goto(link);
    await expect(clock(viewer)).toContainText("tick 5");
    await picture(viewer);
  }
  expect(await magentaShare(page)).toBeGreaterThan(0.5);
  expect(await magentaShare(stranger)).toBe(0);
  await page.getByLabel("Show paint").uncheck();
  await expect.poll(() => magentaShare(page)).toBe(0);
});

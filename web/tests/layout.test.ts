import { expect, type Page } from "@playwright/test";
import { Client } from "gunheat-client";
import { button, editor, picture, played, test } from "./support/fixtures.ts";
import { pauseAt, write } from "./support/studio.ts";

const watchfulBot = `import { AdvancedRobot, Utils } from "gunheat";
export default class extends AdvancedRobot {
  run() {
    for (;;) this.turnRadarRight(Infinity);
  }
  onScannedRobot(e) {
    const direction = this.heading + e.bearing;
    this.setTurnRadarRight(2 * Utils.normalRelativeAngleDegrees(direction - this.radarHeading));
    this.setDebugProperty("direction", direction.toFixed());
    this.setDebugProperty("distance", e.distance.toFixed());
    this.setDebugProperty("mood", "keen");
  }
}`;

for (const path of ["/studio", "/learn/fire"]) {
  test(`on a laptop, ${path} shows a tick's values, its events and its link together`, async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(path);
    await write(page, watchfulBot);
    await page.keyboard.press("Control+Enter");
    await page.getByRole("tab", { name: "Debugger" }).click();
    await expect.poll(() => page.getByLabel("Timeline").getAttribute("max").then(Number)).toBeGreaterThan(30);
    await pauseAt(page, 12);
    await expect(page.getByTestId("values")).toContainText("keen");
    await page.screenshot({ path: test.info().outputPath("debugger.png") });
    await expect.soft(page.getByTestId("events").locator("p").first()).toBeInViewport({ ratio: 1, timeout: 5000 });
    await expect(button(page, "Link to tick")).toBeInViewport({ ratio: 1, timeout: 5000 });
    await expect(page.getByLabel("Link to this tick")).toHaveValue(/\?round=1&tick=12$/);
  });
}

test("no starter runs off the editor in a window 1360 pixels wide", async ({ page }) => {
  await page.setViewportSize({ width: 1360, height: 900 });
  for (const path of ["/studio", "/learn/boss"]) {
    await page.goto(path);
    await expect(editor(page)).toBeVisible();
    for (const language of await page.getByLabel("Language").locator("option").all()) {
      const id = (await language.getAttribute("value")) ?? "";
      await page.getByLabel("Language").selectOption(id);
      const hidden = await page.locator(".cm-scroller").evaluate(async (scroller) => {
        await document.fonts.ready;
        return scroller.scrollWidth - scroller.clientWidth;
      });
      expect.soft(hidden, `the pixels of ${id} that are out of sight on ${path}`).toBe(0);
    }
  }
});

/** Writes the same words above and below its tank, and again 400 units to the left. */
const painter = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    for (;;) {
      this.graphics.setColor("#ff00ff");
      for (const x of [this.x, this.x - 400]) {
        for (const y of [this.y + 32, this.y - 42]) this.graphics.drawString("MMMMMM", x - 24, y);
      }
      this.doNothing();
    }
  }
}`;

function magentaInEachHalf(page: Page): Promise<{ left: number; right: number }> {
  return page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    const count = (from: number) => {
      const { data } = canvas.getContext("2d")?.getImageData(from, 0, canvas.width / 2, canvas.height) ?? { data: [] };
      let pixels = 0;
      for (let at = 0; at < data.length; at += 4) {
        const [red = 0, green = 0, blue = 0] = data.slice(at, at + 3);
        if (Math.min(red, blue) - green > 100) pixels++;
      }
      return pixels;
    };
    return { left: count(0), right: count(canvas.width / 2) };
  });
}

test("a tank's label does not cover painted text", async ({ page, server }) => {
  const { token } = await (await page.request.post("/api/v1/guests")).json();
  const owner = new Client(server.url, { token });
  const { id } = await owner.uploadBot("painter", new File([painter], "bot.js"));
  const starts = [
    { x: 600, y: 300, heading: 0 },
    { x: 700, y: 100, heading: 0 },
  ];
  const { path } = await played(owner, { bots: [id, "sample/duck"], rounds: 1, starts });
  await page.goto(path);
  await pauseAt(page, 5);
  await picture(page);
  await page.screenshot({ path: test.info().outputPath("paint.png") });
  const { left, right } = await magentaInEachHalf(page);
  expect(left).toBeGreaterThan(100);
  expect(right).toBeGreaterThan(0.85 * left);
});

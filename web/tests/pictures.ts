// `npm run pictures` saves every page in every look under test-results, and renews the README's picture.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { repository } from "./support/build.ts";
import { clock, picture, played, test } from "./support/fixtures.ts";
import { looks, tour } from "./support/tour.ts";

for (const [title, look] of Object.entries(looks)) {
  test(title, async ({ page }) => {
    await tour(page, look, async (name) => {
      await page.screenshot({ path: join(repository, `test-results/${name}-${title}.png`), fullPage: true });
    });
  });
}

test("the README's battle", async ({ page, api }) => {
  const bots = ["walls", "spinner", "tracker", "rammer", "spinner-c", "walls-c", "tracker", "spinner"];
  const { path, watchToken } = await played(api, {
    bots: bots.map((name) => `sample/${name}`),
    rounds: 3,
    seed: 2,
  });
  const firstDeath = await new Promise<number>((resolve) => {
    const watch = api.watch(watchToken, {
      onFrames(frames) {
        const frame = frames.find(({ impacts }) => impacts?.some(({ type }) => type === "death"));
        if (!frame) return;
        watch.close();
        resolve(frame.tick);
      },
    });
  });
  await page.setViewportSize({ width: 1200, height: 820 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${path}?round=1&tick=${firstDeath + 6}`);
  await expect(clock(page)).toContainText("tick");
  await picture(page);
  await page.locator(".viewer").screenshot({ path: join(repository, "docs/images/battle.png") });
});

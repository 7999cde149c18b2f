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
  const bots = ["walls", "spinner", "tracker", "rammer", "spinner-c", "walls-c"].map((name) => `sample/${name}`);
  const { path } = await played(api, { bots, rounds: 3, seed: 1 });
  await page.setViewportSize({ width: 1140, height: 760 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${path}?round=1&tick=200`);
  await expect(clock(page)).toContainText("tick");
  await picture(page);
  await page.locator(".viewer").screenshot({ path: join(repository, "docs/images/battle.png") });
});

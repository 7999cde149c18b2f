// One journey in the Firefox that Debian ships, which Playwright drives through WebDriver BiDi.

import { expect } from "@playwright/test";
import { button, clock, editor, picture, scores, seqOf, state, test } from "./support/fixtures.ts";
import { findProgram } from "./support/programs.ts";
import { start, turns } from "./support/room.ts";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
test.skip(!executablePath && !process.env.CI, "Firefox is missing: sudo apt-get install firefox-esr");
test.use({ browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath } });

test("in Firefox, a visitor writes a bot, runs it, watches it and drives against it", async ({ page }) => {
  await page.goto("/studio?name=fox");
  await expect(editor(page)).toContainText("onScannedRobot");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type('\nconsole.log("typed", 6 * 7);');
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("log")).toContainText("typed 42");
  await expect(clock(page)).toContainText("Round 1");

  await page.goto("/battles");
  await page.getByRole("main").getByRole("link", { name: /^fox vs/ }).first().click();
  await expect(state(page)).toHaveText("Replay");
  await expect(scores(page)).toContainText("fox");
  const first = await picture(page);
  const from = await seqOf(page);
  await expect.poll(() => seqOf(page)).toBeGreaterThan(from + 10);
  expect(await picture(page), "the tanks move").not.toBe(first);

  await page.goto("/rooms");
  await button(page, "Open a room").click();
  await expect(state(page)).toHaveText("connected");
  await button(page, "Add a bot").click();
  await start(page);
  await turns(page);
  await page.screenshot({ path: "/tmp/s4/lead/fox.png" });
  expect(await page.evaluate(() => room.drive.counts.desyncs)).toBe(0);
  console.log(await page.getByTestId("transport").innerText());
});

// One journey in the Firefox that Debian ships. Puppeteer drives it, since Playwright needs a build of its own.

import { expect } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";
import { test } from "./support/fixtures.ts";
import { findProgram } from "./support/programs.ts";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
test.skip(!executablePath && !process.env.CI, "Firefox is missing: sudo apt-get install firefox-esr");

// The editor is in a shadow root.
const editor = "pierce/.cm-content";

// Firefox sends no UDP to 127.0.0.1, and logs this each time that it gives up. Puppeteer calls that a page error.
const gaveUpOnUdp = /^Error: WebRTC: ICE failed/;

/** Expects something of an element's text, which is empty until the element exists. */
const textOf = (page: Page, selector: string) =>
  expect.poll(() => page.$eval(selector, (element) => element.textContent).catch(() => ""));

const press = (page: Page, name: string) => page.locator(`button::-p-text(${name})`).click();

async function withControl(page: Page, key: "End" | "Enter"): Promise<void> {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

test("in Firefox, a visitor writes a bot, runs it, watches it, and drives in a room", async ({ server }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 760 },
    timeout: 120_000,
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));

    await page.goto(`${server.url}/studio?name=fox`);
    await textOf(page, editor).toContain("onScannedRobot");
    await page.click(editor);
    await withControl(page, "End");
    await page.keyboard.type('console.log("typed", 6 * 7);');
    await withControl(page, "Enter");
    await textOf(page, "[role=log]").toContain("typed 42");

    await page.goto(`${server.url}/battles`);
    await page.locator('main a[href^="/watch/"]').click();
    await textOf(page, "[data-testid=state]").toBe("Replay");
    await textOf(page, "[data-testid=clock]").toMatch(/tick \d\d/);
    const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
    const first = await picture();
    await expect.poll(async () => (await picture()) !== first, "the tanks move").toBe(true);

    await page.goto(`${server.url}/rooms`);
    await press(page, "Open a room");
    await textOf(page, "[data-testid=state]").toBe("connected");
    await press(page, "Add a bot");
    await page.waitForFunction(() => room.lobby?.seats.length === 2);
    await expect.poll(() => errors).toContainEqual(expect.stringMatching(gaveUpOnUdp));
    await press(page, "Start");
    await textOf(page, "[data-testid=clock]").toMatch(/tick [1-9]/);
    await textOf(page, "[data-testid=transport]").toBe("TCP");
    const heading = () => page.evaluate(() => room.drive.confirmed.tanks[0]?.heading);
    const before = await heading();
    await page.keyboard.down("a");
    await expect.poll(heading, "the server has turned the tank").not.toBe(before);
    const counts = await page.evaluate(() => room.drive.counts);
    expect(counts.verified).toBeGreaterThan(0);
    expect(counts.desyncs).toBe(0);
    await page.evaluate(() => room.ask({ type: "close" }).catch(() => {}));
    expect(errors.filter((error) => !gaveUpOnUdp.test(error))).toEqual([]);
  } finally {
    await browser.close();
  }
});

import { expect, type Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { button, clock, editor, picture, test } from "./support/fixtures.ts";
import { drop, pauseAt, talkativeBot, write } from "./support/studio.ts";

const activeLine = (page: Page) => page.locator(".cm-activeLine");
const suggestions = (page: Page) => page.getByRole("listbox", { name: "Completions" });

/** Presses a key, and returns the settings of the battle that it starts. */
async function run(page: Page, key: string) {
  const started = page.waitForResponse("**/api/v1/battles");
  await page.keyboard.press(key);
  const response = await started;
  expect(response.status()).toBe(201);
  return response.request().postDataJSON();
}

test("a first-time visitor writes, mends and debugs a bot, and keeps it on signing up", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Write your bot" }).click();
  await editor(page).getByText("turnGunRight", { exact: true }).hover();
  await expect(page.getByText("It turns 20° a tick.")).toBeVisible();
  await page.getByRole("button", { name: /^Set up/ }).click();
  await button(page, "Fight duck").click();
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Choose the start positions").check();
  await button(page, "Done").click();

  await write(page, talkativeBot.replace("(150)", "(150 oops)"));
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
  await expect(activeLine(page)).toContainText("oops");

  await write(page, talkativeBot.replace("this.dance()", "").replace("this.fire(2);", "this.fire(2); this.dance();"));
  const { seed } = await run(page, "Control+Enter");
  await page.getByRole("button", { name: /^bot\.js:11:\d+ TypeError/ }).click();
  await expect(activeLine(page)).toContainText("this.dance()");
  await expect(page.getByRole("log")).toContainText("bot.js:11");
  await expect(page.locator(".chart-plot .mark-faults")).toHaveCount(1);

  // It starts facing the duck, so the first tick both sights it and turns the gun.
  await pauseAt(page, 1);
  await expect(page.getByTestId("orders")).toContainText("gun right 360°");
  await expect(page.getByTestId("events")).toContainText(/ScannedRobot.*distance 560/);
  await expect(page.getByTestId("values")).toContainText("mood keen");
  await expect(page.getByTestId("fuel")).toHaveText(/^[1-9]/);
  await expect(page.getByRole("log").locator(".log-line").first()).toContainText("at 120 300");
  await page.keyboard.press("n");
  await expect(page.getByRole("log")).toContainText("TypeError");

  await pauseAt(page, 10);
  const whole = await picture(page);
  await page.getByLabel("Only what it knows").check();
  expect(await picture(page)).not.toBe(whole);
  await page.getByLabel("Only what it knows").uncheck();
  await write(page, talkativeBot.replace('"at"', '"now at"'));
  expect((await run(page, "Control+Shift+Enter")).seed).toBe(seed);
  await expect(page.getByRole("log")).toContainText("now at");
  await expect(clock(page), "the same seed opens where it was paused").toContainText(/tick 10$/);
  expect((await run(page, "Control+Enter")).seed).not.toBe(seed);

  await page.request.post("/api/v1/accounts", { data: { name: "studio-visitor", password: "a long password" } });
  await page.reload();
  await expect(editor(page)).toContainText("now at");
  await button(page, "Versions").click();
  await expect(page.getByRole("button", { name: /^Version \d/ }), "an unchanged run adds none").toHaveCount(3);
  await expect(page.locator(".cm-deletedChunk").last()).toContainText("this.fire(2); this.dance();");
  await expect(page.getByRole("link", { name: "Does 3 beat 2?" })).toHaveAttribute(
    "href",
    "/compare?old=studio-visitor%2Fmy-bot%402&new=studio-visitor%2Fmy-bot%403",
  );
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await expect(page.getByRole("dialog")).toContainText("oops");
  await button(page, "Open in the editor").click();
  await expect(editor(page)).toContainText("oops");
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("now at");
});

test("each language completes in its own spelling, and a dropped zip fights as a team", async ({ page }) => {
  await page.goto("/studio?name=pack");
  for (const [language, typed, offered] of [
    ["python", "self.gun_hea", "gun_heat"],
    ["typescript", "this.turnRadarL", "turnRadarLeft(degrees)"],
    ["c", "get_gun_hea", "get_gun_heat()"],
    ["cpp", "Rules::getBulletS", "getBulletSpeed(power)"],
    ["go", "gunheat.BulletS", "BulletSpeed(power)"],
    ["rust", "e.bearing_r", "bearing_radians"],
  ] as const) {
    await page.getByLabel("Language").selectOption(language);
    await editor(page).press("ControlOrMeta+End");
    await page.keyboard.type(typed);
    await expect(suggestions(page).getByRole("option", { name: offered, exact: true })).toBeVisible();
  }

  await drop(page, { "cut.zip": zipSync({ "bot.js": strToU8("a") }).slice(0, 30) });
  await expect(page.getByText("is not a zip, or is cut short")).toBeVisible();
  const main = `\ufeffimport { Robot } from "gunheat";\r\nimport { greet } from "./lib/greet.js";\r
    export default class extends Robot { run() { console.log(greet()); } }`;
  const files = { "Pack/bot.js": main, "Pack/lib/greet.js": "export const greet = () => ;", "__MACOSX/._bot.js": "" };
  await drop(page, {
    "Pack.ZIP": zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))),
  });
  await expect(page.getByRole("navigation", { name: "Files" }).getByRole("button")).toHaveText([
    "bot.js",
    "lib/greet.js",
  ]);
  await expect(page.getByLabel("Language")).toHaveValue("javascript");

  await page.getByRole("button", { name: /^Set up/ }).click();
  await page.getByLabel("Teams").check();
  await button(page, "Mine").click();
  await button(page, "Add This bot").click();
  await page.getByLabel("Team of seat 3").selectOption("1");
  await page.getByLabel("Field width").fill("1000");
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Seed").fill("7");
  await button(page, "Done").click();

  await page.keyboard.press("Control+Enter");
  await expect(activeLine(page), "an error opens its file").toContainText("export const greet");
  await write(page, 'export const greet = () => "hello from lib";');
  const mine = expect.stringMatching(/\/pack@2$/);
  expect(await run(page, "Control+Enter")).toMatchObject({
    bots: [[mine, mine], ["sample/spinner"]],
    width: 1000,
    rounds: 1,
    seed: 7,
  });
  await expect(page.getByRole("log")).toContainText("hello from lib");

  await page.getByLabel("Language").selectOption("python");
  await expect(editor(page), "each language keeps its own draft").toContainText("self.gun_hea");
  await page.goto("/studio?bot=sample/walls");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("my-walls");
  await write(page, "// my own");
  await page.goto("/studio?bot=sample/walls");
  await expect(editor(page), "a link never overwrites a draft").toHaveText("// my own");
  await button(page, "Open that instead").click();
  await expect(editor(page)).toContainText("gunheat");
});

test("a key pressed before the page's first paint is not lost", async ({ page }) => {
  await page.addInitScript(() => {
    const press = () => dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true }));
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".workbench")) return;
      observer.disconnect();
      setTimeout(press);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto("/studio");
  await expect(clock(page)).toContainText("Round");
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { repository } from "./support/build.ts";
import { button, editor, fight, scores, test } from "./support/fixtures.ts";
import { write } from "./support/studio.ts";

const frontPageBot = readFileSync(join(repository, "web/src/pages/whole-bot.js.txt"), "utf8");

test.beforeEach(async ({ page }) => {
  await page.goto("/upload");
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Pace").selectOption("0");
});

const choose = (page: Page, name: string, buffer: Buffer) =>
  page.locator("[type=file]").setInputFiles({ name, buffer, mimeType: "" });
const diagnostics = (page: Page) => page.getByRole("region", { name: /The build failed/ });

async function expectCleanFight(page: Page, language: string) {
  await expect(scores(page).getByRole("row", { name: /my-bot/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /my-bot.*yours/ })).toContainText(language);
  await expect(page.getByRole("heading", { name: "Faults" })).toHaveCount(0);
}

for (const language of ["JavaScript", "TypeScript", "C++"]) {
  test(`the ${language} starter fights as it is`, async ({ page }) => {
    await page.getByLabel("Language").selectOption({ label: language });
    await editor(page).press("Control+Enter");
    await expectCleanFight(page, language);
  });
}

test("the front page's bot fights when it is dropped on the page, and gets a rematch", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((code) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([code], "Dropped.JS"));
    return transfer;
  }, frontPageBot);
  await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Dropped.JS")).toBeVisible();
  await fight(page);
  await expectCleanFight(page, "JavaScript");
  const first = page.url();
  await button(page, "Rematch").click();
  await expect(page).not.toHaveURL(first);
  await expectCleanFight(page, "JavaScript");
});

test("a build error shows its place and its line, and leads the caret there", async ({ page }) => {
  const code = frontPageBot.replace("this.fire(2)", 'this.fire(*"<b>")');
  await write(page, code);
  await fight(page);
  await expect(diagnostics(page).locator("pre")).toContainText('onScannedRobot() { this.fire(*"<b>"); }');
  await diagnostics(page).getByRole("button", { name: "bot.js:10:32" }).click();
  await expect(editor(page)).toBeFocused();
  await expect(diagnostics(page).locator("mark")).toHaveText("*");
  await page.keyboard.type("here");
  await expect(editor(page)).toContainText('this.fire(here*"<b>")');
});

test("an error inside a zip is quoted from its file, however that was saved", async ({ page }) => {
  const files = {
    "my bot/bot.js": Buffer.from(`import "./bücher/aim.js";\n${frontPageBot}`),
    "my bot/bücher/aim.js": Buffer.from("\ufeff// Zoë\r\nconst größe = ;\r\n", "utf16le"),
  };
  await choose(page, "bot.zip", zip(files));
  await fight(page);
  await expect(diagnostics(page)).toContainText("bücher/aim.js:2:15");
  await expect(diagnostics(page).locator("pre")).toContainText("const größe = ;");
  await expect(diagnostics(page).locator("mark")).toHaveText(";");
});

test("a fault shows its owner the file and line, and leads to its tick", async ({ page }) => {
  await write(page, frontPageBot.replace("this.turnGunRight(360)", "this.dance()"));
  await fight(page);
  await expect(page.locator(".faults")).toContainText("bot.js:7");
  await page.locator(".faults button").first().click();
  await expect(page.getByRole("log")).toContainText(/bot\.js:7.*not a function/);
});

test("bad input names its cause, and loses nothing", async ({ page }) => {
  const alert = (text: string | RegExp) => expect(page.getByRole("alert").filter({ hasText: text })).toBeVisible();
  await choose(page, "huge.js", Buffer.alloc((10 << 20) + 1));
  await alert("huge.js is over the limit of 10 MiB");

  await choose(page, "empty.js", Buffer.alloc(0));
  await fight(page);
  await expect(page.getByRole("alert").filter({ hasText: /is empty/ })).toBeVisible();
  await page.getByRole("button", { name: /^Remove it/ }).click();

  await page.getByLabel("Name").fill("a/b");
  await fight(page);
  await alert(/A name may have letters/);

  await page.getByLabel("Name").fill("fine");
  await page.getByLabel("Rounds").fill("99999");
  await fight(page);
  await alert(/Rounds must be from 1 to/);

  await page.getByRole("checkbox", { name: "spinner", exact: true }).uncheck();
  await fight(page);
  await alert("Choose at least one opponent.");
  await expect(editor(page)).toContainText("extends Robot");
});

test("each language's draft and the settings survive a reload", async ({ page }) => {
  await write(page, "// mine");
  await page.getByLabel("Language").selectOption("cpp");
  await write(page, "from gunheat import Robot");
  await button(page, "Make it my Python draft").click();
  await page.getByRole("checkbox", { name: "duck", exact: true }).check();

  await page.goto("/upload?name=from+a+link");
  await expect(page.getByLabel("Name")).toHaveValue("from a link");
  await expect(page.getByLabel("Language")).toHaveValue("python");
  await expect(editor(page)).toHaveText("from gunheat import Robot");
  await expect(page.getByRole("checkbox", { name: "duck", exact: true })).toBeChecked();
  await page.getByLabel("Language").selectOption("cpp");
  await expect(editor(page), "the code has left the draft that it was pasted in").toContainText("gunheat.hpp");
  await page.getByLabel("Language").selectOption("javascript");
  await expect(editor(page)).toHaveText("// mine");

  await button(page, "Reset to the starter").click();
  await expect(editor(page)).toContainText("extends Robot");
  await button(page, "Undo").click();
  await expect(editor(page)).toHaveText("// mine");
});

test("a language that is not ready is listed with the command that installs it", async ({ page }) => {
  // Which toolchains are missing differs from one machine to the next, so the answer is fixed.
  const rust = { language: "rust", title: "Rust", ready: false, problem: "rustc was not found", install: "get rustc" };
  await page.route("**/api/v1/languages", (route) => route.fulfill({ json: { languages: [rust] } }));
  await page.reload();
  await page.getByLabel("Language").selectOption({ label: "Rust (not ready)" });
  await expect(page.getByText("get rustc")).toBeVisible();
});

function zip(files: Record<string, Buffer>): Buffer {
  const words = (...values: number[]) => Buffer.from(new Uint16Array(values).buffer);
  const longs = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  let entries = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [path, content] of Object.entries(files)) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(content)];
    const facts = [words(20, 0, 8, 0, 0), longs(crc32(content), packed.length, content.length), words(name.length, 0)];
    directory = Buffer.concat([
      directory,
      longs(0x02014b50),
      words(20),
      ...facts,
      words(0, 0, 0),
      longs(0, entries.length),
      name,
    ]);
    entries = Buffer.concat([entries, longs(0x04034b50), ...facts, name, packed]);
  }
  const count = Object.keys(files).length;
  return Buffer.concat([
    entries,
    directory,
    longs(0x06054b50),
    words(0, 0, count, count),
    longs(directory.length, entries.length),
    words(0),
  ]);
}

// Whose draft it is, on a computer that several people share and for a person who has several computers.

import { expect, type Page } from "@playwright/test";
import { audit } from "./support/audit.ts";
import { botSaying, fileSaying, newAuthor, runSaying, signIn, versionsOf } from "./support/authors.ts";
import { button, editor, test } from "./support/fixtures.ts";
import { enter, link } from "./support/site.ts";
import { write } from "./support/studio.ts";

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const question = (page: Page) => page.getByRole("dialog", { name: "This draft is behind" });
const run = (page: Page) => page.getByRole("button", { name: /^Run/ }).click();

test("the next person at a computer gets their own code, in the studio, the form and the lessons", async ({
  page,
  server,
}) => {
  const [first, second] = [await newAuthor(server), await newAuthor(server)];
  await second.api.uploadBot("my-bot", fileSaying("second"));
  await signIn(page, first);
  for (const path of ["/studio", "/upload", "/learn/fire"]) {
    await page.goto(path);
    await write(page, botSaying("first"));
  }

  await signIn(page, second);
  await page.goto("/learn/fire");
  await expect(editor(page)).toContainText("onScannedRobot");
  for (const path of ["/upload", "/studio"]) {
    await page.goto(path);
    await expect(editor(page)).toContainText("second");
  }
  await run(page);
  await expect(page.getByRole("log")).toContainText("second");
  expect(await versionsOf(second, "my-bot")).toEqual({ newest: 1, active: 1 });

  await signIn(page, first);
  await page.reload();
  await expect(editor(page), "a session that merely ended loses nothing").toContainText("first");
});

test("a tab left open cannot run its draft as the next person", async ({ page, server }) => {
  const [first, second] = [await newAuthor(server), await newAuthor(server)];
  await signIn(page, first);
  await page.goto("/studio");
  await runSaying(page, "first");
  await signIn(page, second);
  await page.keyboard.press("Control+Enter");
  await expect(title(page)).toHaveText("This draft is closed");
  await audit(page, "closed");
  expect(await second.api.myBots()).toEqual([]);
});

test("a draft that is behind a push asks before it runs", async ({ page, server }) => {
  const author = await newAuthor(server);
  await signIn(page, author);
  await page.goto("/studio");
  await runSaying(page, "at school");
  await write(page, botSaying("still at school"));
  await author.api.uploadBot("my-bot", fileSaying("at home"));

  await run(page);
  await expect(question(page)).toContainText("Your draft began from version 1. Version 2 has been saved since");
  await expect(question(page).locator(".cm-deletedChunk")).toContainText("at home");
  await audit(page, "behind");
  expect(await versionsOf(author, "my-bot")).toEqual({ newest: 2, active: 2 });

  await page.reload();
  await expect(button(page, "Compare them")).toBeVisible();
  await audit(page, "behind on opening");
  await button(page, "Open version 2").click();
  await expect(editor(page)).toContainText("at home");
  await button(page, "Undo").click();
  await button(page, "Keep my draft").click();
  await run(page);
  await expect(page.getByRole("log")).toContainText("still at school");
  expect(await versionsOf(author, "my-bot")).toEqual({ newest: 3, active: 2 });
});

test("a draft that is behind a rollback asks before it runs", async ({ page, server }) => {
  const author = await newAuthor(server);
  await signIn(page, author);
  await page.goto("/studio");
  for (const words of ["one", "two", "three"]) await runSaying(page, `take ${words}`);
  await author.api.changeBot("my-bot", { active: 1 });

  await page.goto(`/studio?against=${author.name}/my-bot`);
  await run(page);
  await expect(question(page)).toContainText("Version 1 has been chosen to fight since");
  await button(page, "Open version 1").click();
  await run(page);
  await expect(page.getByRole("log")).toContainText("take one");
  expect(await versionsOf(author, "my-bot")).toEqual({ newest: 3, active: 1 });
});

test("two tabs share a draft through a run and a rename", async ({ page, context, server }) => {
  const author = await newAuthor(server);
  await signIn(page, author);
  await page.goto("/studio");
  await runSaying(page, "left tab");
  const other = await context.newPage();
  await other.goto("/studio");
  await runSaying(other, "right tab");
  await expect(editor(page)).toContainText("right tab");

  await write(other, botSaying("not yet run"));
  await button(other, "Rename this bot").click();
  await other.getByLabel("Its new name").fill("hunter");
  await other.keyboard.press("Enter");
  await expect(title(page)).toContainText("hunter");
  await expect(page).toHaveURL(/name=hunter$/);
  await run(page);
  await expect(page.getByRole("log")).toContainText("not yet run");
  expect((await author.api.myBots()).map(({ name, version }) => [name, version.number])).toEqual([["hunter", 3]]);
});

test("a draft follows a rename elsewhere, and a deleted bot does not come back unasked", async ({ page, server }) => {
  const author = await newAuthor(server);
  await signIn(page, author);
  await page.goto("/studio?name=plain");
  await runSaying(page, "all saved");
  await page.goto("/studio?name=edited");
  await runSaying(page, "saved");
  await write(page, botSaying("unsaved"));
  await author.api.changeBot("edited", { name: "moved" });
  await page.goto("/studio");
  await expect(title(page)).toContainText("moved");
  await expect(editor(page)).toContainText("unsaved");

  await author.api.deleteBot("plain");
  await author.api.deleteBot("moved");
  await run(page);
  await expect(question(page)).toContainText("The bot moved has been deleted");
  await page.goto("/studio");
  await expect(editor(page)).toContainText("onScannedRobot");
  await title(page).getByRole("button").click();
  await expect(page.getByRole("dialog").getByRole("link")).toHaveText([/^my-bot/, /^moved/]);
  await audit(page, "bots");
  await button(page, "Discard the draft of moved").click();
  await button(page, "Discard for good the draft of moved").click();
  await expect(page.getByRole("dialog").getByRole("link")).toHaveText([/^my-bot/]);
  expect(await author.api.myBots()).toEqual([]);
});

test("a reload during the first build keeps the draft and its bot together", async ({ page }) => {
  await page.goto("/studio");
  await write(page, botSaying("interrupted"));
  const stored = new Promise<void>((resolve) => {
    void page.route("**/me/bots/my-bot?*", (route) => route.fetch().then(() => resolve()), { times: 1 });
  });
  await run(page);
  await stored;
  await page.reload();
  await run(page);
  await expect(page.getByRole("log")).toContainText("interrupted");
  await expect(page).toHaveURL(/name=my-bot$/);
});

test("what a visitor types becomes theirs on signing in, beside the bot that has its name", async ({
  page,
  server,
}) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("my-bot", fileSaying("from before"));
  await page.goto("/studio");
  await write(page, botSaying("typed as a visitor"));
  await link(page, "Sign in").click();
  await enter(page, author.name);
  await expect(editor(page)).toContainText("from before");
  await link(page, "Open it").click();
  await expect(title(page)).toContainText("my-bot-2");
  await expect(editor(page)).toContainText("typed as a visitor");
  await audit(page, "new name");
});

test("what a visitor leaves behind opens for nobody unasked", async ({ page, context, server }) => {
  await page.goto("/studio");
  await write(page, botSaying("left behind"));
  const later = await context.newPage();
  await page.close();
  await signIn(later, await newAuthor(server));
  await later.goto("/studio");
  await expect(editor(later)).toContainText("onScannedRobot");
  await button(later, "Is it yours?").click();
  await button(later, "my-bot is mine").click();
  await expect(editor(later)).toContainText("left behind");
  await expect(button(later, "Is it yours?")).toHaveCount(0);
});

test("the drafts of release 0.1.0 wait to be claimed, and replace no bot", async ({ page, server }) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("my-bot", fileSaying("on the server"));
  await signIn(page, author);
  const draft = (text: string) =>
    JSON.stringify({ format: 1, language: "javascript", projects: { javascript: [{ path: "bot.js", text }] } });
  await page.goto("/");
  await page.evaluate((items) => Object.assign(localStorage, items) && undefined, {
    "gunheat.studio.names": "my-bot",
    "gunheat.draft.studio.my-bot": draft("// old studio"),
    "gunheat.draft.studio.broken": "{",
    "gunheat.draft.lesson.fire": draft("// old lesson"),
    "gunheat.code.python": "# old form",
  });

  await page.goto("/learn/fire");
  await button(page, "Is it yours?").click();
  await button(page, "lesson-fire is mine").click();
  await expect(editor(page)).toHaveText("// old lesson");

  await page.goto("/studio");
  await expect(editor(page)).toContainText("on the server");
  await button(page, "Are any yours?").click();
  await audit(page, "unclaimed");
  await button(page, "my-bot is mine").click();
  await expect(title(page)).toContainText("my-bot-2");
  await expect(editor(page)).toHaveText("// old studio");
  await button(page, "Is it yours?").click();
  await button(page, "upload-py is mine").click();
  await expect(editor(page)).toHaveText("# old form");
});

test("a browser that refuses storage still runs a bot twice", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto("/studio");
  await runSaying(page, "once");
  await runSaying(page, "twice");
  await expect(page.getByText("This browser could not keep your draft")).toBeVisible();
});

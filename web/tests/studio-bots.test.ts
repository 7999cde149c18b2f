// What the studio and the upload form do to a user's bots: which one they write to, and which version fights.

import { expect, type Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { Ladders } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { botSaying, fileSaying, newAuthor, runSaying, signIn, versionsOf } from "./support/authors.ts";
import { button, editor, fight, state, test } from "./support/fixtures.ts";
import { enter } from "./support/site.ts";
import { drop, write } from "./support/studio.ts";

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const otherBot = zipSync({ "bot.js": strToU8(botSaying("another bot")) });

test.describe("with ladders", () => {
  test.beforeAll(async ({ server }) => {
    await server.stop();
    await server.start({ ladders: true });
  });
  test.afterAll(async ({ server }) => {
    await server.stop();
    await server.start();
  });

  test("a run is practice, and one press makes it the ladder's entry", async ({ page, server }) => {
    const author = await newAuthor(server);
    const { id } = await author.api.uploadBot("my-bot", fileSaying("proven"));
    const ladders = new Ladders(author.api);
    await ladders.enter("duel", "my-bot");
    const entered = async () => (await ladders.history(id)).entries.find(({ state }) => state !== "past")?.version;
    await signIn(page, author);
    await page.goto("/studio");
    await runSaying(page, "an experiment");
    expect(await versionsOf(author, "my-bot")).toEqual({ newest: 2, active: 1 });
    expect(await entered()).toBe(1);
    await expect(page.getByText("Your entry is behind. Version 1 fights on the duel ladder.")).toBeVisible();
    await audit(page, "entry behind");

    await button(page, "Make version 2 fight").click();
    await expect(page.getByText("Version 2 fights on the duel ladder.")).toBeVisible();
    await expect.poll(entered).toBe(2);

    await button(page, "Versions").click();
    await page.getByRole("button", { name: /^Version 1/ }).click();
    await button(page, "Roll back to version 1").click();
    await expect(page.getByRole("button", { name: /^Version 1/ })).toContainText("fights");
    await expect.poll(entered).toBe(1);
  });
});

test("a file on the upload form is a new bot, and fights the one that had the default name", async ({
  page,
  server,
}) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("old-timer", fileSaying("retired"));
  await author.api.changeBot("old-timer", { retired: true });
  await signIn(page, author);
  await page.goto("/studio");
  await runSaying(page, "the first bot");

  await page.goto("/upload");
  await page.locator("[type=file]").setInputFiles({ name: "other.zip", buffer: Buffer.from(otherBot), mimeType: "" });
  await page.getByRole("checkbox", { name: "my-bot", exact: true }).check();
  await page.getByRole("checkbox", { name: "spinner", exact: true }).uncheck();
  await expect(page.getByRole("checkbox", { name: "old-timer" })).toHaveCount(0);
  await fight(page);
  await expect(title(page)).toHaveText("my-bot-2 vs my-bot");
  expect((await versionsOf(author, "my-bot")).newest).toBe(1);
});

test("the upload form has the studio's draft, and asks before it replaces a bot", async ({ page, server }) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("my-bot", fileSaying("proven"));
  await signIn(page, author);
  await page.goto("/studio");
  await write(page, botSaying("pasted"));

  await page.goto("/upload");
  await expect(editor(page)).toContainText("pasted");
  await fight(page);
  await expect(page.getByRole("dialog")).toContainText("in place of version 1");
  await audit(page, "replace");
  await button(page, "Upload it as my-bot-2").click();
  await expect(title(page)).toHaveText("my-bot-2 vs spinner");

  await page.goto("/upload");
  await write(page, botSaying("improved"));
  await fight(page);
  await expect(title(page), "the form's own last upload needs no question").toHaveText("my-bot-2 vs spinner");
  expect(await versionsOf(author, "my-bot-2")).toEqual({ newest: 2, active: 2 });

  await page.goto("/studio?name=my-bot");
  await expect(editor(page)).toContainText("proven");
  await runSaying(page, "practised");
  await expect(page.getByText("tournaments still get version 1.")).toBeVisible();
  await page.goto("/upload");
  await fight(page);
  await button(page, "Replace my-bot").click();
  await expect(title(page)).toHaveText("my-bot vs spinner");
  expect(await versionsOf(author, "my-bot")).toEqual({ newest: 2, active: 2 });
});

test("neither a copy, a dropped bot nor the starter takes the name of a bot", async ({ page, server }) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("my-bot", new File([new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])], "bot.wasm"));
  await signIn(page, author);
  await page.goto("/");
  await page.getByRole("link", { name: "Write your bot" }).click();
  await expect(title(page)).toContainText("my-bot-2");

  await author.api.uploadBot("my-walls", fileSaying("no relation"));
  await page.goto("/studio?bot=sample/walls");
  await expect(title(page)).toContainText("my-walls-2");

  await page.goto("/studio?name=my-walls");
  await expect(editor(page)).toContainText("no relation");
  await drop(page, { "my-walls.zip": otherBot });
  await expect(page.getByRole("dialog", { name: "Is this another bot?" })).toBeVisible();
  await audit(page, "dropped");
  await button(page, "Open it as a new bot").click();
  await expect(title(page)).toContainText("my-walls-3");
  await expect(editor(page)).toContainText("another bot");
});

test("a name that the server would refuse is refused at once", async ({ page, server }) => {
  const author = await newAuthor(server);
  await author.api.uploadBot("Taken", fileSaying("taken"));
  await signIn(page, author);
  await page.goto("/studio?name=..");
  await expect(page.getByText("A name must start with a letter or a digit.")).toBeVisible();

  await page.goto("/studio?name=fresh");
  for (const [opener, field] of [
    [title(page).getByRole("button"), "A new bot's name"],
    [button(page, "Rename this bot"), "Its new name"],
  ] as const) {
    await opener.click();
    for (const [name, problem] of [
      [".", "must start with a letter"],
      ["taken", "You already have"],
      ["..", "must start with a letter"],
    ] as const) {
      await page.getByLabel(field).fill(name);
      await page.keyboard.press("Enter");
      await expect(page.getByRole("dialog").getByRole("alert")).toContainText(problem);
    }
    await audit(page, field);
    await page.keyboard.press("Escape");
  }
});

test("a guest's own opponent still fights after they sign up", async ({ page }) => {
  await page.goto("/studio?name=alpha");
  await runSaying(page, "alpha");
  await page.goto("/studio?name=beta");
  await page.getByRole("button", { name: /^Set up/ }).click();
  await button(page, "Mine").click();
  await button(page, "Fight alpha").click();
  await button(page, "Done").click();

  await page.goto("/signup?next=/studio");
  await enter(page, "once-a-guest");
  await expect(page.getByRole("button", { name: /^Set up/ })).toContainText("vs alpha");
  const started = page.waitForRequest("**/api/v1/battles");
  await runSaying(page, "beta");
  expect((await started).postDataJSON().bots).toEqual(["once-a-guest/beta@1", "once-a-guest/alpha"]);
});

test("the link of a live run goes on working after the next run", async ({ page, stranger }) => {
  await page.goto("/studio");
  await page.getByRole("button", { name: /^Set up/ }).click();
  await page.getByLabel("Pace").selectOption("10");
  await page.getByLabel("Rounds").fill("50");
  await button(page, "Done").click();
  const started = page.waitForResponse("**/api/v1/battles");
  await runSaying(page, "shared");
  const { id, watchToken } = await (await started).json();
  await stranger.goto(`/watch/${watchToken}`);
  await expect(state(stranger)).toHaveText("Live");

  await runSaying(page, "the next");
  await expect(page.getByText("1 earlier run is still playing")).toBeVisible();
  await audit(page, "earlier run");
  const stateOnServer = async () => (await (await page.request.get(`/api/v1/battles/${id}`)).json()).state;
  expect(await stateOnServer()).toBe("running");
  await expect(state(stranger)).toHaveText("Live");

  await button(page, "Stop it").click();
  await expect.poll(stateOnServer).toBe("cancelled");
  await expect(button(page, "Stop it")).toHaveCount(0);
});

import { expect, type Page } from "@playwright/test";
import { Client } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { button, played, test } from "./support/fixtures.ts";
import { enter, link, password, region } from "./support/site.ts";

const code = (note: string) =>
  new File([`import { Robot } from "gunheat";\n// ${note}\nexport default class extends Robot {}\n`], "bot.js");

/** Makes an account, and signs a page in to it. */
async function signedIn(page: Page, url: string, name: string): Promise<Client> {
  const client = new Client(url);
  await client.account.register(name, password);
  await page.goto("/signin");
  await enter(page, name);
  await expect(page).toHaveURL("/bots");
  return client;
}

test("a bot's page shows the version that fights, tells practice apart, and compares", async ({ page, server }) => {
  const owner = await signedIn(page, server.url, "chooser");
  await owner.uploadBot("tank", code("first"));
  await owner.uploadBot("tank", code("second"));
  await owner.uploadBot("tank", code("third"), { practice: true });
  const version = (number: number) =>
    region(page, "Versions")
      .getByRole("listitem")
      .nth(3 - number);

  await page.goto("/bots/chooser/tank");
  await expect(region(page, "Source of version 2")).toContainText("second");
  await expect(version(3)).toContainText("Practice");
  await expect(version(2)).toContainText("Fights");
  await button(page, "Roll back to version 1").click();
  await expect(page.getByText("· version 1 fights")).toBeVisible();
  await expect(region(page, "Source of version 1")).toContainText("first");

  await button(page, "Version 3").click();
  await page.getByLabel("What to show").selectOption("Changes from version 1, which fights");
  await expect(page.locator(".cm-deletedChunk")).toContainText("first");
  await expect(page.locator(".cm-changedLine")).toContainText("third");
  await audit(page, "a bot with a diff");
  await link(page, "Compare").last().click();
  await expect(page.getByLabel("New", { exact: true })).toHaveValue("chooser/tank@3");
  await expect(page.getByLabel("Old", { exact: true })).toHaveValue("chooser/tank@1");

  await page.goBack();
  await button(page, "Make version 3 fight").click();
  await expect(version(3)).toContainText("Fights");
  await button(page, "Roll back to version 2").click();
  await expect(version(2)).toContainText("Fights");
  await expect(version(3)).not.toContainText("Practice");
});

test("a bot that has only practised says so, and offers strangers nothing", async ({ page, stranger, server }) => {
  const owner = await signedIn(page, server.url, "learner");
  await owner.uploadBot("tank", code("secret"), { practice: true });
  await owner.changeBot("tank", { openSource: true });
  await page.goto("/bots");
  await expect(region(page, "Your bots")).toContainText("Practice only");
  await link(page, "tank").click();
  await expect(page.getByText("No version fights yet")).toBeVisible();
  await expect(region(page, "Source of version 1")).toContainText("secret");

  await stranger.goto(page.url());
  await expect(stranger.getByText("No version fights yet")).toBeVisible();
  await expect(link(stranger, "Fight it")).toHaveCount(0);
  await expect(button(stranger, "Fork")).toHaveCount(0);
  await button(page, "Make version 1 fight").click();
  await expect(page.getByText("· version 1 fights")).toBeVisible();
  await stranger.reload();
  await expect(region(stranger, "Source of version 1")).toContainText("secret");
});

test("a bot is renamed on its page, and its old link follows", async ({ page, stranger, server }) => {
  const owner = await signedIn(page, server.url, "namer");
  await owner.uploadBot("tank", code("first"));
  await owner.uploadBot("other", code("other"));
  await expect(owner.uploadBot("..", code("dots"))).rejects.toThrow("must start with a letter or a digit");
  await page.goto("/bots/namer/tank");
  await button(page, "Rename").click();
  for (const [name, problem] of Object.entries({ "..": "must start with a letter", other: "already have a bot" })) {
    await page.getByLabel("Its new name").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(problem);
  }
  await page.getByLabel("Its new name").fill("tiger");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "tiger" })).toBeVisible();
  await stranger.goto("/bots/namer/tank");
  await expect(stranger).toHaveURL("/bots/namer/tiger");
});

test("a deleted bot leaves no draft, and its battle has no rematch", async ({ page, server }) => {
  const owner = await signedIn(page, server.url, "deleter");
  await owner.uploadBot("tank", code("confirming"));
  const { path } = await played(owner, { bots: ["deleter/tank", "sample/duck"], rounds: 1, inactivityTicks: 1 });
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await page.goto("/bots/deleter/tank");
  await link(page, "Edit in the studio").click();
  await expect.poll(stored).toContain("confirming");

  await page.goto("/bots/deleter/tank");
  await button(page, "Delete").click();
  await button(page, "Delete it for good").click();
  await expect(page).toHaveURL("/bots");
  expect(await stored()).not.toContain("confirming");
  await page.goto(path);
  await expect(page.getByText("No rematch: this bot was deleted.")).toBeVisible();
  await expect(button(page, "Rematch")).toHaveCount(0);
});

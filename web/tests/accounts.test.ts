import { expect, type Page } from "@playwright/test";
import { Client } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { botSaying, fileSaying, runSaying } from "./support/authors.ts";
import { button, editor, test } from "./support/fixtures.ts";
import { Server } from "./support/server.ts";
import { enter, link, password } from "./support/site.ts";
import { write } from "./support/studio.ts";

const stored = (page: Page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

async function register(url: string, name: string): Promise<Client> {
  const client = new Client(url);
  await client.account.register(name, password);
  return client;
}

async function draft(page: Page, note: string): Promise<void> {
  await page.goto("/studio");
  await expect(editor(page)).toContainText("Robot");
  await write(page, botSaying(note));
  await expect.poll(() => stored(page)).toContain(note);
}

/** Leaves the page a guest who has run one version of my-bot, and has typed more since. */
async function workAsGuest(page: Page): Promise<void> {
  await page.goto("/studio");
  await expect(editor(page)).toContainText("Robot");
  await runSaying(page, "the guest ran this");
  await write(page, botSaying("the guest typed this"));
  await expect.poll(() => stored(page)).toContain("the guest typed this");
}

for (const way of ["signing out", "deleting the account"]) {
  test(`${way} asks about unsaved work, and takes it out of every tab`, async ({ page, context, server }) => {
    await register(server.url, way);
    await page.goto("/signin");
    await enter(page, way);
    await expect(page).toHaveURL("/bots");
    await button(page, "Switch between light and dark").click();
    const otherTab = await context.newPage();
    await draft(otherTab, "a secret");
    await page.goto("/studio");
    await expect(editor(page)).toContainText("a secret");

    await link(page, /^Account/).click();
    const opener = button(page, way === "signing out" ? "Sign out" : "Delete my account");
    await opener.click();
    await expect(page.getByRole("dialog")).toContainText("Only this browser has the latest changes to my-bot");
    await audit(page, "leaving");
    await page.keyboard.press("Escape");
    expect(await stored(page)).toContain("a secret");
    await opener.click();
    if (way === "signing out") {
      await button(page, "Remove it and sign out").click();
    } else {
      await page.getByLabel("Your password").fill(password);
      await page.keyboard.press("Enter");
    }

    for (const tab of [page, otherTab]) await expect(link(tab, "Sign in")).toBeVisible();
    await expect(otherTab).toHaveURL("/");
    expect(Object.keys(JSON.parse(await stored(page))).sort()).toEqual(["gunheat.theme", "gunheat.turn"]);
    await page.goBack();
    await expect(editor(page)).toContainText("onScannedRobot");
  });
}

test("signing out asks about the drafts of release 0.1.0, and spares another user's", async ({ page, server }) => {
  for (const name of ["earlier", "later"]) await register(server.url, name);
  await page.goto("/signin");
  await enter(page, "earlier");
  await expect(page).toHaveURL("/bots");
  await draft(page, "waits for its owner");
  await page.goto("/signin?next=/account");
  await enter(page, "later");
  await expect(page).toHaveURL("/account");
  const projects = { javascript: [{ path: "bot.js", text: botSaying("from before the upgrade") }] };
  const old = JSON.stringify({ language: "javascript", projects });
  await page.evaluate((text) => localStorage.setItem("gunheat.draft.studio.veteran", text), old);

  await button(page, "Sign out").click();
  await expect(page.getByRole("dialog")).toContainText("the latest changes to veteran, and");
  await button(page, "Remove it and sign out").click();
  await expect(link(page, "Sign in")).toBeVisible();
  expect(await stored(page)).not.toContain("from before the upgrade");
  expect(await stored(page)).toContain("waits for its owner");
});

test("a guest who signs in brings bots and drafts along, and replaces nothing", async ({ page, server }) => {
  const ada = await register(server.url, "bringer");
  await ada.uploadBot("my-bot", fileSaying("the account's"));
  await workAsGuest(page);

  await page.goto("/signin");
  await expect(page.getByLabel(/^Bring along/)).toBeChecked();
  await expect(page.getByText("1 bot, 1 unsaved draft, 1 battle")).toBeVisible();
  await audit(page, "guest-sign-in");
  await enter(page, "bringer", "a wrong one");
  await expect(page.getByRole("alert")).toContainText("password is wrong");
  await enter(page, "bringer");
  await expect(page.getByText("The guest's my-bot is now my-bot-2.")).toBeVisible();
  await audit(page, "guest-brought");
  await button(page, "Continue").click();
  await expect(link(page, "Account: bringer")).toBeVisible();

  await page.goto("/studio?name=my-bot-2");
  await expect(editor(page)).toContainText("the guest typed this");
  await page.goto("/studio?name=my-bot");
  await expect(editor(page)).toContainText("the account's");
});

test("a guest who declines is told what follows", async ({ page, server }) => {
  const ada = await register(server.url, "decliner");
  await workAsGuest(page);
  await page.goto("/signin");
  await page.getByLabel(/^Bring along/).uncheck();
  await expect(page.getByText("whom nobody can be again")).toBeVisible();
  await audit(page, "guest-declines");
  await enter(page, "decliner");
  await expect(link(page, "Account: decliner")).toBeVisible();
  expect(await ada.myBots()).toEqual([]);
  expect(await stored(page)).not.toContain("the guest");
});

test("someone who signs up can leave the last guest's things behind", async ({ page, server }) => {
  await register(server.url, "name in use");
  await workAsGuest(page);
  await page.goto("/signup");
  await expect(page.getByText("1 bot, 1 unsaved draft, 1 battle")).toBeVisible();
  await page.getByLabel(/^Bring along/).uncheck();
  await audit(page, "guest-sign-up");
  await enter(page, "name in use");
  await expect(page.getByRole("alert")).toBeVisible();
  expect(await (await page.request.get("/api/v1/me/belongings")).json()).toMatchObject({ bots: 1 });

  await enter(page, "next in the seat");
  await expect(link(page, "Account: next in the seat")).toBeVisible();
  expect(await (await page.request.get("/api/v1/me/belongings")).json()).toMatchObject({ bots: 0, battles: 0 });
  expect(await stored(page)).not.toContain("the guest");
});

test("signing up closes the last user's work in other tabs", async ({ page, context, server }) => {
  await register(server.url, "forgetful");
  const leftOpen = await context.newPage();
  await leftOpen.goto("/signin");
  await enter(leftOpen, "forgetful");
  await expect(leftOpen).toHaveURL("/bots");
  await draft(leftOpen, "left on the screen");

  await page.goto("/signup");
  await enter(page, "newcomer");
  await expect(link(leftOpen, "Account: newcomer")).toBeVisible();
  await expect(editor(leftOpen)).toContainText("onScannedRobot");
  expect(await stored(page)).toContain("left on the screen");
});

test("one-time links bring a guest along, and a lasting refusal is not tried again", async ({ browser }) => {
  // Other tests need the shared server's printed link, and its guest access.
  const server = await Server.onFreePort();
  await server.start();
  const context = await browser.newContext({ baseURL: server.url });
  try {
    const page = await context.newPage();
    async function organiseAsGuest(): Promise<string> {
      await context.clearCookies();
      await page.request.post("/api/v1/guests");
      const data = { name: "Cup", format: "knockout", deadline: "2126-01-01T00:00:00Z" };
      return (await (await page.request.post("/api/v1/tournaments", { data })).json()).code;
    }

    const code = await organiseAsGuest();
    await page.goto(server.output.match(/\/setup#\w+/)?.[0] ?? "");
    await expect(page.getByText("1 tournament.")).toBeVisible();
    await enter(page, "root");
    await expect(page).toHaveURL("/admin");
    const root = new Client(server.url);
    await root.account.signIn("root", password);
    expect(await root.account.belongings()).toMatchObject({ tournaments: 1 });

    await register(server.url, "bob");
    await organiseAsGuest();
    await page.goto(await root.admin.resetLink("bob"));
    await page.getByLabel("New password").fill(password);
    await page.keyboard.press("Enter");
    await expect(link(page, "Account: bob")).toBeVisible();
    expect(await (await page.request.get("/api/v1/me/belongings")).json()).toMatchObject({ tournaments: 1 });

    await root.admin.changeUser("bob", { banned: true });
    for (const path of ["/account", "/mailbox", `/join/${code}`]) {
      await page.goto(path);
      await expect(page.getByRole("main")).toContainText("This account is banned.");
      await expect(page.getByRole("main")).not.toContainText("Trying again");
    }
    await audit(page, "banned");

    await root.admin.changePolicy({ guests: false });
    await context.clearCookies();
    await page.goto(`/join/${code}`);
    await expect(page.getByRole("main").getByRole("link", { name: /^Sign in/ })).toBeVisible();
    await expect(page.getByRole("main")).not.toContainText("Trying again");
  } finally {
    await context.close();
    await server.remove();
  }
});

import { expect } from "@playwright/test";
import { Client } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { button, clock, editor, played, scores, test } from "./support/fixtures.ts";
import { enter, goal, link, password, region } from "./support/site.ts";
import { write } from "./support/studio.ts";

test("a guest passes a lesson, signs up, keeps it all, and at last leaves", async ({ page, server }) => {
  await page.goto("/learn/fire");
  await expect(editor(page)).toContainText("onScannedRobot");
  await page.keyboard.press("Control+Enter");
  await expect(goal(page)).toContainText("Not yet You did 0 bullet damage.");
  const marks = async () => (await (await page.request.get("/api/v1/me")).json()).mailbox;
  await expect.poll(marks, "the build and the result were seen here").toEqual({ read: 2, newest: 2 });
  await expect(link(page, "Mailbox")).toBeVisible();

  await button(page, "Show a solution").click();
  const solution = await region(page, "The solution's bot.js").innerText();
  await page.keyboard.press("Escape");
  await write(page, `// mine\n${solution}`);
  await page.keyboard.press("Control+Enter");
  await expect(goal(page)).toContainText("Passed");
  await link(page, "Next: Bearings").click();

  await page.getByLabel("Language").selectOption("python");
  await page.goto("/learn/radar");
  await expect(region(page, "Lesson")).toContainText("Utils.normal_relative_angle_degrees");
  await expect(editor(page)).toContainText("self.");

  await page.goto("/signup?next=/learn");
  await enter(page, "<b>x</b>");
  await expect(page.getByRole("alert")).toContainText('must start with a letter or a digit, not "<"');
  await enter(page, "Zoë 戦車");
  await expect(page.getByText("1 of 9 passed")).toBeVisible();
  await link(page, /Open fire/).click();
  await expect(editor(page)).toContainText("// mine");

  await link(page, "Account: Zoë 戦車").click();
  await button(page, "New token").click();
  await page.getByLabel("What is it for?").fill("laptop");
  await page.keyboard.press("Enter");
  const script = new Client(server.url, { token: await page.getByLabel("Your new token").inputValue() });
  expect((await script.me())?.name).toBe("Zoë 戦車");
  await button(page, "Revoke laptop").click();
  await expect(region(page, "API tokens")).toContainText("You have none");
  expect(await script.me()).toBeUndefined();

  await page.getByLabel("Current password").fill(password);
  await page.getByLabel("New password").fill("battery staple");
  await page.keyboard.press("Enter");
  await expect(page.getByText("It is changed.")).toBeVisible();
  await button(page, "Sign out").click();
  await expect(link(page, "Sign in")).toBeVisible();
  // The same server by another name is another origin.
  await page.goto(`/signin?next=//localhost:${new URL(server.url).port}/learn`);
  await enter(page, "Zoë 戦車", "battery staple");
  await expect(page).toHaveURL(`${server.url}/`);

  await link(page, /^Account/).click();
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export it all").click()]);
  expect(await download.failure()).toBeNull();
  await button(page, "Delete my account").click();
  await page.getByLabel("Your password").fill("battery staple");
  await page.keyboard.press("Enter");
  await expect(link(page, "Sign in")).toBeVisible();
  await expect(script.account.signIn("Zoë 戦車", "battery staple")).rejects.toMatchObject({ status: 401 });
});

const parrot = (note: string) => `import { Robot } from "gunheat"; // ${note}
export default class extends Robot {
  run() { for (;;) this.turnGunRight(360); }
  onOwnerMessage(e) { this.sendToOwner("heard " + e.message); }
}`;

test("an owner tends a bot, talks to it, and decides who sees what", async ({ page, stranger, server }) => {
  const ada = new Client(server.url);
  await ada.account.register("Ada L", password);
  for (const note of ["first", "second"]) await ada.uploadBot("Zoë 戦車", new File([parrot(note)], "bot.js"));
  const bots = ["Ada L/Zoë 戦車", "sample/duck"];

  await page.goto("/mailbox");
  await page.getByRole("main").getByRole("link", { name: "Sign in" }).click();
  await enter(page, "Ada L");
  await expect(page.getByText("New", { exact: true })).toHaveCount(2);
  await expect(link(page, "Mailbox")).toBeVisible();
  await link(page, "Zoë 戦車, version 2, is built").click();
  await expect(region(page, "bot.js")).toContainText("second");
  await stranger.goto(page.url());
  await expect(stranger.getByText("Its owner keeps the source private.")).toBeVisible();

  await button(page, "Roll back to version 1").click();
  await expect(button(page, "Roll forward to version 2")).toBeVisible();
  await page.getByLabel("About it").fill("<b>x</b>");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Saved.")).toBeVisible();
  await page.getByLabel("Open its source").check();
  await page.getByLabel("List it").check();
  await expect.poll(() => ada.myBot("Zoë 戦車")).toMatchObject({ listed: true, openSource: true });

  await link(stranger, "Bots").click();
  await expect(region(stranger, "Public bots")).toContainText("<b>x</b>");
  await link(stranger, "Zoë 戦車").click();
  await button(stranger, "Fork").click();
  await button(stranger, "Make my copy").click();
  await expect(stranger.getByRole("heading", { name: "my-Zoë 戦車" })).toBeVisible();
  await expect(region(stranger, "bot.js")).toContainText("first");

  const live = await ada.startBattle({ bots, rounds: 50 });
  await page.goto(live.watchUrl);
  await expect(clock(page)).toContainText("Round");
  await page.getByLabel("Message your bot").fill("<b>x</b>");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Delivered: <b>x</b>")).toBeVisible();
  await link(page, "Mailbox, 1 unread").click();
  await expect(page.getByText("heard <b>x</b>")).toBeVisible();
  await link(page, "Zoë 戦車 wrote to you").click();
  await button(page, "Cancel the battle").click();
  await expect(region(page, "Result")).toContainText(/cancelled/);

  const { path } = await played(ada, { bots, rounds: 1, inactivityTicks: 1 });
  await page.goto(path);
  await button(page, "Share").click();
  await button(page, "Replace the link").click();
  await expect(page).not.toHaveURL(path);
  await stranger.goto(path);
  await expect(stranger.getByRole("heading", { name: "No battle has this link" })).toBeVisible();
  await button(page, "Share").click();
  await page.getByLabel(/^Public/).check();
  await expect.poll(async () => (await ada.publicBattles()).battles.length).toBe(1);
  await stranger.goto("/battles");
  await link(stranger, /Zoë 戦車.* vs /).click();
  await expect(scores(stranger)).toBeVisible();
  await page.getByLabel(/^Private/).check();
  await expect.poll(async () => (await ada.publicBattles()).battles.length).toBe(0);
  await stranger.reload();
  await expect(stranger.getByText("It has been deleted, or it is private.")).toBeVisible();
});

test("a list that is refused says why, and then loads by itself", async ({ page }) => {
  // The limits are too generous to reach here, so the refusal is supplied.
  const json = { detail: "too many requests: try again in 1s" };
  await page.route("**/api/v1/samples", (route) => route.fulfill({ status: 429, json }));
  await page.goto("/bots");
  await expect(page.getByRole("alert")).toContainText("Too many requests");
  await page.unrouteAll();
  await expect(link(page, "walls")).toBeVisible();
});

test("the printed link makes an admin, who runs the server", async ({ page, stranger, server }) => {
  const bob = new Client(server.url);
  await bob.account.register("bob", password);
  await page.goto(server.output.match(/\/setup#\w+/g)?.at(-1) ?? "");
  await enter(page, "root");

  await page.getByLabel("Search users").fill("bob");
  await page.keyboard.press("Enter");
  await expect(region(page, "Users").getByRole("listitem")).toHaveCount(1);
  await button(page, "Rename").click();
  await page.getByLabel("New name").fill("Bób");
  await page.keyboard.press("Enter");
  await expect(region(page, "Users").getByRole("listitem")).toContainText("Bób");
  await button(page, "Reset password").click();
  await stranger.goto(await page.getByLabel("Password reset link").inputValue());
  await stranger.getByLabel("New password").fill("battery staple");
  await stranger.keyboard.press("Enter");
  await expect(stranger.getByRole("heading", { name: "Bób" })).toBeVisible();
  await stranger.goto("/admin");
  await expect(stranger.getByRole("heading", { name: "This page is for admins" })).toBeVisible();

  await button(page, "Ban").click();
  await button(page, "Ban them").click();
  await expect(button(page, "Lift the ban")).toBeVisible();
  await page.setViewportSize({ width: 360, height: 740 });
  await audit(page, "admin");
  await stranger.goto("/signin");
  await enter(stranger, "Bób", "battery staple");
  await expect(stranger.getByRole("alert")).toContainText("This account is banned.");
  await audit(stranger, "sign-in");

  const visitor = new Client(server.url);
  await page.getByLabel("Open registration").uncheck();
  try {
    await expect.poll(() => visitor.policy()).toMatchObject({ registration: false });
    await stranger.goto("/signup");
    await expect(stranger.getByRole("heading", { name: "Registration is closed" })).toBeVisible();
  } finally {
    // Other tests share this server.
    await visitor.account.signIn("root", password);
    await visitor.admin.changePolicy({ registration: true });
  }
});

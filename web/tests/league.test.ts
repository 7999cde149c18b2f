import { expect } from "@playwright/test";
import { Tournaments } from "gunheat-client";
import { button, clock, test } from "./support/fixtures.ts";
import { gunner, idler, inspect, patiently, upload } from "./support/league.ts";

test.describe.configure({ timeout: 300_000 });

test("an author finds that the new version is better, and watches where it did worst", async ({ page }, info) => {
  await upload(page, "mine", idler);
  const id = await upload(page, "mine", gunner);
  await page.goto(`/compare?new=${id}&against=sample/duck`);
  await page.getByLabel("Rounds in a battle").fill("1");
  await inspect(page, info, "compare");
  await button(page, "Compare").click();
  await expect(page.getByRole("heading", { name: "New is better" })).toBeVisible(patiently);
  await expect(page.getByText(`old is ${id} v1`)).toBeVisible();
  await expect(page.getByRole("img", { name: /the difference is \+\d/ })).toBeVisible();
  await inspect(page, info, "comparison");
  await page
    .getByRole("link", { name: /^Watch new/ })
    .first()
    .click();
  await expect(clock(page)).toContainText("Round", patiently);
});

test("a teacher runs a knockout, and presents it without spoilers", async ({ page, stranger, api }, info) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("/tournaments");
  await page.getByLabel("Name").fill("Class cup");
  await page.getByLabel("Format").selectOption("knockout");
  await page.getByLabel("Rounds in a match").fill("1");
  await page.getByLabel("Hide the results").check();
  await button(page, "Create").click();
  const code = await page.locator(".league-code").innerText();

  await stranger.goto("/tournaments");
  await stranger.getByLabel("Join code").fill(code.toLowerCase());
  await button(stranger, "Find it").click();
  await button(stranger, "Go on as a guest").click();
  await expect(stranger.getByText("The organiser can download the source")).toBeVisible();
  await stranger.getByLabel("Your name on the roster").fill("Zoë 戦車");
  await button(stranger, "Join").click();
  await expect(stranger.getByText("No bot is entered yet.")).toBeVisible();
  await upload(stranger, "homework", gunner);
  await stranger.reload();
  await inspect(stranger, info, "botless");
  await button(stranger, "Enter this bot").click();
  await new Tournaments(api).join(code, { name: "no show" });
  for (const sample of ["duck", "walls"]) {
    await page.getByLabel("Add a bot").selectOption(`sample/${sample}`);
    await button(page, "Add").click();
    await expect(page.getByRole("rowheader", { name: sample })).toBeVisible();
  }
  await expect(page.getByRole("row", { name: /Zoë 戦車.*v1 is ready/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /no show.*Has no bot yet/ })).toBeVisible();
  await inspect(page, info, "roster");

  const question = page.waitForEvent("dialog");
  await button(page, "Start the tournament").click();
  expect((await question).message()).toMatch(/will forfeit.*: no show\.$/);
  await expect(page.getByText("Finished.")).toBeVisible(patiently);
  await expect(stranger.getByText("has not published the results")).toBeVisible();
  await page.getByRole("link", { name: "Open the projector" }).click();
  const final = page.locator(".match").last();
  await expect(final).toHaveText(/^\?\s*\?\s*$/);
  await expect(page.locator(".won")).toHaveCount(0);
  for (const shown of [1, 2]) {
    await page.getByRole("button", { name: /^S(kip to|how) the result$/ }).click();
    await expect(page.locator(".won")).toHaveCount(shown);
  }
  await page.reload();
  await expect(final).not.toContainText("?");
  await inspect(page, info, "projector");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("Rolling out the tanks…").or(page.getByText("Loading the battle…"))).toBeHidden(
    patiently,
  );
  await expect(page.getByRole("region", { name: "Scoreboard" })).toBeVisible();
  await inspect(page, info, "projector-match");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("heading", { name: / wins$/ })).toBeVisible();

  // A rerun must neither go unnoticed nor give its winner away.
  await page.request.post(page.url().replace(/(tournaments.*)\/projector.*/, "api/v1/$1/rounds/0/rerun"));
  await expect(page.getByRole("heading", { name: /^Semi-final/ })).toBeVisible();
  await expect(page.locator(".won")).toHaveCount(0);

  await page.getByRole("link", { name: "Leave" }).click();
  await expect(page.getByText("Finished.")).toBeVisible(patiently);
  await button(page, "Publish the results").click();
  await expect(page.getByRole("region", { name: "Bracket" })).toContainText("forfeit");
  await inspect(page, info, "bracket");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Table (CSV)" }).click();
  expect((await download).suggestedFilename()).toBe("Class cup standings.csv");
});

test("a bot enters the ladder, and its figures lead to a replay", async ({ page, server }, info) => {
  await server.stop();
  await server.start({ ladders: true });
  try {
    await upload(page, "lesson-drive", idler);
    const climber = await upload(page, "climber", gunner);
    const longName = "TheVeryPatientSittingDuckOfClass10b";
    await upload(page, longName, idler);
    await page.goto("/ladders");
    await expect(page.getByRole("combobox", { name: "Bot" }), "a lesson's bot comes last").toHaveValue(climber);
    for (const name of ["climber", longName]) {
      await page.getByRole("combobox", { name: "Bot" }).selectOption({ label: name });
      await button(page, "Enter the ladder").click();
      await expect(button(page, `Withdraw ${name}`)).toBeVisible();
    }
    const ladder = page.getByRole("region", { name: "Ladder", exact: true });
    const row = ladder.getByRole("row", { name: /climber/ });
    await expect(row).toContainText("±", patiently);
    await expect(ladder.getByRole("row", { name: longName })).toBeVisible(patiently);
    await inspect(page, info, "ladder");
    await page.setViewportSize({ width: 390, height: 844 });
    // How far down the row is depends on how many samples the server has built, so only the width is checked.
    const hiddenPixels = () =>
      row.getByText("±").evaluate((interval) => {
        const frame = interval.closest(".scrolls") as Element;
        const edge = Math.min(frame.getBoundingClientRect().right, innerWidth);
        return interval.getBoundingClientRect().right - edge;
      });
    await expect.poll(hiddenPixels, "a phone shows the APS without scrolling sideways").toBeLessThanOrEqual(0);
    await inspect(page, info, "phone-ladder");
    await row.getByRole("link", { name: /±/ }).click();
    await expect(clock(page)).toContainText("Round", patiently);
    await page.goBack();
    await row.getByRole("link", { name: "climber" }).click();
    await page
      .getByRole("link", { name: /^\d+ against/ })
      .first()
      .click();
    await expect(page.getByRole("heading", { name: /^Battles against/ })).toBeVisible();
    await inspect(page, info, "entry");
    await page.getByRole("link", { name: "Watch", exact: true }).first().click();
    await expect(clock(page)).toContainText("Round", patiently);
  } finally {
    await server.stop();
    await server.start();
  }
});

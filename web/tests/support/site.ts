import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { button, editor, scores } from "./fixtures.ts";

export const password = "correct horse";
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const goal = (page: Page) => page.getByRole("status", { name: "Goal" });

/** Fills in whichever form asks for a name and a password. */
export async function enter(page: Page, name: string, secret = password): Promise<void> {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(secret);
  await page.keyboard.press("Enter");
}

/** The stops of the lessons, the lists and the account on the tour of every page. */
export async function siteTour(page: Page, visit: (name: string) => Promise<void>): Promise<void> {
  async function stop(name: string) {
    await expect(page.getByText("Loading…")).toHaveCount(0);
    await visit(name);
  }

  await page.goto("/learn");
  await expect(page.getByText("0 of 9 passed")).toBeVisible();
  await stop("learn");
  await link(page, /Open fire/).click();
  await expect(editor(page)).toContainText("onScannedRobot");
  await stop("lesson");
  await page.keyboard.press("Control+Enter");
  await expect(goal(page)).toContainText("Not yet");
  await stop("lesson-verdict");

  await page.goto("/signup");
  await expect(page.getByText("You keep your bots")).toBeVisible();
  await stop("sign-up");
  await enter(page, `Zoë 戦車 ${randomUUID().slice(0, 30)}`);
  await expect(link(page, "lesson-fire")).toBeVisible();
  await stop("bots");
  await link(page, "lesson-fire").click();
  await expect(region(page, "bot.js")).toBeVisible();
  await stop("bot");

  await link(page, "Battles").click();
  const battle = link(page, /lesson-fire.* vs /);
  await expect(region(page, "Your battles")).toContainText("lesson-fire");
  await stop("battles");
  await battle.click();
  await expect(scores(page)).toBeVisible();
  await stop("battle");

  await link(page, /^Mailbox/).click();
  await expect(link(page, "lesson-fire, version 1, is built")).toBeVisible();
  await stop("mailbox");
  await link(page, /^Account/).click();
  await expect(button(page, "Change my password")).toBeVisible();
  await stop("account");
}

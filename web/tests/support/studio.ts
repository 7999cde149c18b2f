import { expect, type Page } from "@playwright/test";
import { button, clock, editor } from "./fixtures.ts";

/** Replaces the open file's text, as a paste would. */
export async function write(page: Page, code: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** Drops files on the page. */
export async function drop(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => ({ name, content: [...content] }));
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, content } of dropped) dataTransfer.items.add(new File([new Uint8Array(content)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, contents);
}

/** Pauses on a frame of the first round. */
export async function pauseAt(page: Page, tick: number): Promise<void> {
  await expect(clock(page)).toContainText("Round");
  await button(page, "Step back").click();
  await page.getByLabel("Timeline").fill(String(tick - 1));
  await expect(clock(page)).toHaveText(new RegExp(`Round 1 of \\d+ · tick ${tick}$`));
}

export const talkativeBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    for (;;) {
      console.log("at", this.x.toFixed(0), this.y.toFixed(0));
      this.setDebugProperty("mood", "keen");
      this.turnGunRight(360);
      this.ahead(150);
    }
  }
  onScannedRobot() { this.fire(2); }
  onHitWall() { this.dance(); }
}`;

/** The studio's stops on the tour of every page. */
export async function studioTour(page: Page, visit: (name: string) => Promise<void>): Promise<void> {
  await page.goto("/studio?name=my-bot");
  await expect(editor(page)).toContainText("onScannedRobot");
  await visit("studio-new");

  await page.getByRole("button", { name: /^Set up/ }).click();
  await page.getByLabel("Teams").check();
  await button(page, "Add walls").click();
  await page.getByLabel("Choose the start positions").check();
  await page.getByLabel("Seed").fill("1");
  await visit("studio-setup");
  await button(page, "Done").click();

  await write(page, talkativeBot.replace("(150)", "(150"));
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("The build failed")).toBeVisible();
  await write(page, talkativeBot);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("The battle had 1 fault")).toBeVisible();
  await pauseAt(page, 140);
  await visit("studio");

  await button(page, "Versions").click();
  await expect(page.getByRole("region", { name: "bot.js" })).toContainText("ahead(150)");
  await visit("studio-versions");

  await page.goto("/replay");
  await expect(page.getByRole("heading", { name: "Play a replay" })).toBeVisible();
  await visit("replay");
}

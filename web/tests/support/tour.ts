import { expect, type Page } from "@playwright/test";
import { button, clock, fight, scores } from "./fixtures.ts";
import { siteTour } from "./site.ts";
import { studioTour, write } from "./studio.ts";

const desktop = { width: 1360, height: 800 };
const phone = { width: 360, height: 740 };

export const looks = {
  "desktop-dark": { size: desktop, colorScheme: "dark" },
  "desktop-light": { size: desktop, colorScheme: "light" },
  "phone-dark": { size: phone, colorScheme: "dark" },
  "phone-light": { size: phone, colorScheme: "light" },
} as const;

const untidyBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    for (;;) {
      console.log("at", this.x.toFixed(0), this.y.toFixed(0));
      this.ahead(150);
      if (this.time > 60) this.dance();
      this.turnGunRight(360);
    }
  }
  onScannedRobot() { this.fire(2); }
}`;

/** Stops at every page, each as full as it gets. */
export async function tour(
  page: Page,
  look: (typeof looks)[keyof typeof looks],
  visit: (name: string) => Promise<void>,
) {
  await page.setViewportSize(look.size);
  await page.emulateMedia({ colorScheme: look.colorScheme, reducedMotion: "reduce" });

  await page.goto("/");
  await expect(button(page, "Play"), "it stands still for those who ask for less motion").toBeVisible();
  await visit("home");

  await page.goto("/upload");
  await write(page, untidyBot.replace("(150)", "(150"));
  await page.getByLabel("Name").fill("The-longest-name-that-a-bot-may-ever-get");
  await page.getByRole("checkbox", { name: "walls", exact: true }).check();
  await page.getByLabel("Pace").selectOption("0");
  await fight(page);
  await expect(page.getByText("The build failed")).toBeVisible();
  await visit("upload");

  await write(page, untidyBot);
  await fight(page);
  await expect(scores(page)).toBeVisible();
  await expect(clock(page)).toContainText("Round");
  await page.keyboard.press("l");
  await expect(button(page, "Watch again")).toBeVisible();
  await visit("watch");

  await studioTour(page, visit);
  await siteTour(page, visit);

  await page.goto("/status");
  await expect(page.getByRole("region", { name: "Workers" })).toBeVisible();
  await visit("status");

  expect((await page.goto("/no/such/page"))?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "Nothing on the radar" })).toBeVisible();
  await visit("not-found");
}

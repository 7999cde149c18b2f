import { expect } from "@playwright/test";
import { audit } from "./support/audit.ts";
import { test } from "./support/fixtures.ts";
import { looks } from "./support/tour.ts";

test("the header leads to the manual, and its links to a section of another page", async ({ page }) => {
  await page.setViewportSize(looks["desktop-light"].size);
  await page.goto("/status");
  await page.getByRole("link", { name: "Manual" }).click();
  const contents = page.getByRole("navigation", { name: "Manual" });
  await contents.getByRole("link", { name: "Fuel and limits" }).click();
  await expect(contents.getByRole("link", { name: "The budget" })).toBeVisible();
  await page.getByRole("article").getByRole("link", { name: "fault", exact: true }).click();
  await expect(page).toHaveTitle("Writing a bot · gunheat");
  await expect(page.getByRole("heading", { name: "Faults" })).toBeInViewport();
  await expect(page.locator("pre .code-keyword").first()).toHaveText("import");
  await audit(page, "manual");

  await page.setViewportSize(looks["phone-dark"].size);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/manual/architecture");
  await expect(page.getByRole("article").getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(contents).toBeHidden();
  await audit(page, "manual on a phone");

  expect((await page.goto("/manual/nothing"))?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "Nothing on the radar" })).toBeVisible();
});

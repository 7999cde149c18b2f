import { expect } from "@playwright/test";
import { audit } from "./support/audit.ts";
import { button, test } from "./support/fixtures.ts";
import { looks, tour } from "./support/tour.ts";

test("an unknown link explains itself, and opens no socket", async ({ page }) => {
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  expect((await page.goto("/watch/no-such-token"))?.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "No battle has this link" })).toBeVisible();
  expect(sockets).toEqual([]);
});

test("a failed battle says why", async ({ page, api }) => {
  // No bot can fail a battle, so the socket's last message is supplied.
  await page.routeWebSocket(/\/ws\/watch\//, (socket) =>
    socket.send(JSON.stringify({ type: "failed", reason: "it killed <three> workers" })),
  );
  await page.goto(`/watch/${await api.showcase()}`);
  await expect(page.getByText("This battle failed")).toBeVisible();
  await expect(page.getByText("It killed <three> workers.")).toBeVisible();
});

test("the chosen theme outlasts a reload", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "light" });
  await page.goto("/status");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

// These two cover both themes and both sizes.
for (const look of ["desktop-dark", "phone-light"] as const) {
  test(`every page passes axe and fits the screen: ${look}`, async ({ page }) => {
    await tour(page, looks[look], (name) => audit(page, name));
  });
}

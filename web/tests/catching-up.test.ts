import { expect, type WebSocketRoute } from "@playwright/test";
import { test } from "./support/fixtures.ts";
import { duel } from "./support/frames.ts";

test("a spectator sees how far a new worker has caught up", async ({ page }) => {
  // A real catch-up that lasts long enough would cost as much CPU, so the descriptions are supplied.
  const running = duel({ state: "running", frames: 0 });
  await page.route(/\/api\/v1\/watch\/[^/]+$/, (route) => route.fulfill({ json: running }));
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket(/\/ws\/watch\//, (opened) => {
    socket = opened;
  });
  await page.goto("/watch/supplied");
  await expect.poll(() => socket).toBeDefined();

  socket?.send(JSON.stringify({ type: "battle", battle: { ...running, catchingUp: true, caughtUp: 40 } }));
  await expect(page.getByText("Catching up: 40%")).toBeVisible();
  await expect(page.getByText("Catching up", { exact: true })).toBeVisible();
  socket?.send(JSON.stringify({ type: "battle", battle: running }));
  await expect(page.getByText("Catching up")).toHaveCount(0);
});

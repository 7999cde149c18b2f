import { expect } from "@playwright/test";
import { test } from "./support/fixtures.ts";
import { duel } from "./support/frames.ts";

test("a spectator sees how far a new worker has caught up", async ({ page, api }) => {
  // A real catch-up that lasts long enough would cost as much CPU, so the descriptions are supplied.
  const running = duel({ state: "running", frames: 0 });
  await page.route(/\/api\/v1\/watch\/[^/]+$/, (route) => route.fulfill({ json: running }));
  const opened = new Promise<(text: string) => void>((resolve) => {
    void page.routeWebSocket(/\/ws\/watch\//, (socket) => resolve((text) => socket.send(text)));
  });
  await page.goto(`/watch/${await api.showcase()}`);
  const send = await opened;

  send(JSON.stringify({ type: "battle", battle: { ...running, catchingUp: true, caughtUp: 40 } }));
  await expect(page.getByText("Catching up: 40%")).toBeVisible();
  await expect(page.getByText("Catching up", { exact: true })).toBeVisible();
  send(JSON.stringify({ type: "battle", battle: running }));
  await expect(page.getByText("Catching up")).toHaveCount(0);
});

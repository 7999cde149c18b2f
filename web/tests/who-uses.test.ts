import { expect } from "@playwright/test";
import { Client } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { button, test } from "./support/fixtures.ts";
import { inspect, patiently } from "./support/league.ts";
import { Server } from "./support/server.ts";

// The admin's page shows all that a server does, so this file has one of its own.
test.use({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Server.onFreePort();
      await server.start({ more: ["--frames-size", "8MiB", "--max-storage", "1GiB"] });
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
});

const password = "correct horse";

test("a battle outgrows its share of the bus, and an admin finds and cancels it", async ({
  page,
  stranger,
  server,
}, info) => {
  const secret = server.output.match(/\/setup#(\w+)/)?.[1];
  await page.request.post("/api/v1/setup", { data: { secret, name: "root", password } });
  await stranger.request.post("/api/v1/accounts", { data: { name: "ann", password } });
  await stranger.request.post("/api/v1/rooms", { data: {} });
  const ann = new Client(server.url);
  await ann.account.signIn("ann", password);
  const settings = { bots: Array(12).fill("sample/duck"), rounds: 1000, pace: 600 };
  const { watchToken } = await ann.request<{ watchToken: string }>("POST", "/battles", settings);

  await page.goto("/admin");
  await page.getByRole("link", { name: "Battles, CPU and disk" }).click();
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const battle = region("Running jobs").getByRole("row", { name: /ann Live battle 12 seats, 1,000 rounds/ });
  await expect(battle).toBeVisible();
  await expect(region("Storage")).toContainText("of 1 GiB");
  await expect(region("Users who store the most")).toContainText("ann");
  await expect(region("Open rooms")).toContainText("ann");

  // The first frames go once the battle has filled half of the stream.
  await expect.poll(async () => (await ann.describe(watchToken)).frames, patiently).toBeGreaterThan(4000);
  await stranger.goto(`/watch/${watchToken}`);
  await stranger.getByRole("slider").first().press("Home");
  await expect(stranger.getByText("Too large to keep live")).toBeVisible();
  await stranger.screenshot({ path: info.outputPath("trimmed.png") });
  await stranger.goto("/");

  await region("CPU").getByRole("row", { name: /ann/ }).getByRole("button", { name: "Show only theirs" }).click();
  await expect(region("Running jobs").getByRole("row")).toHaveCount(2);
  await inspect(page, info, "load");
  await page.setViewportSize({ width: 360, height: 700 });
  await audit(page, "load on a phone");
  await battle.getByRole("button", { name: "Cancel" }).click();
  await inspect(page, info, "cancel");
  await button(page, "Cancel the battle").click();
  await expect(region("Running")).toContainText("Nothing is running.");

  await stranger.goto("/mailbox");
  await expect(stranger.getByRole("main")).toContainText("An admin cancelled your battle");
  await stranger.goto("/account");
  await expect(stranger.getByRole("main")).toContainText(/History[\d.]+ KiB of 512 MiB/);
  await button(stranger, "Clear history").click();
  await inspect(stranger, info, "clear");
  await button(stranger, "Delete it for good").click();
  await expect(stranger.getByRole("main")).toContainText("History0 bytes");
  await stranger.goto(`/watch/${watchToken}`);
  await expect(stranger.getByRole("main")).toContainText("No battle has this link");
});

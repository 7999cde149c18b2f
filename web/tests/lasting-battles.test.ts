import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { Client, type StartedBattle } from "gunheat-client";
import { button, clock, played, scores, state, test } from "./support/fixtures.ts";
import { link, region } from "./support/site.ts";

const talker = `import { Robot } from "gunheat";
export default class extends Robot {
  run() { for (;;) { console.log("my secret plan"); this.ahead(50); } }
}`;

/** Signs the page in as a new guest, and returns a client for the same one. */
async function guestIn(page: Page, url: string): Promise<Client> {
  const client = new Client(url);
  await client.ensureSignedIn();
  await page.context().addCookies([{ name: "gunheat_token", value: client.token as string, url }]);
  return client;
}

async function downloadedFrames(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await link(page, name).click();
  const command = ["replay", await (await download).path(), "--frames"];
  return String(execFileSync(process.env.GUNHEAT_BINARY as string, command, { maxBuffer: 1 << 26 }));
}

test("a download has its owner's log only when they ask for it", async ({ page, stranger, server }) => {
  const owner = await guestIn(page, server.url);
  const { id } = await owner.uploadBot("talker", new File([talker], "bot.js"));
  const { path } = await played(owner, { bots: [id, "sample/walls"], rounds: 1 });
  await page.goto(path);
  expect(await downloadedFrames(page, "Download replay")).not.toContain("my secret plan");
  expect(await downloadedFrames(page, "Download with logs")).toContain("my secret plan");
  await stranger.goto(path);
  await expect(link(stranger, "Download replay")).toBeVisible();
  await expect(link(stranger, "Download with logs")).toHaveCount(0);
});

test("a deleted bot has one name, and its battle can still be watched", async ({ page, server, api }) => {
  const rival = await guestIn(page, server.url);
  const { id: bot } = await api.uploadBot("hushhush", new File([talker], "bot.js"));
  const batch = { battles: [{ bots: [bot, "sample/spinner"], rounds: 1 }] };
  const { battles } = await rival.request<{ battles: [StartedBattle] }>("POST", "/batches", batch);
  const [{ id }] = battles;
  await expect.poll(async () => (await rival.battle(id)).state).toBe("done");
  await api.deleteBot("hushhush");

  await page.goto(`/battles/${id}`);
  await expect(scores(page)).toContainText("deleted");
  await expect(region(page, "Bots")).toContainText("this bot was deleted");
  await expect(region(page, "Bots").getByRole("link")).toHaveText(["sample/spinner"]);
  await expect(page.locator("body")).not.toContainText("hushhush");

  await link(page, "Watch").click();
  await expect(clock(page)).toContainText("Round 1 of 1");
  await expect(region(page, "Scoreboard")).toContainText("this bot was deleted");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("deleted");
  await expect(page.locator("body")).not.toContainText("hushhush");
  await page.keyboard.press("l");
  await expect(button(page, "Watch again")).toBeVisible();
});

const revocations: Record<string, (owner: Client, id: string) => Promise<unknown>> = {
  "is made private": (owner, id) => owner.setVisibility(id, "private"),
  "gets a new link": (owner, id) => owner.replaceWatchToken(id),
};

for (const [what, revoke] of Object.entries(revocations)) {
  test(`a spectator is told that the link has ended when a live battle ${what}`, async ({ page, api }) => {
    const { id, watchToken } = await api.startBattle({ bots: ["sample/walls", "sample/spinner"], pace: 30 });
    await page.goto(`/watch/${watchToken}`);
    await expect(state(page)).toHaveText("Live");
    await revoke(api, id);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
    await expect(page.locator("body")).not.toContainText(/failed/i);
    await api.cancelBattle(id);
  });
}

test("an owner who signs out elsewhere is not told that their battle failed", async ({ page, server }) => {
  const owner = await guestIn(page, server.url);
  const { watchToken } = await owner.startBattle({ bots: ["sample/walls", "sample/spinner"], rounds: 1, pace: 30 });
  await page.goto(`/watch/${watchToken}`);
  await expect(state(page)).toHaveText("Live");
  await owner.request("DELETE", "/sessions/current");
  await expect(state(page)).toHaveText("Signed out", { timeout: 20_000 });
  await expect(page.getByText("You have been signed out")).toBeVisible();
});

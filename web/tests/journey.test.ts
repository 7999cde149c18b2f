import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import type { WatchMessage } from "gunheat-client";
import { button, clock, fight, picture, scores, seqOf, state, test } from "./support/fixtures.ts";
import { write } from "./support/studio.ts";

const chattyBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    for (;;) {
      console.log("<b>secret</b> plan");
      this.ahead(100);
      this.turnGunRight(360);
    }
  }
  onScannedRobot() { this.fire(3); }
}`;

test("a visitor's bot fights, a stranger watches it live, and the replay outlasts a restart", async ({
  page,
  stranger,
  server,
}) => {
  await page.goto("/");
  await expect(button(page, "Pause")).toBeVisible();
  const first = await picture(page);
  await expect.poll(() => picture(page), "the front page's tanks move").not.toBe(first);

  await page.getByRole("main").getByRole("link", { name: "upload a bot" }).click();
  await write(page, chattyBot);
  await page.getByLabel("Name").fill("Zoë 戦車");
  await page.getByRole("checkbox", { name: "walls", exact: true }).check();
  await page.getByLabel("Rounds").fill("2");
  await page.getByLabel("Pace").selectOption("120");
  await fight(page);

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Zoë 戦車 vs spinner vs walls");
  await expect(state(page)).toHaveText("Live");
  await expect(page.getByRole("log")).toContainText("<b>secret</b> plan");
  const link = await page.getByLabel("Link to this battle").inputValue();
  expect(link).toBe(page.url());

  await expect.poll(() => seqOf(page), { intervals: [50] }).toBeGreaterThan(260);
  let overheard = "";
  stranger.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      overheard += payload;
    }),
  );
  await stranger.goto(link);
  await expect(clock(stranger)).toContainText("Round");
  expect(await seqOf(stranger), "a late joiner does not begin at the start").toBeGreaterThan(200);

  for (const viewer of [page, stranger]) await expect(button(viewer, "Watch again")).toBeVisible();
  const result = await scores(page).innerText();
  expect(result).toContain("Zoë 戦車");
  expect(await scores(stranger).innerText()).toBe(result);
  expect(overheard).toContain('"tanks"');
  expect(overheard).not.toContain("secret");
  await expect(stranger.getByRole("log")).toHaveCount(0);
  const ending = await picture(stranger);

  await server.stop();
  await server.start();
  await stranger.goto(link);
  await expect(state(stranger)).toHaveText("Replay");
  await expect(clock(stranger)).toContainText("Round 1 of 2");
  await expect(scores(stranger)).toHaveText(result, { useInnerText: true });
  await stranger.keyboard.press("l");
  await expect(button(stranger, "Watch again")).toBeVisible();
  expect(await picture(stranger), "the replay ends on the live battle's picture").toBe(ending);

  const download = stranger.waitForEvent("download");
  await stranger.getByRole("link", { name: "Download replay" }).click();
  const report = execFileSync(process.env.GUNHEAT_BINARY as string, [
    "replay",
    await (await download).path(),
    "--json",
  ]);
  await expect(stranger.getByText("hash")).toContainText(JSON.parse(String(report)).hash);
});

test("a live page says that it is reconnecting, then resumes with no gap or repeat", async ({ page, api, server }) => {
  const { id, watchUrl } = await api.startBattle({ bots: ["sample/walls", "sample/spinner"], rounds: 20, pace: 60 });
  const seqs: number[] = [];
  page.on("websocket", (socket) => {
    if (socket.url().includes("to=")) return;
    socket.on("framereceived", ({ payload }) => {
      const message: WatchMessage = JSON.parse(String(payload));
      if (message.type === "frames") seqs.push(...message.frames.map(({ seq }) => seq));
    });
  });
  await page.goto(watchUrl);
  await expect(state(page)).toHaveText("Live");

  await server.stop();
  await expect(state(page)).toHaveText("Reconnecting");
  await page.context().setOffline(true);
  await expect(state(page)).toHaveText("Offline");
  const before = seqs.at(-1) ?? Number.NaN;
  await server.start();
  await page.context().setOffline(false);
  await expect.poll(() => seqOf(page), { intervals: [100] }).toBeGreaterThan(before + 30);
  await expect(state(page)).toHaveText("Live");
  expect(seqs).toEqual(seqs.map((_, index) => (seqs[0] ?? 0) + index));

  await page.keyboard.press("Space");
  await expect(state(page)).toHaveText("Behind live");
  await button(page, "Jump to live").click();
  await expect(state(page)).toHaveText("Live");

  await api.cancelBattle(id);
  await expect(page.getByText("This battle was cancelled")).toBeVisible();
});

test("with no worker, a battle shows its place in the queue and its owner can cancel it", async ({
  page,
  stranger,
  server,
}) => {
  await server.stop();
  await server.start({ workers: 0 });
  try {
    await page.request.post("/api/v1/guests");
    const start = async () =>
      (await page.request.post("/api/v1/battles", { data: { bots: ["sample/duck", "sample/walls"] } })).json();
    const [first, second] = [await start(), await start()];
    for (const viewer of [page, stranger]) {
      await viewer.goto(second.watchUrl);
      await expect(viewer.getByText("number 2 in the queue")).toBeVisible();
    }
    await expect(button(stranger, "Cancel the battle")).toHaveCount(0);
    await page.request.post(`/api/v1/battles/${first.id}/cancel`);
    await expect(page.getByText("next in the queue")).toBeVisible();
    await button(page, "Cancel the battle").click();
    for (const viewer of [page, stranger]) await expect(state(viewer)).toHaveText("Cancelled");

    await page.goto("/status");
    await expect(page.getByText("No worker is connected")).toBeVisible();
  } finally {
    await server.stop();
    await server.start();
  }
  await expect(page.getByRole("region", { name: "Workers" })).toContainText("JavaScript");
});

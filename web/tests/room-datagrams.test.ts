// Rooms over a real browser's data channel.

import { networkInterfaces } from "node:os";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures.ts";
import { UdpRelay } from "./support/relay.ts";
import { host, start } from "./support/room.ts";
import { Server } from "./support/server.ts";

const transport = (page: Page) => page.getByTestId("transport");
const settings = { countdown: 0, rounds: 100, width: 5000, height: 5000 };

const addresses = Object.values(networkInterfaces()).flat();
test.skip(
  addresses.every((address) => address?.internal),
  "a browser opens no data channel on a machine with no network",
);

/** Waits until the server has confirmed that a key turned the tank. */
async function turns(page: Page): Promise<void> {
  const heading = () => page.evaluate(() => room.drive.confirmed.tanks[room.drive.seats[0] ?? 0]?.heading);
  const before = await heading();
  await page.keyboard.down("a");
  await expect.poll(heading).not.toBe(before);
  await page.keyboard.up("a");
}

test("by default a battle leaves the socket for datagrams, which hide an enemy too", async ({
  page,
  stranger,
  server,
}) => {
  let ticksOverSocket = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      if (payload.includes('"sensed"')) ticksOverSocket++;
    }),
  );
  await stranger.goto(await host(page, server.url, { ...settings, fog: true }));
  await start(page, stranger);
  await expect(transport(page)).toHaveText("UDP");
  await turns(page);
  const quietFor20Ticks = async () => {
    const before = ticksOverSocket;
    const seq = await page.evaluate(() => room.drive.confirmed.seq);
    await page.waitForFunction((from) => room.drive.confirmed.seq > from + 20, seq);
    return ticksOverSocket === before;
  };
  await expect.poll(quietFor20Ticks).toBe(true);
  expect(await page.evaluate(() => room.drive.confirmed.tanks[1])).toMatchObject({ x: 0, y: 0 });
  await page.evaluate(() => room.ask({ type: "close" }).catch(() => {}));
});

test("play goes on while UDP is blocked or stops, and returns to it, also at a new address", async ({ browser }) => {
  const server = await Server.onFreePort();
  const relay = await new UdpRelay().start(Number(new URL(server.url).port));
  const page = await browser.newPage({ viewport: { width: 400, height: 700 } });
  try {
    await server.start({ more: ["--udp-announce", relay.address] });
    let sockets = 0;
    page.on("websocket", (socket) => socket.url().includes("/rooms/") && sockets++);
    relay.blocked = true;
    await host(page, server.url, settings);
    await page.getByRole("button", { name: "Add a bot" }).click();
    await expect(page.getByText("sample/walls").first()).toBeVisible();
    await page.getByRole("button", { name: "Start" }).click();
    await expect(transport(page)).toHaveText("TCP");
    await turns(page);
    const { skipped } = await page.evaluate(() => room.drive.counts);

    relay.blocked = false;
    await expect(transport(page)).toHaveText("UDP");
    await turns(page);
    relay.forget();
    await turns(page);
    await expect(transport(page)).toHaveText("TCP");
    await expect(transport(page)).toHaveText("UDP");
    await turns(page);
    expect(await page.evaluate(() => room.drive.counts)).toMatchObject({ desyncs: 0, skipped });
    expect(sockets).toBe(1);
  } finally {
    await page.close();
    relay.stop();
    await server.remove();
  }
});

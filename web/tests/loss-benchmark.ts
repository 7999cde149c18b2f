// `make bench-loss`: two browsers drive in one battle, over the link of test/bench/lossy. One has datagrams, and the
// other only its socket.

import { expect, type Page, test } from "@playwright/test";
import { play, seconds, spread, viewport } from "./support/driving.ts";
import { button } from "./support/fixtures.ts";
import { host, start, withoutDatagrams } from "./support/room.ts";

const origin = `http://${process.env.LOSSY_SERVER}:8080`;
const settings = { sync: "rollback", pace: 60, delay: 4, rounds: 100, countdown: 1 } as const;

interface Tally {
  ticks: number;
  /** Ticks that the server played without this driver's input for them. */
  missed: number;
  byDatagram: number;
  /** The times between the arrivals of ticks. */
  gaps: number[];
}

declare global {
  var tally: Tally;
}

/** Runs in the page. The server's clock says, with each tick, whose input it had to fill in. */
function count(): void {
  const { drive } = room;
  const [seat = 0] = drive.seats;
  const receive = drive.receive.bind(drive);
  let before: number | undefined;
  globalThis.tally = { ticks: 0, missed: 0, byDatagram: 0, gaps: [] };
  drive.receive = (message) => {
    receive(message);
    const { state, late = [], away = [] } = message.clock;
    if (state !== "playing") before = undefined;
    if (state !== "playing" || !message.ticks) return;
    tally.ticks++;
    if (late.includes(seat) || away.includes(seat)) tally.missed++;
    if (room.transport === "datagrams") tally.byDatagram++;
    const now = performance.now();
    if (before !== undefined) tally.gaps.push(now - before);
    before = now;
  };
}

/** Prints what a browser counted, and returns the share of its inputs that missed their tick. */
async function report(name: string, page: Page): Promise<{ missed: number; byDatagram: number }> {
  const { ticks, missed, byDatagram, gaps, counts, ping, state } = await page.evaluate(() => ({
    ...tally,
    counts: room.drive.counts,
    ping: room.ping,
    state: room.lobby?.battle?.state,
  }));
  const percent = (part: number) => `${((100 * part) / ticks).toFixed(2)}%`;
  console.log(`  ${name}: ${missed} of ${ticks} inputs missed their tick, ${percent(missed)}`);
  console.log(`    ${counts.verified} ticks had the server's checksum; ${counts.desyncs} desyncs`);
  console.log(`    ping ${ping.toFixed(0)} ms; ${percent(byDatagram)} of the time on datagrams`);
  console.log(`    time between ticks, ms: ${spread(gaps, 0)}; ${gaps.filter((ms) => ms > 100).length} over 100`);
  expect.soft({ desyncs: counts.desyncs, state }).toEqual({ desyncs: 0, state: "running" });
  expect.soft(counts.verified, "ticks were checked").toBeGreaterThan(ticks / 2);
  return { missed: missed / ticks, byDatagram: byDatagram / ticks };
}

test(`${process.env.LOSSY_LINK}, for ${seconds} s`, async ({ playwright, launchOptions }) => {
  test.setTimeout((seconds + 300) * 1000);
  await expect.poll(async () => (await fetch(`${origin}/readyz`).catch(() => undefined))?.ok).toBe(true);
  const launch = () => playwright.chromium.launch(launchOptions);
  const browsers = [await launch(), await launch()] as const;
  try {
    const pages = [await browsers[0].newPage({ viewport }), await browsers[1].newPage({ viewport })] as const;
    await withoutDatagrams(pages[1]);
    await pages[1].goto(await host(pages[0], origin, settings));
    await button(pages[0], "Add a bot").click();
    await expect(pages[1].getByText("sample/walls").first()).toBeVisible();
    await pages[0].waitForFunction(() => room.transport === "datagrams");
    await start(...pages);
    for (const page of pages) await page.evaluate(count);
    await Promise.all(pages.map((page, index) => play(page, index + 1, Date.now() + seconds * 1000)));

    const datagrams = await report("datagrams", pages[0]);
    const socket = await report("socket", pages[1]);
    console.log(`  datagrams missed ${(datagrams.missed / socket.missed).toFixed(3)} as many; target 0.2`);
    expect(socket.byDatagram).toBe(0);
    expect(datagrams.missed).toBeLessThanOrEqual(socket.missed / 5);
  } finally {
    for (const browser of browsers) await browser.close();
  }
});

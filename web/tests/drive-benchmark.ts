// `make bench-drive`: two browsers drive through a slow proxy. It fails on a desync, and on no timing.

import { expect } from "@playwright/test";
import type { RoomOptions, RoomSettings } from "gunheat-client";
import { play, seconds, spread, viewport } from "./support/driving.ts";
import { button, test } from "./support/fixtures.ts";
import { SlowProxy } from "./support/proxy.ts";
import { host, start, withoutDatagrams } from "./support/room.ts";

const lag = { roundTripMs: 150, jitterMs: 30 };
const delay = 4;
const lockstepSeconds = Math.min(seconds, 60);

interface Samples {
  presses: { ms: number; ticks: number }[];
  rollbacks: { ms: number; ticks: number }[];
  /** The times between pictures. */
  gaps: number[];
}

declare global {
  var samples: Samples;
}

/** Runs in the page. It times each press of a turning key, up to the first picture in which the tank turns. */
function observe(): void {
  const { drive } = room;
  const [seat = 0] = drive.seats;
  globalThis.samples = { presses: [], rollbacks: [], gaps: [] };
  (Reflect.get(room, "options") as RoomOptions).onRollback = (ticks, ms) => samples.rollbacks.push({ ticks, ms });
  const turnsAt = (seq: number) =>
    drive.frameAt(seq)?.tanks[seat]?.heading !== drive.frameAt(seq - 1)?.tanks[seat]?.heading;
  const canTurn = () => {
    const { state = "dead", energy = 0 } = drive.frame.tanks[seat] ?? {};
    return (
      drive.clock.state === "playing" && !drive.frame.decided && energy > 0 && state !== "dead" && state !== "hitTank"
    );
  };
  let press: { at: number; seq: number } | undefined;
  addEventListener("keydown", ({ code, timeStamp }) => {
    const { seq } = drive.frame;
    if (code === "KeyA" || code === "KeyD") press = turnsAt(seq) ? undefined : { at: timeStamp, seq };
  });
  let before = performance.now();
  const pen = document.querySelector("canvas")?.getContext("2d") as CanvasRenderingContext2D;
  const transform = pen.transform.bind(pen);
  // The arena calls this once in each picture, to place its camera.
  pen.transform = (...matrix) => {
    transform(...matrix);
    const now = performance.now();
    if (drive.clock.state === "playing") samples.gaps.push(now - before);
    before = now;
    if (!canTurn()) press = undefined;
    for (let seq = (press?.seq ?? 0) + 1; press && seq <= drive.frame.seq; seq++) {
      if (!turnsAt(seq)) continue;
      samples.presses.push({ ms: now - press.at, ticks: seq - press.seq });
      press = undefined;
    }
  };
}

function report({ presses, rollbacks, gaps }: Samples, { sync, pace }: Pick<RoomSettings, "sync" | "pace">): void {
  console.log(`    time between pictures, ms: ${spread(gaps, 1)}`);
  const pressMs = presses.map(({ ms }) => ms);
  console.log(`    key to movement, ms: ${spread(pressMs, 1)}`);
  if (sync === "lockstep") return;
  const allowedMs = ((delay + 1) * 1000) / pace;
  const inTime = pressMs.filter((ms) => ms <= allowedMs).length;
  console.log(`      ${inTime} of ${pressMs.length} within the delay and one frame, ${allowedMs.toFixed(1)} ms`);
  console.log(
    `    key to movement, ticks: ${spread(
      presses.map(({ ticks }) => ticks),
      0,
    )}; target ${delay + 1}`,
  );
  console.log(
    `    rollbacks, ticks: ${spread(
      rollbacks.map(({ ticks }) => ticks),
      0,
    )}`,
  );
  const deep = rollbacks.filter(({ ticks }) => ticks >= 8).map(({ ms }) => ms);
  const eight = rollbacks.filter(({ ticks }) => ticks === 8).map(({ ms }) => ms);
  console.log(`    a rollback of 8 ticks, ms: ${spread(eight, 2)}; target 2`);
  console.log(`    a rollback of 8 or more, ms: ${spread(deep, 2)}`);
}

for (const [settings, duration] of [
  [{ sync: "rollback", pace: 60 }, seconds],
  [{ sync: "lockstep", pace: 20 }, lockstepSeconds],
] as const) {
  test(`${settings.sync} at ${settings.pace} ticks a second for ${duration} s`, async ({
    server,
    playwright,
    launchOptions,
  }) => {
    test.setTimeout((duration + 300) * 1000);
    const proxy = await new SlowProxy(server.url, lag).start();
    const launch = () => playwright.chromium.launch(launchOptions);
    const browsers = [await launch(), await launch()] as const;
    try {
      const page = await browsers[0].newPage({ viewport });
      const pages = [page, await browsers[1].newPage({ viewport })] as const;
      // Datagrams would go past the proxy.
      for (const each of pages) await withoutDatagrams(each);
      await pages[1].goto(await host(page, proxy.url, { ...settings, delay, rounds: 100, countdown: 1 }));
      await button(page, "Add a bot").click();
      await expect(pages[1].getByText("sample/walls").first()).toBeVisible();
      await start(...pages);
      for (const each of pages) await each.evaluate(observe);
      await Promise.all(pages.map((each, index) => play(each, index + 1, Date.now() + duration * 1000)));

      for (const [index, each] of pages.entries()) {
        const { counts, ticks, ping, state, samples } = await each.evaluate(() => {
          const { counts, confirmed } = room.drive;
          const state = room.lobby?.battle?.state;
          return { counts, ticks: confirmed.seq + 1, ping: room.ping, state, samples: globalThis.samples };
        });
        console.log(
          `  browser ${index + 1}: ping ${ping.toFixed(0)} ms; ${counts.verified} of ${ticks} ticks had the server's checksum; ${counts.desyncs} desyncs`,
        );
        report(samples, settings);
        expect.soft({ ...counts, state }).toMatchObject({ desyncs: 0, skipped: 0, verified: ticks, state: "running" });
        expect.soft(samples.presses.length, "the keys moved the tank").toBeGreaterThan(0);
      }
    } finally {
      for (const browser of browsers) await browser.close();
      await proxy.stop();
    }
  });
}

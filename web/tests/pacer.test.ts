// A driver's clock and inputs, on simulated time.

import { expect, test } from "@playwright/test";
import { Schedule } from "../../sdk/client/src/inputs.ts";
import { Pacer } from "../../sdk/client/src/pacer.ts";

const [pace, delay, roundTripMs] = [60, 4, 150];
const tickMs = 1000 / pace;

/** A minute of ticks that arrive with jitter, from a server whose clock runs at another rate. */
function simulate(serverRate: number) {
  const pacer = new Pacer(pace, delay);
  const [steps, leads]: [number[], number[]] = [[], []];
  const serverTickAt = (ms: number) => (ms * serverRate) / tickMs;
  for (let frame = 1; frame <= 60 * pace; frame++) {
    const now = frame * tickMs;
    const jitter = 15 * Math.sin(frame * frame);
    const next = Math.floor(serverTickAt(now - roundTripMs / 2 + jitter));
    pacer.hear(next, { state: "playing", acked: next, lead: leads.at(-9) }, now);
    const before = pacer.position;
    pacer.advance(now, roundTripMs);
    steps.push(pacer.position - before);
    leads.push(Math.floor(pacer.position) + delay - 1 - Math.floor(serverTickAt(now + roundTripMs / 2 - jitter)));
  }
  return { pacer, steps: steps.slice(1), leads: leads.slice(5 * pace) };
}

test("the clock follows a drifting server gently, and keeps inputs just in time", () => {
  for (const rate of [0.98, 1, 1.02]) {
    const { steps, leads } = simulate(rate);
    expect(Math.min(...steps)).toBeGreaterThan(0.949);
    expect(Math.max(...steps)).toBeLessThan(1.051);
    expect(Math.min(...leads)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...leads)).toBeLessThanOrEqual(5);
  }
});

test("the clock stops when the server falls silent, and jumps when it is far behind", () => {
  const { pacer } = simulate(1);
  const before = pacer.position;
  pacer.advance(90_000, roundTripMs);
  expect(pacer.position - before).toBeLessThan(pace);
  pacer.hear(90 * pace, { state: "playing", acked: 0 }, 90_010);
  pacer.advance(90_010, roundTripMs);
  expect(pacer.position).toBeGreaterThan(90 * pace);
});

test("inputs go in batches, a change goes at once, and what was not acknowledged goes again", () => {
  const schedule = new Schedule(0, pace);
  const sent = [0, 0, 1, 1, 1].map((keys) => {
    schedule.add({ keys });
    const batch = schedule.batch(false);
    return batch && [batch.seq, batch.inputs?.length];
  });
  expect(sent).toEqual([undefined, [0, 2], [2, 1], undefined, [3, 2]]);
  schedule.acknowledge(3);
  schedule.resend();
  expect(schedule.batch(false)).toEqual({ seat: 0, seq: 3, inputs: [{ keys: 1 }, { keys: 1 }] });
  expect(schedule.add({ keys: 4097, power: 99, x: -3, y: 1.6 })).toEqual({ keys: 1, power: 30, y: 2 });
});

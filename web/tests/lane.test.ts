// The client's end of a lane, on simulated time. gateway/lane has the other end's tests.

import { expect, test } from "@playwright/test";
import { Lane } from "../../sdk/client/src/lane.ts";

const roundTripMs = 50;

/** A lane whose datagrams work, and whose first message has gone over the socket. */
function working(): Lane {
  const lane = new Lane();
  lane.send(0, { first: true });
  expect(lane.flush(0, roundTripMs)).toEqual({
    overSocket: [{ seq: 0, messages: [{ first: true }] }],
    datagrams: [{ n: 1, heard: 0, acked: 0, probe: true }],
  });
  lane.takeDatagram(0, { n: 1, heard: 1 });
  return lane;
}

test("each packet repeats what has not been acknowledged, as far as there is room", () => {
  const lane = working();
  const sent = (now: number, message: object) => {
    lane.send(now, message);
    return lane.flush(now, roundTripMs).datagrams.map(({ seq, messages }) => [seq, messages?.length]);
  };
  expect([sent(1, {}), sent(2, {}), sent(3, {})]).toEqual([[[1, 1]], [[1, 2]], [[1, 3]]]);
  lane.takeDatagram(4, { n: 2, heard: 3, acked: 3 });
  expect(sent(5, {})).toEqual([[3, 2]]);
  expect(sent(6, { text: "é".repeat(500) })).toEqual([
    [3, 2],
    [5, 1],
  ]);
  const repeats = [10, 20, 30, 40].map((now) => lane.flush(now, roundTripMs).datagrams.length);
  expect(repeats).toEqual([0, 2, 1, 0]);
});

test("messages come out once and in order, whichever way they came", () => {
  const lane = new Lane();
  const [a, b, c] = [{ a: 1 }, { b: 1 }, { c: 1 }];
  expect(lane.takeDatagram(0, { n: 2, seq: 1, messages: [b, c] })).toEqual([]);
  expect(lane.take({ messages: [a, b] })).toEqual([a, b, c]);
  expect(lane.takeDatagram(0, { n: 1, messages: [a, b] })).toEqual([]);
  expect(lane.flush(0, roundTripMs).datagrams).toMatchObject([{ heard: 2, acked: 3 }]);
});

test("when datagrams stop, the socket gets all that must arrive, and a stale answer does not bring them back", () => {
  const lane = working();
  lane.send(0, { must: 1 });
  lane.send(0, { may: 1 }, true);
  expect(lane.flush(0, roundTripMs).datagrams).toMatchObject([{ messages: [{ must: 1 }] }, { loose: { may: 1 } }]);
  expect(lane.flush(190, roundTripMs).overSocket).toEqual([]);
  lane.send(210, { must: 2 });
  expect(lane.flush(210, roundTripMs).overSocket).toEqual([{ seq: 1, messages: [{ must: 1 }, { must: 2 }] }]);
  lane.takeDatagram(220, { n: 2, heard: 3 });
  expect(lane.up).toBe(false);
  lane.send(230, { must: 3 });
  const both = [{ seq: 3, messages: [{ must: 3 }] }];
  expect(lane.flush(230, roundTripMs)).toMatchObject({ overSocket: both, datagrams: both });
  const [probe] = lane.flush(500, roundTripMs).datagrams;
  lane.takeDatagram(550, { n: 3, heard: probe?.n });
  expect(lane.up).toBe(true);
});

import type { Fault, Private } from "gunheat-client";
import type { FrameCache } from "./frameCache.ts";

export interface LogLine {
  key: string;
  seq: number;
  tick: number;
  kind: "print" | "skip" | "fault";
  text: string;
  fault?: Fault;
}

const maxLines = 200;

/** The last lines that a seat's bot wrote in this round, up to seq and oldest first. */
export function logUpTo(frames: FrameCache, seq: number, seat: number): LogLine[] {
  const lines: LogLine[] = [];
  const round = frames.get(seq)?.round;
  for (let earlier = seq; seq - earlier <= frames.reach / 2 && lines.length < maxLines; earlier--) {
    const frame = frames.get(earlier);
    if (!frame || frame.round !== round) break;
    const written = (frame.private ?? [])
      .filter((part) => part.seat === seat)
      .flatMap(entriesOf)
      .slice(-maxLines);
    lines.unshift(
      ...written.map((entry, index) => ({ ...entry, key: `${earlier}.${index}`, seq: earlier, tick: frame.tick })),
    );
  }
  return lines.slice(-maxLines);
}

type Entry = Pick<LogLine, "kind" | "text" | "fault">;

function entriesOf({ log, skipped, faults = [] }: Private): Entry[] {
  const printed = log ? log.replace(/\n$/, "").split("\n") : [];
  // A fault is in the log too, with its stack, unless the log was full.
  const unlogged = faults.filter(({ message }) => !printed.some((text) => text.endsWith(message)));
  const entries = [...printed, ...unlogged.map(({ message }) => message)].map((text): Entry => {
    const fault = faults.find(({ message }) => text.endsWith(message));
    return fault ? { kind: "fault", text: fault.message, fault } : { kind: "print", text };
  });
  return skipped ? [...entries, { kind: "skip", text: "Out of fuel: the next tick is skipped." }] : entries;
}

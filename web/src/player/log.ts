import type { Private } from "gunheat-client";
import type { Reel } from "./reel.ts";

export interface LogLine {
  key: string;
  seq: number;
  tick: number;
  seat: number;
  kind: "print" | "skip" | "fault";
  text: string;
}

const maxLines = 200;

/** The last lines that the viewer's own bots wrote in this round, up to seq and oldest first. */
export function logUpTo(reel: Reel, seq: number): LogLine[] {
  const lines: LogLine[] = [];
  const round = reel.get(seq)?.round;
  for (let earlier = seq; seq - earlier <= reel.reach / 2 && lines.length < maxLines; earlier--) {
    const frame = reel.get(earlier);
    if (!frame || frame.round !== round) break;
    const written = (frame.private ?? []).flatMap(entriesOf).slice(-maxLines);
    lines.unshift(
      ...written.map((entry, index) => ({ ...entry, key: `${earlier}.${index}`, seq: earlier, tick: frame.tick })),
    );
  }
  return lines.slice(-maxLines);
}

function entriesOf({ seat, log, skipped, faults = [] }: Private): Pick<LogLine, "seat" | "kind" | "text">[] {
  const printed = log ? log.replace(/\n$/, "").split("\n") : [];
  // A fault is in the log too, with its stack, unless the log was full.
  const isFault = (text: string) => faults.some(({ message }) => text.endsWith(message));
  const unlogged = faults.filter(({ message }) => !printed.some((text) => text.endsWith(message)));
  return [
    ...printed.map((text) => ({ seat, kind: isFault(text) ? ("fault" as const) : ("print" as const), text })),
    ...(skipped ? [{ seat, kind: "skip" as const, text: "Out of fuel: the next tick is skipped." }] : []),
    ...unlogged.map((fault) => ({ seat, kind: "fault" as const, text: fault.message })),
  ];
}

import type { Checkpoint } from "./live.ts";

/** Marks a number that JSON would change: -0, NaN or an infinity. */
const numberMark = "\u0000number ";

/**
 * Returns a checkpoint as text. If its state would not come back exactly, as with a Map or with two references
 * to one object, it is left out, and the page plays all the steps again.
 */
export function writeCheckpoint<State>(checkpoint: Checkpoint<State>): string {
  const exact = isPlain(checkpoint.progress?.state, new Set());
  return JSON.stringify(exact ? checkpoint : { ...checkpoint, progress: undefined }, (_, value) => {
    if (Object.is(value, -0)) return `${numberMark}-0`;
    return typeof value === "number" && !Number.isFinite(value) ? numberMark + value : value;
  });
}

export function readCheckpoint<State>(text: string): Checkpoint<State> {
  return JSON.parse(text, (_, value) => (isMarked(value) ? Number(value.slice(numberMark.length)) : value));
}

function isMarked(value: unknown): value is string {
  return typeof value === "string" && value.startsWith(numberMark);
}

function isPlain(value: unknown, seen: Set<object>): boolean {
  if (value === null) return true;
  if (typeof value !== "object") return ["string", "number", "boolean"].includes(typeof value) && !isMarked(value);
  if (seen.has(value)) return false;
  seen.add(value);
  if (Array.isArray(value)) return Array.from(value).every((item) => isPlain(item, seen));
  const ordinary = Object.getPrototypeOf(value) === Object.prototype;
  return ordinary && Object.values(value).every((item) => isPlain(item, seen));
}

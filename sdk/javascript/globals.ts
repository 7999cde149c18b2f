import { host } from "./host";

function show(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  try {
    const listed = value instanceof Map || value instanceof Set || value instanceof Float64Array ? [...value] : value;
    return JSON.stringify(listed);
  } catch {
    return String(value);
  }
}

function log(...values: unknown[]): void {
  host.print(`${values.map(show).join(" ")}\n`);
}

/** QuickJS seeds its own generator from the clock, which is the same for every bot. This is sfc32. */
function seededRandom(): () => number {
  let [a, b, c, counter] = new Int32Array(host.seed);
  return () => {
    const drawn = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + drawn) | 0;
    return (drawn >>> 0) / 4294967296;
  };
}

export function installGlobals(): void {
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  Math.random = seededRandom();
}

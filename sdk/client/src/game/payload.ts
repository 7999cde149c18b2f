/** The server takes no larger action. */
export const maxActionBytes = 1024;

/**
 * What this client puts in an action, as JSON: the game's own value, a move of the mirrored pointer,
 * or all that is held down.
 */
export type Payload = ["a", unknown] | ["p", number, number] | ["k", number, number, number, ...string[]];

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export const sizeOf = (data: string) => encoder.encode(data).length;

/** Returns undefined for what only a tampered page would send, so that every other page skips it alike. */
export function readPayload(data: Uint8Array): Payload | undefined {
  let payload: unknown;
  try {
    payload = JSON.parse(decoder.decode(data));
  } catch {
    return undefined;
  }
  if (!Array.isArray(payload)) return undefined;
  const [kind, x, y, buttons, ...keys] = payload;
  const hasPoint = Number.isSafeInteger(x) && Number.isSafeInteger(y);
  const hasKeys = Number.isSafeInteger(buttons) && keys.every((key) => typeof key === "string");
  const valid = kind === "a" || (kind === "p" && hasPoint) || (kind === "k" && hasPoint && hasKeys);
  return valid ? (payload as Payload) : undefined;
}

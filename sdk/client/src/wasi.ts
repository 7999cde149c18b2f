const success = 0;
const badDescriptor = 8;

/**
 * The least of WASI that lets Go's runtime start: no arguments, environment or files.
 * What it prints, which is only ever a panic, becomes the message of the error that ends it.
 */
export function wasi(memory: () => ArrayBuffer): Record<string, (...words: number[]) => number> {
  const view = () => new DataView(memory());
  const nothing = (count: number, size: number) => {
    for (const address of [count, size]) view().setUint32(address, 0, true);
    return success;
  };
  let printed = "";
  const calls: Record<string, (...words: number[]) => number> = {
    args_sizes_get: nothing,
    environ_sizes_get: nothing,
    sched_yield: () => success,
    clock_time_get(_clock, _precision, address) {
      view().setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)) + 1n, true);
      return success;
    },
    random_get(address, length) {
      crypto.getRandomValues(new Uint8Array(memory(), address, length));
      return success;
    },
    poll_oneoff(_subscriptions, _events, _count, happened) {
      view().setUint32(happened, 0, true);
      return success;
    },
    fd_write(_descriptor, pieces, count, written) {
      let total = 0;
      for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
        const length = view().getUint32(piece + 4, true);
        printed += new TextDecoder().decode(new Uint8Array(memory(), view().getUint32(piece, true), length));
        total += length;
      }
      view().setUint32(written, total, true);
      return success;
    },
    proc_exit() {
      throw new Error(`The engine stopped. ${printed}`);
    },
  };
  return new Proxy(calls, { get: (_, name: string) => calls[name] ?? (() => badDescriptor) });
}

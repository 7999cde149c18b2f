import type { Frame } from "./frames.ts";
import type { Input } from "./room-types.ts";
import { wasi } from "./wasi.ts";

/** See room/predict/wasm. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
  inbox(size: number): number;
  outbox(): number;
  outboxSize(): number;
  begin(own: number, drivers: number, fog: number): void;
  give(seat: number, seq: number, keys: number, power: number, x: number, y: number): void;
  restore(): number;
  confirm(): number;
  predict(end: number): void;
  snapshot(): void;
}

const agreed = 0;
const refused = 2;
const text = new TextDecoder();

const setOf = (seats: number[]) => seats.reduce((set, seat) => set | (1 << seat), 0);

/** The server's own rules, compiled to WebAssembly. It plays one battle at a time. Snapshots and ticks are base64. */
export class Engine {
  readonly #wasm: Exports;

  private constructor(wasm: Exports) {
    this.#wasm = wasm;
    wasm._initialize();
  }

  static async from(module: ArrayBuffer): Promise<Engine> {
    const imports = { wasi_snapshot_preview1: wasi(() => wasm.memory.buffer) };
    const wasm: Exports = (await WebAssembly.instantiate(module, imports)).instance.exports as unknown as Exports;
    return new Engine(wasm);
  }

  /** Forgets the battle before. A snapshot must follow. */
  begin(own: number[], drivers: number[], fog: boolean): void {
    this.#wasm.begin(setOf(own), setOf(drivers), Number(fog));
  }

  give(seat: number, seq: number, { keys = 0, power = 0, x = 0, y = 0 }: Input): void {
    this.#wasm.give(seat, seq, keys, power, x, y);
  }

  /** Throws if the snapshot is of other rules. */
  restore(snapshot: string): Frame {
    this.#write(snapshot);
    if (this.#wasm.restore() === refused) throw new Error(text.decode(this.#answer()));
    return JSON.parse(text.decode(this.#answer()));
  }

  /** Plays a tick from the server, and says if it led to the server's checksum. One out of turn is not played. */
  confirm(tick: string): { frame: Frame; agrees: boolean } | undefined {
    this.#write(tick);
    const outcome = this.#wasm.confirm();
    if (outcome === refused) return undefined;
    return { frame: JSON.parse(text.decode(this.#answer())), agrees: outcome === agreed };
  }

  /** Guesses at the ticks before `end`. It returns those that are new, or all that are unconfirmed after a rollback. */
  predict(end: number): Frame[] {
    this.#wasm.predict(end);
    return JSON.parse(`[${text.decode(this.#answer())}]`);
  }

  /** The confirmed state. */
  snapshot(): string {
    this.#wasm.snapshot();
    return btoa(Array.from(this.#answer(), (byte) => String.fromCharCode(byte)).join(""));
  }

  // Any call may grow the memory, which replaces its buffer, so that is fetched last.
  #write(base64: string): void {
    const bytes = atob(base64);
    const address = this.#wasm.inbox(bytes.length);
    const inbox = new Uint8Array(this.#wasm.memory.buffer, address, bytes.length);
    for (let index = 0; index < bytes.length; index++) inbox[index] = bytes.charCodeAt(index);
  }

  #answer(): Uint8Array {
    const address = this.#wasm.outbox();
    const size = this.#wasm.outboxSize();
    return new Uint8Array(this.#wasm.memory.buffer, address, size);
  }
}

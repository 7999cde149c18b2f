import type { Input, Request } from "./room-types.ts";

/** An input's `keys` is a sum of these. */
export const Key = {
  ahead: 1,
  back: 2,
  left: 4,
  right: 8,
  gunLeft: 16,
  gunRight: 32,
  radarLeft: 64,
  radarRight: 128,
  fire: 256,
  /** Turns the gun towards the input's `x` and `y`. */
  aim: 512,
  /** Slows the turns of body and gun. */
  fine: 1024,
} as const;

const batchesPerSecond = 30;
const maxPower = 30;
const maxCoordinate = 65_535;

/** The server closes a socket that sends a fraction, or a number out of range. */
function tidy({ keys, power, x, y }: Input): Input {
  const within = (value: number | undefined, high: number) =>
    Math.max(0, Math.min(Math.round(value || 0), high)) || undefined;
  return {
    keys: (keys ?? 0) & (2 * Key.fine - 1) || undefined,
    power: within(power, maxPower),
    x: within(x, maxCoordinate),
    y: within(y, maxCoordinate),
  };
}

/** One seat's inputs for consecutive ticks, kept until the server acknowledges them. */
export class Schedule {
  readonly seat: number;
  readonly #batchSize: number;
  #inputs: Input[] = [];
  /** The tick of the first input, and of the first that has not been sent. */
  #first = 0;
  #unsent = 0;
  #keys: number | undefined;
  #urgent = false;

  constructor(seat: number, pace: number) {
    this.seat = seat;
    this.#batchSize = Math.ceil(pace / batchesPerSecond);
  }

  /** The first tick that has no input. */
  get end(): number {
    return this.#first + this.#inputs.length;
  }

  /** Returns the input as the server will read it. */
  add(wanted: Input): Input {
    const input = tidy(wanted);
    this.#inputs.push(input);
    this.#urgent ||= input.keys !== this.#keys;
    this.#keys = input.keys;
    return input;
  }

  acknowledge(seq: number): void {
    if (seq <= this.#first) return;
    this.#inputs = this.#inputs.slice(seq - this.#first);
    this.#first = seq;
    this.#unsent = Math.max(this.#unsent, seq);
  }

  /** What was sent and not acknowledged may have gone down with a socket or a worker. */
  resend(): void {
    this.#unsent = this.#first;
    this.#urgent = true;
  }

  /** Takes what is due: a full batch, or less if a key has changed or `now` is set. */
  batch(now: boolean): Pick<Request, "seat" | "seq" | "inputs"> | undefined {
    if (this.end - this.#unsent < (now || this.#urgent ? 1 : this.#batchSize)) return undefined;
    const seq = this.#unsent;
    this.#unsent = this.end;
    this.#urgent = false;
    return { seat: this.seat, seq, inputs: this.#inputs.slice(seq - this.#first) };
  }
}

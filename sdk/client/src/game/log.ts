/** The kinds of event in a game's log, by their numbers. */
const kinds = ["action", "action", "away", "back", "desync", "agreed"] as const;

/** Something that happened in a step. */
export interface LogEvent {
  step: number;
  /** Is undefined for a kind that a later server has added. */
  kind: (typeof kinds)[number] | undefined;
  seat: number;
  /** The other seat of a desync, and of an agreement. */
  detail: number;
  data: Uint8Array;
}

class Cursor {
  readonly #bytes: Uint8Array;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.#bytes[this.#offset++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  bytes(): Uint8Array {
    const length = this.varint();
    this.#offset += length;
    return this.#bytes.subarray(this.#offset - length, this.#offset);
  }
}

/** Reads a part of a log, which is in base64. */
export function readLog(log: string | undefined): LogEvent[] {
  const cursor = new Cursor(Uint8Array.from(atob(log ?? ""), (character) => character.charCodeAt(0)));
  const events: LogEvent[] = [];
  while (!cursor.done) {
    events.push({
      step: cursor.varint(),
      kind: kinds[cursor.varint()],
      seat: cursor.varint(),
      detail: cursor.varint(),
      data: cursor.bytes(),
    });
  }
  return events;
}

/** How many steps had been played when a desync's checksums were taken. */
export function stepsChecked(desync: LogEvent): number {
  return new Cursor(desync.data).varint();
}

/** The steps that have come, and have yet to be played. */
export class Backlog {
  /** The step before which all have come. */
  end: number;
  #events: LogEvent[] = [];
  #taken = 0;

  constructor(from: number) {
    this.end = from;
  }

  /** Adds the steps up to `to`. Those that it has had already are left out. */
  add(events: LogEvent[], to: number): void {
    for (const event of events) {
      if (event.step >= this.end) this.#events.push(event);
    }
    this.end = Math.max(this.end, to);
  }

  /** Removes and returns the events of the oldest step. */
  take(step: number): LogEvent[] {
    const first = this.#taken;
    while (this.#events[this.#taken]?.step === step) this.#taken++;
    const events = this.#events.slice(first, this.#taken);
    if (this.#taken * 2 > this.#events.length) {
      this.#events = this.#events.slice(this.#taken);
      this.#taken = 0;
    }
    return events;
  }
}

import type { Action } from "../room-types.ts";
import { sizeOf } from "./payload.ts";

/** What one message may hold, and how many numbered actions the server queues. */
const maxBatch = 64;
const maxBatchBytes = 4096;
const maxInFlight = 192;
const maxWaiting = 4096;

/** What a page must keep of its outbox, to carry on after a reload. */
export interface Unsent {
  sender: number;
  acked: number;
  waiting: Action[];
}

/** A page's actions on their way. It numbers those that must arrive, and keeps them until they are stored. */
export class Outbox {
  readonly sender: number;
  /** How many numbered actions the server has stored. `#waiting` has those after them. */
  #acked: number;
  #waiting: Action[];
  /** The actions for the next messages, in order. */
  #queue: Action[] = [];
  /** When the oldest numbered action was last sent, or the server last stored one. */
  #progressAt = 0;

  constructor(unsent?: Unsent) {
    this.sender = unsent?.sender ?? 1 + Math.floor(Math.random() * (2 ** 30 - 1));
    this.#acked = unsent?.acked ?? 0;
    this.#waiting = unsent?.waiting ?? [];
    this.resend();
  }

  add(action: Action, mayBeLost: boolean): void {
    if (mayBeLost) {
      if (this.#queue.length < maxBatch) this.#queue.push(action);
      return;
    }
    if (this.#waiting.length >= maxWaiting) throw new RangeError(`${maxWaiting} actions are waiting to be sent.`);
    const numbered = { ...action, number: this.#acked + this.#waiting.length + 1 };
    this.#waiting.push(numbered);
    this.#queue.push(numbered);
  }

  acknowledge(acked: number, now: number): void {
    if (acked <= this.#acked) return;
    this.#waiting = this.#waiting.slice(acked - this.#acked);
    this.#acked = acked;
    this.#progressAt = now;
    this.#queue = this.#queue.filter(({ number }) => !number || number > acked);
  }

  /** Starts again from the oldest action that is not stored. Those that may be lost are stale by now. */
  resend(): void {
    this.#queue = [...this.#waiting];
  }

  /** Removes and returns the actions for one message. If none has been stored for a while, it starts again. */
  take(now: number, patienceMs: number): Action[] {
    const oldest = this.#waiting[0];
    if (oldest && !this.#queue.includes(oldest) && now - this.#progressAt > patienceMs) this.resend();
    let count = 0;
    let bytes = 0;
    for (const { data, number = 0 } of this.#queue.slice(0, maxBatch)) {
      bytes += sizeOf(data);
      if (bytes > maxBatchBytes || number > this.#acked + maxInFlight) break;
      count++;
    }
    const batch = this.#queue.splice(0, count);
    if (oldest && batch.includes(oldest)) this.#progressAt = now;
    return batch;
  }

  save(): Unsent {
    return { sender: this.sender, acked: this.#acked, waiting: this.#waiting };
  }
}

import type { Battle, Frame, Result, WatchMessage } from "./frames.ts";
import { Link, type LinkOptions } from "./link.ts";
import { query } from "./path.ts";

export interface WatchOptions extends LinkOptions {
  /** The first seq wanted. The default is 0. */
  from?: number;
  /** Ends the watch before this seq, without a result. */
  to?: number;
  /** Gives only what this seat's tank has sensed. Each frame's `tanks` then has that one tank, without its score. */
  seat?: number;
  onBattle?(battle: Battle): void;
  /** Gets each frame once and in order, however often the socket is replaced. */
  onFrames?(frames: Frame[]): void;
  /** The next frame is gone until the battle ends. The watch waits for it, and a new one can begin at `first`. */
  onTrimmed?(first: number): void;
  onResult?(result: Result): void;
}

/** Follows a battle's frames. After a reconnection it resumes at the next frame. */
export class Watch extends Link<WatchMessage, WatchOptions> {
  /** The seq that will be delivered next. */
  next: number = this.options.from ?? 0;

  protected query(): string {
    return query({ from: this.next, to: this.options.to, seat: this.options.seat }).slice(1);
  }

  protected receive(message: WatchMessage): void {
    switch (message.type) {
      case "battle":
        this.options.onBattle?.(message.battle);
        break;
      case "frames":
        this.#deliver(message.frames.filter((frame) => frame.seq >= this.next));
        break;
      case "trimmed":
        this.options.onTrimmed?.(message.first);
        break;
      case "result":
        this.options.onResult?.(message.result);
        this.close();
        break;
      case "failed":
        this.fail(message.reason);
        break;
    }
  }

  #deliver(frames: Frame[]): void {
    if (frames.length === 0) return;
    if (frames[0]?.seq !== this.next) {
      this.retry("Some frames were lost.");
      return;
    }
    this.progress();
    this.next += frames.length;
    this.options.onFrames?.(frames);
    if (this.next >= (this.options.to ?? Infinity)) this.close();
  }
}

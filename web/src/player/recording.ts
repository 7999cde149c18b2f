import { ApiError, backoffMs, type FramesMessage, type Outline, type WatchOptions } from "gunheat-client";
import type { Cursor, Source } from "./source.ts";

/** Fetches frames for a query such as "from=0&to=100". It may give fewer than were asked for. */
type FetchFrames = (query: string) => Promise<FramesMessage>;

/** A window's first request is short, so that a seek shows its picture without waiting for the rest. */
const firstFrames = 256;

/** A finished battle whose frames come by request, and not through a socket. */
export function recording({ battle, result, timeline }: Outline, fetchFrames: FetchFrames): Source {
  return {
    describe: async () => battle,
    timeline: async () => timeline,
    watch(options) {
      if (options.to !== undefined) return new Download(fetchFrames, options, Math.min(options.to, result.ticks));
      queueMicrotask(() => options.onResult?.(result));
      return { next: result.ticks, state: "disconnected", retryNow() {}, close() {} };
    },
  };
}

class Download implements Cursor {
  next: number;
  state: Cursor["state"] = "connecting";
  readonly #options: WatchOptions;
  #wake = () => {};

  constructor(fetchFrames: FetchFrames, options: WatchOptions, to: number) {
    this.#options = options;
    this.next = options.from ?? 0;
    queueMicrotask(() => this.#run(fetchFrames, to));
  }

  retryNow(): void {
    this.#wake();
  }

  close(): void {
    this.#enter("disconnected");
  }

  get #over(): boolean {
    return this.state === "disconnected" || this.state === "failed";
  }

  async #run(fetchFrames: FetchFrames, to: number): Promise<void> {
    let end = Math.min(to, this.next + firstFrames);
    let failures = 0;
    while (this.next < to && !this.#over) {
      try {
        const { frames } = await fetchFrames(`from=${this.next}&to=${end}`);
        if (this.#over) return;
        this.next += frames.length;
        end = to;
        failures = 0;
        this.#enter("connected");
        this.#options.onFrames?.(frames);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (this.#over) return;
        const refusedForGood = error.status >= 400 && error.status < 500 && error.status !== 429;
        if (refusedForGood) {
          this.#options.onFailed?.(error.message);
          return this.#enter("failed");
        }
        this.#enter("reconnecting");
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
          setTimeout(resolve, Math.max(backoffMs(failures++), (error.retryAfterSeconds ?? 0) * 1000));
        });
      }
    }
    this.close();
  }

  #enter(state: Cursor["state"]): void {
    if (this.#over || state === this.state) return;
    this.state = state;
    this.#options.onState?.(state);
  }
}

import type { Battle, Frame, Result, WatchMessage } from "./frames.ts";

/** "failed" and "disconnected" are final. */
export type WatchState = "connecting" | "connected" | "reconnecting" | "failed" | "disconnected";

export interface WatchOptions {
  /** The first seq wanted. The default is 0. */
  from?: number;
  /** Ends the watch before this seq, without a result. */
  to?: number;
  onBattle?(battle: Battle): void;
  /** Gets each frame once and in order, however often the socket is replaced. */
  onFrames?(frames: Frame[]): void;
  onResult?(result: Result): void;
  /** The battle will have no result, or the server refused the socket for good. */
  onFailed?(reason: string): void;
  onState?(state: WatchState): void;
}

const finalCloseReasons: Record<number, string> = {
  4400: "The server refused the request.",
  4404: "There is no such battle.",
};

/** A connection can die without closing, so one that says nothing for this long is replaced. */
const silenceMs = 20_000;

/** The wait before a retry doubles from ¼ s to 5 s, and varies so that spectators do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

/** A cursor into a battle's frames, which outlasts its sockets. */
export class Watch {
  state: WatchState = "connecting";
  /** The seq that will be delivered next. */
  next: number;
  readonly #open: (query: string) => WebSocket;
  readonly #options: WatchOptions;
  #socket: WebSocket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  constructor(open: (query: string) => WebSocket, options: WatchOptions) {
    this.#open = open;
    this.#options = options;
    this.next = options.from ?? 0;
    this.#connect();
  }

  /** Cuts a backoff short, for when the network is known to be back. */
  retryNow(): void {
    if (this.state === "reconnecting") this.#connect();
  }

  close(): void {
    this.#end("disconnected");
  }

  #connect(): void {
    this.#dropSocket();
    const { to } = this.#options;
    const socket = this.#open(to === undefined ? `from=${this.next}` : `from=${this.next}&to=${to}`);
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#expectMessage();
      this.#setState("connected");
      if (this.#socket === socket) this.#receive(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    // Node reports a refused connection with this event alone.
    socket.onerror = () => this.#retry();
    this.#expectMessage();
  }

  #receive(message: WatchMessage): void {
    switch (message.type) {
      case "battle":
        this.#options.onBattle?.(message.battle);
        break;
      case "frames":
        this.#deliver(message.frames.filter((frame) => frame.seq >= this.next));
        break;
      case "result":
        this.#options.onResult?.(message.result);
        this.close();
        break;
      case "failed":
        this.#fail(message.reason);
        break;
    }
  }

  #deliver(frames: Frame[]): void {
    if (frames.length === 0) return;
    if (frames[0]?.seq !== this.next) {
      this.#retry();
      return;
    }
    // Only progress resets the backoff: a server that greets and then hangs up must not be hammered.
    this.#failures = 0;
    this.next += frames.length;
    this.#options.onFrames?.(frames);
    if (this.next >= (this.#options.to ?? Infinity)) this.close();
  }

  #closed(code: number, reason: string): void {
    const finalReason = finalCloseReasons[code];
    if (finalReason) this.#fail(reason || finalReason);
    // The last message closes the watch from this end. Before it, even code 1000 is only a proxy timing out.
    else this.#retry();
  }

  #expectMessage(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), silenceMs);
  }

  #retry(): void {
    this.#dropSocket();
    this.#timer = setTimeout(() => this.#connect(), backoffMs(this.#failures++));
    this.#setState("reconnecting");
  }

  #fail(reason: string): void {
    this.#end("failed");
    this.#options.onFailed?.(reason);
  }

  #end(state: WatchState): void {
    this.#dropSocket();
    if (this.state !== "failed") this.#setState(state);
  }

  #dropSocket(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onmessage = socket.onclose = null;
    // The ws package throws an error event that has no listener.
    socket.onerror = () => {};
    socket.close();
  }

  #setState(state: WatchState): void {
    if (state === this.state) return;
    this.state = state;
    this.#options.onState?.(state);
  }
}

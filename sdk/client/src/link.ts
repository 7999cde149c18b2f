import { ApiError } from "./problem.ts";

/** "failed" and "disconnected" are final. */
export type LinkState = "connecting" | "connected" | "reconnecting" | "failed" | "disconnected";

/** Opens a socket with a query. It gives a promise if it must first fetch a ticket. */
export type Opener = (query: string) => WebSocket | Promise<WebSocket>;

interface Listeners {
  onFailed?(reason: string): void;
  onState?(state: LinkState): void;
}

const signedOut = "You have been signed out.";
const finalCloseReasons: Record<number, string> = {
  4400: "The server refused the request.",
  4401: signedOut,
  4404: "There is no such battle.",
};

/** A connection can die without closing, so one that says nothing for this long is replaced. */
const silenceMs = 20_000;

/** The wait before a retry doubles from ¼ s to 5 s, and varies so that spectators do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

/** A socket that is replaced whenever it breaks, until the server says that retrying cannot help. */
export abstract class Link<Incoming> {
  state: LinkState = "connecting";
  readonly #open: Opener;
  readonly #listeners: Listeners;
  #socket: WebSocket | Promise<WebSocket> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  constructor(open: Opener, listeners: Listeners) {
    this.#open = open;
    this.#listeners = listeners;
  }

  /** Cuts a backoff short, for when the network is known to be back. */
  retryNow(): void {
    if (this.state === "reconnecting") this.connect();
  }

  close(): void {
    this.#end("disconnected");
  }

  /** Says where the next socket is to carry on from. */
  protected abstract query(): string;

  protected abstract receive(message: Incoming): void;

  protected connect(): void {
    this.#dropSocket();
    const opening = this.#open(this.query());
    this.#expectMessage();
    if (!(opening instanceof Promise)) {
      this.#adopt(opening);
      return;
    }
    this.#socket = opening;
    opening.then(
      (socket) => (this.#socket === opening ? this.#adopt(socket) : discard(socket)),
      (error) => {
        if (this.#socket !== opening) return;
        if (error instanceof ApiError && (error.status === 401 || error.status === 403)) this.fail(signedOut);
        else this.retry();
      },
    );
  }

  /** Resets the backoff. A greeting is not progress: a server that greets and then hangs up must not be hammered. */
  protected progress(): void {
    this.#failures = 0;
  }

  protected retry(): void {
    this.#dropSocket();
    this.#timer = setTimeout(() => this.connect(), backoffMs(this.#failures++));
    this.#setState("reconnecting");
  }

  protected fail(reason: string): void {
    this.#end("failed");
    this.#listeners.onFailed?.(reason);
  }

  #adopt(socket: WebSocket): void {
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#expectMessage();
      this.#setState("connected");
      if (this.#socket === socket) this.receive(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    // Node reports a refused connection with this event alone.
    socket.onerror = () => this.retry();
  }

  #closed(code: number, reason: string): void {
    const finalReason = finalCloseReasons[code];
    if (finalReason) this.fail(reason || finalReason);
    // The last message closes the link from this end. Before it, even code 1000 is only a proxy timing out.
    else this.retry();
  }

  #expectMessage(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), silenceMs);
  }

  #end(state: LinkState): void {
    this.#dropSocket();
    if (this.state !== "failed") this.#setState(state);
  }

  #dropSocket(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    if (socket && !(socket instanceof Promise)) discard(socket);
  }

  #setState(state: LinkState): void {
    if (state === this.state) return;
    this.state = state;
    this.#listeners.onState?.(state);
  }
}

function discard(socket: WebSocket): void {
  socket.onmessage = socket.onclose = null;
  // The ws package throws an error event that has no listener.
  socket.onerror = () => {};
  socket.close();
}

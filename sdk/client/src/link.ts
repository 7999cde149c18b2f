import { ApiError } from "./problem.ts";

/** "failed" and "disconnected" are final. */
export type LinkState =
  "idle" | "connecting" | "authenticating" | "connected" | "reconnecting" | "failed" | "disconnected";

/** Opens a socket with a query. It gives a promise if it must first fetch a ticket. */
export type Opener = (query: string) => WebSocket | Promise<WebSocket>;

/** What a watch, a mailbox and a room all take. */
export interface LinkOptions {
  /** Opens no socket until connect() is called. */
  idle?: boolean;
  /** The link has ended for a reason that retrying cannot mend. The reason is fit to show to a person. */
  onFailed?(reason: string): void;
  onState?(state: LinkState): void;
}

const signedOut = "You have been signed out.";
const unreachable = "The server could not be reached.";

/** The wait before a retry doubles from ¼ s to 5 s, and varies so that spectators do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
}

/** A WebSocket that reconnects whenever it breaks, until the server says that retrying cannot help. */
export abstract class Link<Incoming, Options extends LinkOptions> {
  state: LinkState;
  /** Why the latest socket ended, fit to show to a person. It is undefined while connected. */
  reason: string | undefined;
  /** The code with which the server closed the socket for good, if that is why the link has failed. */
  closeCode: number | undefined;
  /** When the latest message came, by `performance.now()`. */
  heardAt = 0;
  protected readonly options: Options;
  /** A connection can die without closing, so one that says nothing for this long is replaced. */
  protected readonly silenceMs: number = 20_000;
  /** The close codes after which it does not reconnect. */
  protected readonly finalCloseCodes: number[] = [4400, 4401, 4404];
  readonly #open: Opener;
  #socket: WebSocket | Promise<WebSocket> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  constructor(open: Opener, options: Options) {
    this.#open = open;
    this.options = options;
    this.state = options.idle ? "idle" : "connecting";
  }

  /** Opens the first socket. Later calls do nothing. */
  connect(): this {
    if (this.state === "idle") this.#setState("connecting");
    if (this.state === "connecting" && !this.#socket) this.#openSocket();
    return this;
  }

  /** Cuts a backoff short, for when the network is known to be back. */
  retryNow(): void {
    if (this.state === "reconnecting") this.#openSocket();
  }

  close(): void {
    this.#end("disconnected");
  }

  /**
   * Sends a message if there is a socket.
   * @internal
   */
  send(message: object): void {
    if (this.state === "connected") (this.#socket as WebSocket | undefined)?.send(JSON.stringify(message));
  }

  /** Is called whenever a socket is given up. */
  protected dropped(): void {}

  /** Says where the next socket is to carry on from. */
  protected abstract query(): string;

  protected abstract receive(message: Incoming): void;

  /** Resets the backoff. Call it for real data only, so that a server which greets and hangs up is spared. */
  protected progress(): void {
    this.#failures = 0;
  }

  protected retry(reason: string): void {
    this.#dropSocket();
    this.reason = reason;
    this.#timer = setTimeout(() => this.#openSocket(), backoffMs(this.#failures++));
    this.#setState("reconnecting");
  }

  protected fail(reason: string): void {
    this.reason = reason;
    this.#end("failed");
    this.options.onFailed?.(reason);
  }

  #openSocket(): void {
    this.#dropSocket();
    const opening = this.#open(this.query());
    this.#expectMessage();
    if (!(opening instanceof Promise)) {
      this.#listenTo(opening);
      return;
    }
    this.#socket = opening;
    opening.then(
      (socket) => (this.#socket === opening ? this.#listenTo(socket) : discard(socket)),
      (error) => {
        if (this.#socket !== opening) return;
        if (error instanceof ApiError && (error.status === 401 || error.status === 403)) this.fail(signedOut);
        else this.retry(error instanceof ApiError ? error.message : unreachable);
      },
    );
  }

  #listenTo(socket: WebSocket): void {
    this.#socket = socket;
    socket.onopen = () => {
      if (this.state === "connecting") this.#setState("authenticating");
    };
    socket.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      this.#expectMessage();
      this.reason = undefined;
      this.#setState("connected");
      if (this.#socket === socket) this.receive(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    // Node reports a refused connection with this event alone.
    socket.onerror = () => this.retry(unreachable);
  }

  #closed(code: number, reason: string): void {
    if (this.finalCloseCodes.includes(code)) this.closeCode = code;
    if (this.closeCode) {
      this.fail(reason || "The server refused the connection.");
      return;
    }
    // Even code 1000 is retried, as it may be a proxy's timeout. When the last message comes, this end closes the link.
    this.retry(reason || "The connection dropped.");
  }

  #expectMessage(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.retry("The server has gone silent."), this.silenceMs);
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
    this.dropped();
  }

  #setState(state: LinkState): void {
    if (state === this.state) return;
    this.state = state;
    this.options.onState?.(state);
  }
}

function discard(socket: WebSocket): void {
  socket.onopen = null;
  socket.onmessage = null;
  socket.onclose = null;
  // The ws package throws an error event that has no listener.
  socket.onerror = () => {};
  socket.close();
}

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Lag {
  roundTripMs: number;
  /** The round trip varies by up to this much either way. */
  jitterMs: number;
}

/** A loopback TCP proxy that delays both directions. Like TCP itself, it never reorders. */
export class SlowProxy {
  url = "";
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true, allowHalfOpen: true }, (browser) => {
    const server = connect({ host: "127.0.0.1", port: this.#port, noDelay: true, allowHalfOpen: true });
    this.#relay(browser, server);
    this.#relay(server, browser);
  });
  readonly #port: number;
  readonly #lag: Lag;

  constructor(target: string, lag: Lag) {
    this.#port = Number(new URL(target).port);
    this.#lag = lag;
  }

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  /** Breaks every connection, as a change of network does. */
  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  async stop(): Promise<void> {
    this.cut();
    await once(this.#server.close(), "close");
  }

  #relay(from: Socket, to: Socket): void {
    const { roundTripMs, jitterMs } = this.#lag;
    let delivered = Promise.resolve();
    const later = (deliver: () => void) => {
      const delay = (roundTripMs + jitterMs * (2 * Math.random() - 1)) / 2;
      const due = new Promise((resolve) => setTimeout(resolve, delay));
      delivered = Promise.all([delivered, due]).then(deliver);
    };
    this.#sockets.add(from);
    from.on("data", (data) => later(() => to.write(data)));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => later(() => to.destroy()));
    from.on("close", () => this.#sockets.delete(from));
  }
}

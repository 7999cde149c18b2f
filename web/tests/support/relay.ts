import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";

/** Forwards UDP on loopback, as a router does, and can stop. */
export class UdpRelay {
  address = "";
  blocked = false;
  readonly #front = createSocket("udp4");
  /** One for each sender, by its address. */
  readonly #backs = new Map<string, Socket>();

  async start(targetPort: number): Promise<this> {
    this.#front.on("message", (packet, { address, port }) => {
      let back = this.#backs.get(`${address}:${port}`);
      if (!back) {
        back = createSocket("udp4").bind(0, "127.0.0.1");
        back.on("message", (answer) => this.blocked || this.#front.send(answer, port, address));
        this.#backs.set(`${address}:${port}`, back);
      }
      if (!this.blocked) back.send(packet, targetPort, "127.0.0.1");
    });
    await once(this.#front.bind(0, "127.0.0.1"), "listening");
    this.address = `127.0.0.1:${this.#front.address().port}`;
    return this;
  }

  /** Gives every sender a new address, as a router does when it restarts. */
  forget(): void {
    for (const back of this.#backs.values()) back.close();
    this.#backs.clear();
  }

  stop(): void {
    this.forget();
    this.#front.close();
  }
}

import { Lane, type Packet, probeGapMs, repeatGapMs } from "./lane.ts";

/** What carries a battle's messages. The lobby and chat are always on the socket. */
export type TransportKind = "socket" | "datagrams";

/** The socket's messages that are for the transport. An answer without `sdp` says that the gateway has no port. */
export type TransportMessage = { type: "answer"; sdp?: string } | ({ type: "packet" } & Packet);

interface Owner {
  /** Writes to the socket. */
  write(message: object): void;
  deliver(message: object): void;
  roundTripMs(): number;
  changed(kind: TransportKind): void;
}

/** A channel that has not worked for this long is replaced. The wait doubles while none works. */
const firstPatienceMs = 5000;
const lastPatienceMs = 20_000;
/** A shorter failure is not shown, since a busy page looks the same. */
const shownAfterMs = 1000;
const maxWaitingBytes = 16_384;

/**
 * Carries a battle's messages for as long as one socket lasts. They go bare over the socket where there is no
 * WebRTC. Otherwise they go through a lane, which uses a data channel whenever that works.
 */
export class Transport {
  kind: TransportKind = "socket";
  readonly #owner: Owner;
  /** Is undefined until the gateway has answered an offer. */
  #lane: Lane | undefined;
  #connection: RTCPeerConnection | undefined;
  #channel: RTCDataChannel | undefined;
  /** An offer is being made, or waits for its answer. There is never more than one. */
  #offering = false;
  /** When datagrams last worked, or the channel was last replaced. */
  #workedAt = 0;
  #patienceMs = firstPatienceMs;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(owner: Owner) {
    this.#owner = owner;
    if (typeof RTCPeerConnection === "function") void this.#offer();
  }

  send(message: object, mayBeLost: boolean): void {
    if (!this.#lane) {
      this.#owner.write(message);
      return;
    }
    this.#lane.send(performance.now(), message, mayBeLost);
    // Messages that are sent together, as by two drivers at one keyboard, share a packet.
    queueMicrotask(() => this.#flush());
  }

  receive(message: TransportMessage): void {
    if (message.type === "packet") this.#deliver(this.#lane?.take(message) ?? []);
    else if (message.sdp) this.#accept(message.sdp);
    else this.#connection?.close();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#show("socket");
  }

  async #offer(): Promise<void> {
    this.#offering = true;
    this.#connection?.close();
    try {
      // With no STUN or TURN server, the browser talks to the gateway alone.
      const connection = new RTCPeerConnection();
      this.#connection = connection;
      this.#channel = connection.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
      this.#channel.onmessage = ({ data }) => {
        this.#deliver(this.#lane?.takeDatagram(performance.now(), JSON.parse(data)) ?? []);
        this.#flush();
      };
      // This description has none of the browser's addresses, which the gateway has no use for.
      const offer = await connection.createOffer();
      await connection.setLocalDescription(offer);
      if (!this.#closed) this.#owner.write({ type: "offer", sdp: offer.sdp });
    } catch {
      // The browser forbids WebRTC, so the socket carries everything.
    }
  }

  #accept(sdp: string): void {
    this.#lane ??= new Lane();
    this.#offering = false;
    this.#workedAt = performance.now();
    // A channel that fails here never opens, and is replaced like any other.
    this.#connection?.setRemoteDescription({ type: "answer", sdp }).catch(() => {});
    this.#flush();
  }

  #deliver(messages: object[]): void {
    for (const message of messages) {
      if (!this.#closed) this.#owner.deliver(message);
    }
  }

  #flush(): void {
    const lane = this.#lane;
    if (!lane || this.#closed) return;
    const now = performance.now();
    const { datagrams, overSocket } = lane.flush(now, this.#owner.roundTripMs());
    for (const packet of overSocket) this.#owner.write({ type: "packet", ...packet });
    for (const packet of datagrams) this.#sendDatagram(packet);
    clearTimeout(this.#timer);
    if (lane.busy || !lane.up) this.#timer = setTimeout(() => this.#flush(), lane.busy ? repeatGapMs : probeGapMs);
    this.#watch(lane.up, now);
  }

  /** Drops a packet that would have to wait, since a later one will say more. */
  #sendDatagram(packet: Packet): void {
    const channel = this.#channel;
    if (channel?.readyState !== "open" || channel.bufferedAmount > maxWaitingBytes) return;
    try {
      channel.send(JSON.stringify(packet));
    } catch {
      // The channel has just closed, so this packet is lost like any other.
    }
  }

  /** Says which transport is in use, and replaces a channel that has stopped working. */
  #watch(up: boolean, now: number): void {
    if (up) {
      this.#workedAt = now;
      this.#patienceMs = firstPatienceMs;
      this.#show("datagrams");
      return;
    }
    if (now - this.#workedAt > this.#patienceMs && !this.#offering) {
      this.#patienceMs = Math.min(2 * this.#patienceMs, lastPatienceMs);
      void this.#offer();
    }
    if (now - this.#workedAt > shownAfterMs) this.#show("socket");
  }

  #show(kind: TransportKind): void {
    if (kind === this.kind) return;
    this.kind = kind;
    this.#owner.changed(kind);
  }
}

// The client's end of gateway/lane, which has the same rules. It never reads a message, and does no I/O.

/** A datagram, or a message of type "packet" on the socket. That has only `seq` and `messages`. */
export interface Packet {
  /** `n` counts the sender's datagrams from 1, and `heard` is the highest that it has had from the other end. */
  n?: number;
  heard?: number;
  /** How many messages the sender has had, with none missing. */
  acked?: number;
  /** The messages are consecutive, and `seq` is the number of the first, from 0. */
  seq?: number;
  messages?: object[];
  /** A message that may be lost. It has no number, and is never repeated. */
  loose?: object;
  /** Asks for a datagram in answer. */
  probe?: boolean;
}

interface Outgoing {
  message: object;
  size: number;
  queuedAt: number;
  /** How many datagrams had been sent when it was queued. */
  sentBefore: number;
  copies: number;
}

/** This many bytes of messages, with every header around them, fit into one UDP packet on any path. */
const packetBytes = 1000;
/** A larger message would be lost too often, since it goes in pieces. */
const largestByDatagram = 4096;
/** An unacknowledged message is sent at least this often. The copies follow closely, to be in time for its tick. */
const minCopies = 3;
export const repeatGapMs = 10;
/** How long an acknowledgement waits for a message to go with. */
const ackDelayMs = 40;
/** How much longer than a round trip a message waits for its acknowledgement. */
const graceMs = 150;
export const probeGapMs = 200;

const utf8 = new TextEncoder();

/** Carries messages once and in order, by datagram while that works, and otherwise over the socket. */
export class Lane {
  /** Datagrams work. Once they have failed, one after `#failedAt` must be heard. */
  up = false;
  #failedAt = 0;
  /** The newest messages, which only datagrams have carried. `#nextSeq` follows the last of them. */
  #unacked: Outgoing[] = [];
  #nextSeq = 0;
  /** Sends all of `#unacked` over the socket. The first message goes there, so that it overtakes no bare one. */
  #fenced = true;
  #loose: Packet[] = [];
  /** The highest numbers of each end's datagrams, and that of ours to arrive. */
  #sent = 0;
  #received = 0;
  #peerHeard = 0;
  #sentAt = Number.NEGATIVE_INFINITY;
  /** When the other end must be sent a datagram. */
  #ackAt = Number.POSITIVE_INFINITY;
  /** The number of the first message that has not come, and later ones that have. */
  #expected = 0;
  readonly #held = new Map<number, object>();

  /** Something waits to be repeated or acknowledged. */
  get busy(): boolean {
    return this.#unacked.length > 0 || Number.isFinite(this.#ackAt);
  }

  /** Queues a message for the next flush. */
  send(now: number, message: object, mayBeLost = false): void {
    const text = JSON.stringify(message);
    const size = utf8.encode(text).length;
    // Repeats must not show what the caller later does to its object.
    const copy = JSON.parse(text);
    if (mayBeLost && this.up && size <= largestByDatagram) {
      this.#loose.push({ loose: copy });
      return;
    }
    this.#unacked.push({ message: copy, size, queuedAt: now, sentBefore: this.#sent, copies: 0 });
    this.#nextSeq++;
    this.#fenced ||= size > largestByDatagram;
  }

  /** Takes a packet from the socket, and returns the messages that are now in order. */
  take({ seq = 0, messages = [] }: Packet): object[] {
    for (const [index, message] of messages.entries()) {
      if (seq + index >= this.#expected) this.#held.set(seq + index, message);
    }
    const ready: object[] = [];
    while (this.#held.has(this.#expected)) {
      ready.push(this.#held.get(this.#expected) as object);
      this.#held.delete(this.#expected++);
    }
    return ready;
  }

  /** Does the same for a datagram. */
  takeDatagram(now: number, packet: Packet): object[] {
    const { n = 0, heard = 0, acked = 0, messages } = packet;
    this.#received = Math.max(this.#received, n);
    this.#peerHeard = Math.max(this.#peerHeard, heard);
    // The gateway learns that its datagrams arrive from the next of ours.
    const wasDown = !this.up;
    this.up = this.#peerHeard > this.#failedAt;
    this.#unacked = this.#unacked.slice(Math.max(0, acked - this.#firstUnacked));
    if (messages || (wasDown && this.up)) this.#ackAt = Math.min(this.#ackAt, now + ackDelayMs);
    return this.take(packet);
  }

  /** Returns what is due on each path. */
  flush(now: number, roundTripMs: number): { datagrams: Packet[]; overSocket: Packet[] } {
    // While datagrams fail, a message still goes in one, so a failure that was only a pause delays nothing.
    const repeats = this.#fenced ? [] : this.#repeat(now);
    const handed = this.#countForSocket(now, roundTripMs);
    const overSocket = this.#pack(0, 0, handed);
    this.#unacked = this.#unacked.slice(handed);
    const due = [...repeats, ...this.#loose.splice(0)];
    if (!this.up && now - this.#sentAt >= probeGapMs) due.push({ probe: true });
    if (due.length === 0 && now >= this.#ackAt) due.push({});
    if (due.length > 0) {
      this.#sentAt = now;
      this.#ackAt = Number.POSITIVE_INFINITY;
    }
    const datagrams = due.map((rest) => ({ n: ++this.#sent, heard: this.#received, acked: this.#expected, ...rest }));
    return { datagrams, overSocket };
  }

  get #firstUnacked(): number {
    return this.#nextSeq - this.#unacked.length;
  }

  /** How many of the oldest messages the socket must carry. It also notes if datagrams have failed. */
  #countForSocket(now: number, roundTripMs: number): number {
    const overdue = this.#unacked.filter(({ queuedAt }) => now - queuedAt > roundTripMs + graceMs);
    if (overdue[0] && this.#peerHeard <= overdue[0].sentBefore) {
      this.up = false;
      this.#failedAt = this.#sent;
    }
    if (this.#unacked.length === 0 || (this.up && !this.#fenced)) return overdue.length;
    this.#fenced = false;
    return this.#unacked.length;
  }

  /** Packs the messages that have had too few copies. With a new one go all others that there is room for. */
  #repeat(now: number): Packet[] {
    const needy = this.#unacked.findIndex(({ copies }) => copies < minCopies);
    const fresh = this.#unacked.at(-1)?.copies === 0;
    if (needy < 0 || (!fresh && now - this.#sentAt < repeatGapMs)) return [];
    return this.#pack(fresh ? 0 : needy, needy, this.#unacked.length);
  }

  /** Packs `#unacked` from `needed` up to `limit`, and fills the room that is left with those from `oldest`. */
  #pack(oldest: number, needed: number, limit: number): Packet[] {
    const packets: Packet[] = [];
    const sizeAt = (index: number) => this.#unacked[index]?.size ?? 0;
    for (let end = limit; end > needed; ) {
      let start = end - 1;
      let size = sizeAt(start);
      while (start > oldest && size + sizeAt(start - 1) <= packetBytes) size += sizeAt(--start);
      const run = this.#unacked.slice(start, end);
      for (const each of run) each.copies++;
      packets.unshift({ seq: this.#firstUnacked + start, messages: run.map(({ message }) => message) });
      end = start;
    }
    return packets;
  }
}

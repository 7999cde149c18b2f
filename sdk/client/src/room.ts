import { Drive, type DriveOptions } from "./drive.ts";
import type { Engine } from "./engine.ts";
import { Link, type LinkOptions } from "./link.ts";
import { isUnderWay } from "./lobby.ts";
import { ApiError } from "./problem.ts";
import type { Line, Room as Lobby, Request, RoomMessage, SnapshotMessage, StepsMessage } from "./room-types.ts";
import { Transport, type TransportKind, type TransportMessage } from "./transport.ts";

export interface RoomOptions extends LinkOptions, DriveOptions {
  /** From `rooms.engine()`. Without one, a member can use the lobby and cannot drive. */
  engine?: Engine;
  /** Gets the whole lobby after each change. */
  onLobby?(lobby: Lobby): void;
  /** Gets each line of chat and of the log once, in order. */
  onLines?(lines: Line[]): void;
  /** In a room with `logStates`, the fields in which a desync's states differ, as "name: server's, ours". */
  onDifference?(seq: number, fields: string[]): void;
  /** In a room for another game, gets the server's steps. `Game` plays them. */
  onSteps?(message: StepsMessage): void;
  /** Inputs and ticks have moved to datagrams, or back to the socket. */
  onTransport?(transport: TransportKind): void;
}

/** What a member or the host can ask of a lobby. */
export type LobbyRequest = Pick<
  Request,
  "bot" | "member" | "readers" | "ready" | "seat" | "settings" | "team" | "text" | "toTeam"
> & {
  type: Exclude<Request["type"], "leave" | "inputs" | "play" | "away" | "resync" | "ping" | "pong">;
};

const pingEveryMs = 1000;
const keptPings = 5;
const slowFrameMs = 25;

/** A member's connection to a room. It reconnects by itself, and keeps the member's place. */
export class Room extends Link<RoomMessage | TransportMessage, RoomOptions> {
  lobby: Lobby | undefined;
  /** The battle in which this member drives, or last drove. */
  drive: Drive | undefined;
  /** The round trip to the gateway in milliseconds: the median of the last few. */
  ping = 0;

  protected override readonly silenceMs = 7000;
  protected override readonly finalCloseCodes = [4400, 4401, 4403, 4404, 4406, 4409, 4410, 4423, 4429];
  #engine = this.options.engine;
  #transport: Transport | undefined;
  #away = false;
  #advancedAt = 0;
  #lastLine = 0;
  #roundTrips: number[] = [];
  #requests = 0;
  readonly #unanswered = new Map<number, { resolve(): void; reject(error: ApiError): void }>();
  #pinger: ReturnType<typeof setInterval> | undefined;
  #ticker: ReturnType<typeof setInterval> | undefined;

  /** What carries inputs and ticks now. It is always the socket in Node, which has no WebRTC. */
  get transport(): TransportKind {
    return this.#transport?.kind ?? "socket";
  }

  /**
   * Sends a battle's message by the best transport. Unless it may be lost, it arrives once and in order,
   * for as long as the socket lasts.
   * @internal
   */
  post(request: Request, { mayBeLost = false } = {}): void {
    this.#transport?.send(request, mayBeLost);
  }

  /** Resolves when the server has done it, and rejects with an ApiError that says why not. */
  ask(request: LobbyRequest): Promise<void> {
    return this.#request(request);
  }

  /** Gives up the place. After close(), it is kept for a return. */
  async leave(): Promise<void> {
    // The socket may close before the answer comes. Close anyway, since reconnecting would join the room again.
    await this.#request({ type: "leave" }).catch(() => {});
    this.close();
  }

  /** For a page that shows the lobby while the engine loads. */
  useEngine(engine: Engine): void {
    this.#engine = engine;
    if (this.#underWay) this.post({ type: "resync" });
  }

  /** While away, as in a hidden tab, the keys are released and the room does not wait. */
  setAway(away: boolean): void {
    this.#away = away;
    if (away && this.#underWay) this.post({ type: "away" });
  }

  /** Plays the ticks that are due. A page calls it just before it draws, and a timer stands in when nothing does. */
  advance(): void {
    this.#advancedAt = performance.now();
    this.#play();
  }

  protected query(): string {
    return "";
  }

  protected receive(message: RoomMessage | TransportMessage): void {
    switch (message.type) {
      case "answer":
      case "packet":
        this.#transport?.receive(message);
        break;
      case "room":
        this.#update(message.room);
        break;
      case "lines": {
        const fresh = message.lines.filter(({ seq }) => seq > this.#lastLine);
        this.#lastLine = fresh.at(-1)?.seq ?? this.#lastLine;
        if (fresh.length > 0) this.options.onLines?.(fresh);
        break;
      }
      case "done":
      case "refused": {
        const asked = this.#unanswered.get(message.id ?? 0);
        this.#unanswered.delete(message.id ?? 0);
        if (message.type === "done") asked?.resolve();
        else asked?.reject(new ApiError(409, message.reason ?? "The server refused."));
        break;
      }
      case "ping":
        this.send({ type: "pong", at: message.at });
        break;
      case "pong":
        this.progress();
        this.#roundTrips = [...this.#roundTrips, performance.now() - message.at].slice(-keptPings);
        this.ping = Math.max(0, median(this.#roundTrips));
        break;
      case "snapshot":
        this.#guarded(() => this.#restore(message));
        break;
      case "ticks":
        if (message.battle !== this.drive?.battle) break;
        this.drive.receive(message);
        // A hidden tab's timers hardly run.
        if (this.#away) this.#play();
        // The last ticks may come after the lobby has told of the end.
        if (!this.#underWay) this.#guarded(() => this.drive?.finish());
        break;
      case "steps":
        this.options.onSteps?.(message);
        break;
      case "difference":
        this.options.onDifference?.(message.seq, message.fields);
        break;
    }
  }

  protected override dropped(): void {
    clearInterval(this.#pinger);
    clearInterval(this.#ticker);
    this.#pinger = undefined;
    this.#ticker = undefined;
    this.#transport?.close();
    this.#transport = undefined;
    for (const { reject } of this.#unanswered.values()) reject(new ApiError(0, "The connection dropped."));
    this.#unanswered.clear();
  }

  get #underWay(): boolean {
    const { lobby } = this;
    if (!lobby || !isUnderWay(lobby)) return false;
    return lobby.battle?.seats.some(({ member }) => member === lobby.you) ?? false;
  }

  #request(request: Request): Promise<void> {
    if (this.state !== "connected") return Promise.reject(new ApiError(0, "You are not connected to the room."));
    const id = ++this.#requests;
    this.send({ ...request, id });
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  }

  #update(lobby: Lobby): void {
    this.lobby = lobby;
    this.#transport ??= new Transport({
      write: (message) => this.send(message),
      deliver: (message) => {
        this.heardAt = performance.now();
        this.receive(message as RoomMessage);
      },
      roundTripMs: () => this.ping,
      changed: (kind) => this.options.onTransport?.(kind),
    });
    if (!this.#pinger) {
      const ping = () => this.post({ type: "ping", at: Math.round(performance.now()) });
      this.#pinger = setInterval(ping, pingEveryMs);
      ping();
    }
    if (!this.#underWay || lobby.battle?.number !== this.drive?.battle) {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
      this.#guarded(() => this.drive?.finish());
    }
    this.options.onLobby?.(lobby);
  }

  #restore(snapshot: SnapshotMessage): void {
    const { battle, settings } = this.lobby ?? {};
    if (!this.#engine || !settings || battle?.number !== snapshot.battle || !this.#underWay) return;
    if (this.drive?.battle === snapshot.battle) this.drive.restore(snapshot);
    else this.drive = new Drive(this.#engine, this, this.options, settings, battle.seats, snapshot);
    // The timer plays ticks only while the page is not drawing. If it read the keys between two pictures,
    // a key that was pressed just afterwards would be shown one picture later.
    const playIfIdle = () => {
      if (performance.now() - this.#advancedAt > slowFrameMs) this.#play();
    };
    this.#ticker ??= setInterval(playIfIdle, 500 / settings.pace);
    if (this.#away) this.post({ type: "away" });
  }

  #play(): void {
    if (this.#ticker) this.#guarded(() => this.drive?.advance(this.#away));
  }

  /** An engine that fails, as when the server has been upgraded under a page, would fail again. */
  #guarded(play: () => void): void {
    try {
      play();
    } catch (error) {
      this.fail(`The battle cannot be played here: ${error instanceof Error ? error.message : error}`);
    }
  }
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor((sorted.length - 1) / 2)] ?? 0;
}

import { isUnderWay } from "../lobby.ts";
import type { Room, RoomOptions } from "../room.ts";
import type { Battle, Line, Room as Lobby } from "../room-types.ts";
import type { Rooms } from "../rooms.ts";
import { type Checkpoint, LiveMatch } from "./live.ts";
import { Match, type Rules } from "./match.ts";
import { Mirror } from "./mirror.ts";
import { Replay } from "./replay.ts";

export interface SendOptions {
  /** It is sent once, and dropped if it is lost or over the rate. That suits what the next action will outdate. */
  mayBeLost?: boolean;
  /** Which of the page's seats acts, if it has two. */
  seat?: number;
}

const keptLines = 200;
const advanceEveryMs = 10;
const replayRetryMs = 2000;

/**
 * A game that the server knows nothing about, as one page has it: a room with its matches, or a replay.
 * It fires "change" whenever the room or the match has been replaced or has changed, but not for each step.
 */
export class Game<State> extends EventTarget {
  /** Its lobby and chat are those of any room. */
  room: Room | undefined;
  /** The room's match under way, or the last that this page has followed. */
  live: LiveMatch<State> | undefined;
  replay: Replay<State> | undefined;
  /** The latest lines of the room's chat and log. */
  lines: Line[] = [];
  /** Why the game cannot go on here, fit to show to a person. */
  failure: string | undefined;

  readonly #rooms: Rooms;
  readonly #rules: Rules<State>;
  readonly #stepMs: number;
  readonly #timer = setInterval(() => this.#advance(), advanceEveryMs);
  #mirror: Mirror | undefined;
  #checkpoint: Checkpoint<State> | undefined;
  #paused = false;
  #fetchedAt = Number.NEGATIVE_INFINITY;

  /** joinGame() makes one for a page. Elsewhere, call join() or watch() on a new one. */
  constructor(rooms: Rooms, rules: Rules<State>, stepMs = 50) {
    super();
    this.#rooms = rooms;
    this.#rules = rules;
    this.#stepMs = stepMs;
  }

  /** The match to draw. There is none before the first has started. */
  get match(): Match<State> | undefined {
    return (this.replay ?? this.live)?.match;
  }

  /** How far the clock has run since the latest step, from 0 to 1, for drawing between steps. */
  get fraction(): number {
    return (this.replay ?? this.live)?.fraction ?? 0;
  }

  /** This page's seat in the match, unless it only watches. */
  get seat(): number | undefined {
    return this.live?.seats[0];
  }

  /** Joins a room. With a checkpoint of its match, it needs only the later steps. */
  join(roomId: string, checkpoint?: Checkpoint<State>): this {
    this.#checkpoint = checkpoint;
    const options: RoomOptions = {
      onLobby: (lobby) => this.#guarded(() => this.#follow(lobby)),
      onLines: (lines) => {
        this.lines = [...this.lines, ...lines].slice(-keptLines);
        this.#changed();
      },
      onSteps: (message) => {
        if (message.battle === this.live?.battle) this.live.receive(message);
        // A hidden tab's timers hardly run.
        this.#advance();
      },
      onState: (state) => {
        if (state === "connected") this.live?.reconnected();
        this.#changed();
      },
      onTransport: () => this.#changed(),
      onFailed: (reason) => this.#fail(reason),
    };
    this.room = this.#rooms.join(roomId, options);
    return this;
  }

  /** Plays a finished match's replay. */
  async watch(watchToken: string): Promise<Replay<State>> {
    this.replay = new Replay(this.#rules, await this.#rooms.gameReplay(watchToken));
    this.#changed();
    return this.replay;
  }

  /**
   * Sends an action, which is any value that JSON can hold. Every page gets it in the same step, exactly once.
   * It is ignored unless this page has a seat in a match under way.
   */
  send(action: unknown, { mayBeLost = false, seat = this.seat ?? -1 }: SendOptions = {}): void {
    this.live?.send(["a", action], seat, mayBeLost);
  }

  /** Sends the keys and the pointer on an element, which every page then finds in each step's `inputs`. */
  mirror(element: HTMLElement): void {
    this.#mirror?.stop();
    this.#mirror = new Mirror(element, this.#stepMs, (payload, mayBeLost) => {
      this.live?.send(payload, this.seat ?? -1, mayBeLost);
    });
    if (this.seat !== undefined) this.#mirror.begin();
  }

  /** Where this page stands in the match under way, for join() after a reload. */
  checkpoint(): Checkpoint<State> | undefined {
    return this.live?.checkpoint() ?? this.#checkpoint;
  }

  /** Stops playing here. The member keeps their place in the room. */
  close(): void {
    clearInterval(this.#timer);
    this.#mirror?.stop();
    this.room?.close();
  }

  #follow(lobby: Lobby): void {
    const { battle, you } = lobby;
    if (battle && isUnderWay(lobby) && this.room && battle.number !== this.live?.battle) {
      const players = battle.seats.map(({ name, team }) => ({ name, team }));
      const seats = battle.seats.flatMap(({ member }, seat) => (member === you ? [seat] : []));
      const match = new Match(this.#rules, battle.seed ?? 0, players);
      const checkpoint = this.#checkpoint?.battle === battle.number ? this.#checkpoint : undefined;
      this.#checkpoint = undefined;
      this.live = new LiveMatch(this.room, battle.number, match, seats, checkpoint);
      if (seats.length > 0) this.#mirror?.begin();
    }
    const resumed = this.#paused && !battle?.paused;
    if (resumed) this.#mirror?.focus();
    this.#paused = battle?.paused ?? false;
    this.#changed();
  }

  #advance(): void {
    const { live, replay } = this;
    const battle = this.room?.lobby?.battle;
    this.#guarded(() => {
      replay?.advance();
      if (!live || live.over || battle?.number !== live.battle) return;
      if (battle.state === "cancelled" || battle.state === "failed") live.finish(live.match.steps);
      if (battle.result && !live.finish(battle.result.ticks)) this.#fetchLastSteps(live, battle);
      live.advance();
    });
  }

  /** The worker has gone once a match is done, so a page that was behind takes the rest from the replay. */
  #fetchLastSteps(live: LiveMatch<State>, { watchToken }: Battle): void {
    if (performance.now() - this.#fetchedAt < replayRetryMs) return;
    this.#fetchedAt = Number.POSITIVE_INFINITY;
    this.#rooms.gameReplay(watchToken).then(
      ({ steps, log }) => {
        live.finish(steps, log);
        this.#fetchedAt = Number.NEGATIVE_INFINITY;
      },
      () => {
        this.#fetchedAt = performance.now();
      },
    );
  }

  /** Rules that have thrown have left their state half changed, so the game stops here. */
  #guarded(play: () => void): void {
    try {
      if (!this.failure) play();
    } catch (error) {
      this.#fail(`The game has stopped on this page: ${error instanceof Error ? error.message : error}`);
      throw error;
    }
  }

  #fail(reason: string): void {
    this.failure = reason;
    this.close();
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}

import type { Client } from "./client.ts";
import { Engine } from "./engine.ts";
import { segment } from "./path.ts";
import { Room, type RoomOptions } from "./room.ts";
import type { GameReplay, Listing, SetupChanges } from "./room-types.ts";

/** Live rooms. It stands apart from the client, so that a bundle without rooms leaves it all out. */
export class Rooms {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** The caller is its host. */
  create(settings: SetupChanges = {}): Promise<Listing> {
    return this.#client.request("POST", "/rooms", settings);
  }

  /** The rooms that anyone may find. */
  async listed(): Promise<Listing[]> {
    return (await this.#client.request<{ rooms: Listing[] }>("GET", "/rooms")).rooms;
  }

  /** The rooms that the caller is in. */
  async mine(): Promise<Listing[]> {
    return (await this.#client.request<{ rooms: Listing[] }>("GET", "/me/rooms")).rooms;
  }

  get(id: string): Promise<Listing> {
    return this.#client.request("GET", `/rooms/${segment(id)}`);
  }

  /** Joins a room, or returns to the same place in it. The caller must be signed in, if only as a guest. */
  join(id: string, options: RoomOptions = {}): Room {
    return this.#client.link(Room, `/ws/rooms/${segment(id)}`, options);
  }

  /** A finished match of a game other than tanks. */
  gameReplay(watchToken: string): Promise<GameReplay> {
    return this.#client.request("GET", `/watch/${segment(watchToken)}/game`);
  }

  /** Loads the server's rules, which driving needs. Each room that is open at once needs its own. */
  async engine(): Promise<Engine> {
    return Engine.from(await this.#client.download("/engine.wasm"));
  }
}

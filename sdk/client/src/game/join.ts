import { Client } from "../client.ts";
import { ApiError } from "../problem.ts";
import type { Game as GameSettings, SetupChanges } from "../room-types.ts";
import { Rooms } from "../rooms.ts";
import { readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { Game } from "./game.ts";
import type { Rules } from "./match.ts";
import { showFailure, showPanel } from "./panel.ts";
import { stored } from "./storage.ts";

export interface GameOptions<State> extends Rules<State>, Pick<GameSettings, "name" | "minPlayers" | "maxPlayers"> {
  /** Any address on the gunheat server. */
  server: string;
  /** The milliseconds from one step to the next, from 25 to 100. 50 unless given. */
  stepMs?: number;
  /** The element in which to show the lobby and the chat, or a replay's controls. */
  lobby?: HTMLElement;
  /** The settings of a room that this page opens. */
  settings?: Pick<SetupChanges, "name" | "listed" | "approval" | "randomTeams" | "countdown" | "delay">;
  /** Whom to play as. Without it, the page has a guest of its own. */
  token?: string;
}

/**
 * Puts a game on a page. It joins the room that the address names after "#room=", or opens one and puts that in
 * the address. After "#replay=" it plays a replay instead.
 */
export async function joinGame<State>(options: GameOptions<State>): Promise<Game<State>> {
  const client = new Client(options.server, { token: options.token, cookie: false });
  const game = new Game(new Rooms(client), options, options.stepMs);
  const linked = new URLSearchParams(location.hash.slice(1));
  addEventListener("hashchange", () => {
    const now = new URLSearchParams(location.hash.slice(1));
    if (now.has("room") || now.has("replay")) location.reload();
  });
  try {
    const watchToken = linked.get("replay");
    if (watchToken) checkGame((await game.watch(watchToken)).record.game, options);
    else await enter(game, client, linked.get("room"), options);
  } catch (cause) {
    game.close();
    const unreachable = cause instanceof ApiError && cause.status === 0;
    const advice = `The server could not be reached, or was not started with --game-origin ${location.origin}`;
    const error = unreachable ? new ApiError(0, advice, { cause }) : cause;
    if (options.lobby) showFailure(options.lobby, error);
    throw error;
  }
  if (options.lobby) showPanel(options.lobby, game);
  return game;
}

async function enter<State>(game: Game<State>, client: Client, linked: string | null, options: GameOptions<State>) {
  const rooms = new Rooms(client);
  // The room is looked up first, so that a dead link does not create a guest.
  if (linked) checkGame((await rooms.get(linked)).settings.game, options);
  if (!options.token) await becomeGuest(client, `gunheat-guest ${new URL(options.server).origin}`);
  const id = linked || (await open(rooms, options));
  const key = `gunheat-checkpoint ${id}`;
  const saved = stored(() => sessionStorage.getItem(key));
  // A copy of this tab must not find it too.
  const forget = () => stored(() => sessionStorage.removeItem(key));
  forget();
  game.join(id, saved ? readCheckpoint(saved) : undefined);
  addEventListener("pageshow", forget);
  addEventListener("pagehide", () => {
    const checkpoint = game.failure ? undefined : game.checkpoint();
    if (checkpoint) stored(() => sessionStorage.setItem(key, writeCheckpoint(checkpoint)));
  });
  addEventListener("online", () => game.room?.retryNow());
}

async function becomeGuest(client: Client, key: string): Promise<void> {
  client.token = stored(() => localStorage.getItem(key)) ?? undefined;
  await client.ensureSignedIn();
  stored(() => localStorage.setItem(key, client.token ?? ""));
}

async function open<State>(rooms: Rooms, options: GameOptions<State>): Promise<string> {
  const { name, stepMs, minPlayers, maxPlayers, settings } = options;
  const url = location.origin + location.pathname;
  const { id } = await rooms.create({ ...settings, game: { name, url, step: stepMs, minPlayers, maxPlayers } });
  history.replaceState(history.state, "", `#room=${id}`);
  return id;
}

function checkGame<State>(found: GameSettings | undefined, { name }: GameOptions<State>): void {
  if (found?.name !== name.trim()) throw new Error(`This link is for ${found?.name ?? "tanks"}, and not for ${name}.`);
}

export type { Account, Admin } from "./account.ts";
export { Client, type ClientOptions } from "./client.ts";
/** @internal */
export { guardDoubleClicks } from "./double-click.ts";
export type { Desync, Drive, DriveOptions } from "./drive.ts";
export { Engine } from "./engine.ts";
export type * from "./frames.ts";
export { Game, type SendOptions } from "./game/game.ts";
export { type GameOptions, joinGame } from "./game/join.ts";
export type { Checkpoint, LiveMatch } from "./game/live.ts";
export type {
  GameDesync,
  Match as GameMatch,
  MirroredInput,
  Rules as GameRules,
  Step as GameStep,
} from "./game/match.ts";
export { Replay } from "./game/replay.ts";
export { HouseBots } from "./house.ts";
export { Key } from "./inputs.ts";
export { Comparisons, Ladders, Tournaments } from "./league.ts";
export type * from "./league-resources.ts";
export type { Lessons } from "./lessons.ts";
export { backoffMs, type LinkOptions, type LinkState } from "./link.ts";
export { isUnderWay, TeamChat, teamOf } from "./lobby.ts";
export type { Mailbox, MailboxOptions } from "./mailbox.ts";
export type { Paging } from "./path.ts";
export { ApiError } from "./problem.ts";
export type * from "./resources.ts";
export type { LobbyRequest, Room, RoomOptions } from "./room.ts";
export type {
  Battle as RoomBattle,
  Clock,
  GameReplay,
  Input,
  Line,
  Listing,
  Member as RoomMember,
  Room as Lobby,
  Seat as RoomSeat,
  Setup as RoomSettings,
  Sighting,
} from "./room-types.ts";
export { Rooms } from "./rooms.ts";
export type { Senses } from "./senses.ts";
export type { TransportKind } from "./transport.ts";
export { Watch, type WatchOptions } from "./watch.ts";

import { type Lobby, type RoomMember, type RoomSeat, type RoomSettings, Rooms, type Seat } from "gunheat-client";
import { isUnfinished } from "../player/outcome.ts";
import { server } from "../server.ts";
import { plural } from "../ui/format.ts";

export const rooms = new Rooms(server);

export const memberOf = ({ members }: Lobby, id: number | undefined): RoomMember | undefined =>
  members.find((member) => member.id === id);

export const isUnderWay = ({ battle }: Lobby) => isUnfinished(battle);

/** A room's seats as the arena and the results take them. */
export function shownSeats(seats: RoomSeat[], you: number): Seat[] {
  return seats.map(({ name, bot = "", team, member }) => ({
    name,
    bot,
    team,
    language: "",
    driver: !bot,
    mine: member === you,
  }));
}

export function summaryOf({ sync, pace, rounds, fog }: RoomSettings): string {
  return [plural(rounds, "round"), `${pace} ticks a second`, sync, ...(fog ? ["radar only"] : [])].join(" · ");
}

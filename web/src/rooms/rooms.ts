import { type Lobby, type RoomMember, type RoomSeat, type RoomSettings, Rooms, type Seat } from "gunheat-client";
import { server } from "../server.ts";
import { plural } from "../ui/format.ts";

export const rooms = new Rooms(server);

export const memberOf = ({ members }: Lobby, id: number | undefined): RoomMember | undefined =>
  members.find((member) => member.id === id);

/** Changes with whatever a request about the seats or a start could be refused for. */
export function lineUpState({ seats, settings, members, host }: Lobby): string {
  return JSON.stringify([seats, settings, host, members.map(({ ready, connected }) => ready && connected)]);
}

/** The viewer's places among some seats: the first driver's at the keyboard, and then the second's. */
export function seatsAtKeyboard(seats: RoomSeat[], you: number): number[] {
  const own = seats.filter(({ member }) => member === you).sort((a, b) => a.id - b.id);
  return own.map((seat) => seats.indexOf(seat));
}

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

import type { Room } from "./room.ts";
import type { Room as Lobby } from "./room-types.ts";

/** The room's battle has been started, and has not ended. */
export const isUnderWay = ({ battle }: Lobby) => battle?.state === "queued" || battle?.state === "running";

/** The members in the viewer's team, with the viewer. It is empty for someone in no team. */
export function teamOf(lobby: Lobby): number[] {
  const lobbySeats = lobby.settings.randomTeams > 0 ? [] : lobby.seats;
  const seats = (isUnderWay(lobby) && lobby.battle?.seats) || lobbySeats;
  const own = seats.find(({ member, team }) => member === lobby.you && team > 0);
  return seats.flatMap(({ member, team }) => (member && team === own?.team ? [member] : []));
}

/** Keeps a line of chat to the team that its writer had when they began it. */
export class TeamChat {
  readonly #room: Pick<Room, "ask" | "lobby" | "state">;
  #readers: number[] = [];

  constructor(room: Pick<Room, "ask" | "lobby" | "state">) {
    this.#room = room;
  }

  /** Call it when a line is begun, and when the writer chooses to send to their team. */
  begin(): void {
    const { lobby } = this.#room;
    this.#readers = lobby ? teamOf(lobby) : [];
  }

  /** Rejects if the team has gained someone. The writer then knows, so their next try is for the new team. */
  async send(text: string): Promise<void> {
    const meant = this.#readers;
    if (this.#room.state === "connected") this.begin();
    if (this.#readers.some((member) => !meant.includes(member))) {
      throw new Error("your team has changed since you began this line, so it was not sent");
    }
    await this.#room.ask({ type: "chat", text, toTeam: true, readers: this.#readers });
  }
}

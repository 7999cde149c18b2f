import type { Lobby, LobbyRequest, Room } from "gunheat-client";
import { messageOf } from "../ui/format.ts";
import { recall, remember } from "../ui/storage.ts";
import { isUnderWay } from "./rooms.ts";

/** Holds the id of the room in which "To my team only" is ticked, so that a reload does not untick it. */
const teamOnlyKey = "room.teamOnly";

/** The members in the viewer's team, with the viewer. It is empty for someone in no team. */
export function teamOf(lobby: Lobby): number[] {
  const lobbySeats = lobby.settings.randomTeams > 0 ? [] : lobby.seats;
  const seats = (isUnderWay(lobby) && lobby.battle?.seats) || lobbySeats;
  const own = seats.find(({ member, team }) => member === lobby.you && team > 0);
  return seats.flatMap(({ member, team }) => (member && team === own?.team ? [member] : []));
}

/** The line of chat that is being written. It is kept here, as the chat panel is remade for every battle. */
export class Composer {
  text = "";
  toTeam: boolean;
  /** Why the latest line was not sent. */
  refusal: string | undefined;
  /** The team as it was when the line was begun. The server sends a team's line to nobody else. */
  #readers: number[] = [];
  readonly #roomId: string;
  readonly #room: Room;
  readonly #changed: () => void;

  constructor(roomId: string, room: Room, changed: () => void) {
    this.#roomId = roomId;
    this.#room = room;
    this.#changed = changed;
    this.toTeam = recall(teamOnlyKey) === roomId;
  }

  type(text: string): void {
    if (this.text === "") this.#noteTeam();
    this.text = text;
    this.#changed();
  }

  setToTeam(toTeam: boolean): void {
    this.toTeam = toTeam;
    remember(teamOnlyKey, toTeam ? this.#roomId : "");
    this.#noteTeam();
    this.#changed();
  }

  async send(): Promise<void> {
    const text = this.text.trim();
    this.text = "";
    this.refusal = undefined;
    this.#changed();
    if (!text) return;
    try {
      await this.#room.ask({ type: "chat", text, ...this.#audience() });
    } catch (error) {
      this.refusal = messageOf(error);
      this.text ||= text;
      this.#changed();
    }
  }

  /** Throws if the team has gained someone. The writer then knows, so their next try is for the new team. */
  #audience(): Pick<LobbyRequest, "toTeam" | "readers"> {
    if (!this.toTeam) return {};
    const meant = this.#readers;
    if (this.#room.state === "connected") this.#noteTeam();
    if (this.#readers.some((member) => !meant.includes(member))) {
      throw new Error("your team has changed since you began this line, so it was not sent");
    }
    return { toTeam: true, readers: this.#readers };
  }

  #noteTeam(): void {
    const { lobby } = this.#room;
    this.#readers = lobby ? teamOf(lobby) : [];
  }
}

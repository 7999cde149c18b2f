import { type Room, TeamChat } from "gunheat-client";
import { messageOf } from "../ui/format.ts";
import { recall, remember } from "../ui/storage.ts";

/** Holds the id of the room in which "To my team only" is ticked, so that a reload does not untick it. */
const teamOnlyKey = "room.teamOnly";

/** The line of chat that is being written. It is kept here, as the chat panel is remade for every battle. */
export class Composer {
  text = "";
  toTeam: boolean;
  /** Why the latest line was not sent. */
  refusal: string | undefined;
  readonly #teamChat: TeamChat;
  readonly #roomId: string;
  readonly #room: Room;
  readonly #changed: () => void;

  constructor(roomId: string, room: Room, changed: () => void) {
    this.#roomId = roomId;
    this.#room = room;
    this.#teamChat = new TeamChat(room);
    this.#changed = changed;
    this.toTeam = recall(teamOnlyKey) === roomId;
  }

  type(text: string): void {
    if (this.text === "") this.#teamChat.begin();
    this.text = text;
    this.#changed();
  }

  setToTeam(toTeam: boolean): void {
    this.toTeam = toTeam;
    remember(teamOnlyKey, toTeam ? this.#roomId : "");
    this.#teamChat.begin();
    this.#changed();
  }

  async send(): Promise<void> {
    const text = this.text.trim();
    this.text = "";
    this.refusal = undefined;
    this.#changed();
    if (!text) return;
    try {
      if (this.toTeam) await this.#teamChat.send(text);
      else await this.#room.ask({ type: "chat", text });
    } catch (error) {
      this.refusal = messageOf(error);
      this.text ||= text;
      this.#changed();
    }
  }
}

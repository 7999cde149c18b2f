import { guardDoubleClicks } from "../double-click.ts";
import { isUnderWay, TeamChat } from "../lobby.ts";
import type { LobbyRequest, Room } from "../room.ts";
import type { Line, Room as Lobby, Member } from "../room-types.ts";
import { button, type Content, checkbox, choice, element, fill, refiller, textForm } from "./elements.ts";
import type { Game } from "./game.ts";
import { stored } from "./storage.ts";

const teams = ["Alone", "Team A", "Team B", "Team C", "Team D"];

const selfIn = ({ members, you }: Lobby) => members.find(({ id }) => id === you);

/** A plain lobby for a game's page. The server has all its rules, and says why it refuses anything. */
export class LobbyPanel<State> {
  readonly #game: Game<State>;
  readonly #room: Room;
  readonly #status = element("p", { role: "status" });
  readonly #alert = element("p", { role: "alert" });
  readonly #controls = element("div", { className: "gunheat-row" });
  readonly #members = element("ul", { ariaLabel: "Players" });
  readonly #settings = element("div", { className: "gunheat-row" });
  readonly #link = element("small");
  readonly #lines = element("div", { role: "log", ariaLabel: "Chat", tabIndex: 0 });
  readonly #refill = {
    controls: refiller(this.#controls),
    members: refiller(this.#members),
    settings: refiller(this.#settings),
  };
  /** Why the latest request was refused. It is shown until the room changes. */
  #refusal = "";
  #shownRoom = "";
  #shownLine = 0;

  constructor(parent: HTMLElement, game: Game<State>, room: Room) {
    this.#game = game;
    this.#room = room;
    const invite = element("input", { ariaLabel: "Link to this room", readOnly: true, value: location.href });
    invite.onfocus = () => invite.select();
    guardDoubleClicks(parent);
    fill(
      parent,
      this.#status,
      this.#alert,
      this.#controls,
      this.#members,
      this.#settings,
      element("form", { onsubmit: (event) => event.preventDefault() }, "Invite", invite),
      textForm("Nickname", "Change", 24, (text) => this.#ask({ type: "nickname", text })),
      this.#lines,
      this.#chatForm(),
      this.#link,
    );
  }

  refresh(): void {
    const { lobby } = this.#room;
    setText(this.#status, this.#describe(lobby));
    if (!lobby) return;
    const transport = this.#room.transport === "datagrams" ? "datagrams" : "the socket";
    setText(this.#link, `Ping: ${Math.round(this.#room.ping)} ms, over ${transport}`);
    // The members' pings change all the time, and are not shown.
    const key = JSON.stringify({ ...lobby, members: lobby.members.map((member) => ({ ...member, ping: 0 })) });
    if (key !== this.#shownRoom) this.#refusal = "";
    this.#shownRoom = key;
    setText(this.#alert, this.#refusal || this.#trouble());
    this.#refill.controls(key, () => this.#buttons(lobby));
    this.#refill.members(key, () => lobby.members.map((member) => this.#row(lobby, member)));
    this.#refill.settings([lobby.host, lobby.settings], () => this.#switches(lobby));
    this.#addLines(this.#game.lines.filter(({ seq }) => seq > this.#shownLine));
  }

  #describe(lobby: Lobby | undefined): string {
    const { live } = this.#game;
    if (this.#room.reason) return "Reconnecting…";
    if (!lobby) return "Joining…";
    if (selfIn(lobby)?.admission !== "admitted") return "Waiting for the host to let you in";
    if (!live || !isUnderWay(lobby))
      return lobby.host === lobby.you ? "Start when all are ready" : "The host will start";
    if (lobby.battle?.paused || live.clock.state === "paused") return "Paused";
    if (live.match.ending) return "Waiting for the other players to finish";
    if (live.catchingUp) return "Catching up…";
    if (live.clock.state === "counting")
      return live.wait > 0 ? `Starting in ${Math.ceil(live.wait / 1000)}` : "Starting…";
    return live.seats.length > 0 ? "Playing" : "Watching";
  }

  #trouble(): string {
    const { live } = this.#game;
    if (live?.spent) return "You have sent all that one match can hold, and can only watch the rest.";
    const desync = live?.match.desyncs[0];
    if (!desync) return "";
    const [first, second] = desync.seats.map((seat) => live.match.players[seat]?.name);
    return `The games of ${first} and ${second} have differed since step ${desync.steps}. A reload may mend that.`;
  }

  #buttons(lobby: Lobby): Content[] {
    const { battle, seats, you } = lobby;
    const self = selfIn(lobby);
    const hosting = lobby.host === you;
    const seated = seats.some(({ member }) => member === you);
    if (self?.admission !== "admitted") return [];
    if (isUnderWay(lobby)) {
      if (!hosting) return [];
      const pause = battle?.paused
        ? this.#button("Resume", { type: "resume" })
        : this.#button("Pause", { type: "pause" });
      return [pause, this.#button("Stop", { type: "stop" }, "Stop the match? It will have no result and no replay.")];
    }
    const replay = `#replay=${battle?.watchToken}`;
    return [
      hosting && this.#button(battle ? "Rematch" : "Start", { type: "start" }),
      !hosting && seated && this.#button(self.ready ? "Not ready" : "Ready", { type: "ready", ready: !self.ready }),
      !seated && this.#button("Take a seat", { type: "sit" }),
      button("Leave", () => void this.#leave()),
      battle?.state === "done" && element("a", { href: replay, target: "_blank" }, "Replay"),
    ];
  }

  #row(lobby: Lobby, { id, name, admission, ready, connected }: Member): HTMLElement {
    const hosting = lobby.host === lobby.you;
    const underWay = isUnderWay(lobby);
    const seat = (underWay ? lobby.battle?.seats : lobby.seats)?.find(({ member }) => member === id);
    const waiting = admission !== "admitted";
    const mayMove = seat && !underWay && (hosting || id === lobby.you);
    const mayDecide = hosting && !waiting && id !== lobby.you;
    const notes = [
      id === lobby.you && "you",
      id === lobby.host && "host",
      waiting && "at the door",
      !waiting && !seat && selfIn(lobby)?.admission === "admitted" && "watching",
      !connected && "away",
      ready && "ready",
      seat && !mayMove && seat.team > 0 && teams[seat.team],
    ].filter(Boolean);
    const chooseTeam = (team: number) => void this.#ask({ type: "team", seat: seat?.id, team });
    const forGood = `Keep ${name} out of this room for good?`;
    return element(
      "li",
      {},
      element("span", {}, element("bdi", {}, name), notes.length > 0 && ` (${notes.join(", ")})`),
      mayMove && !lobby.settings.randomTeams && choice(`${name}'s team`, teams, seat.team, chooseTeam),
      mayMove && this.#button(id === lobby.you ? "Watch" : "Unseat", { type: "stand", seat: seat.id }),
      hosting && waiting && this.#button("Let in", { type: "approve", member: id }),
      hosting && waiting && this.#button("Refuse", { type: "refuse", member: id }, forGood),
      mayDecide && !underWay && this.#button("Make host", { type: "host", member: id }, `Make ${name} the host?`),
      mayDecide && this.#button("Kick", { type: "kick", member: id }, forGood),
    );
  }

  #switches({ host, you, settings }: Lobby): Content[] {
    if (host !== you) return [];
    const change = (changes: LobbyRequest["settings"]) => void this.#ask({ type: "settings", settings: changes });
    return [
      checkbox("Ask the host", settings.approval, (approval) => change({ approval })),
      checkbox("Random teams", settings.randomTeams > 0, (random) => change({ randomTeams: random ? 2 : 0 })),
      checkbox("Listed", settings.listed, (listed) => change({ listed })),
    ];
  }

  #addLines(lines: Line[]): void {
    const log = this.#lines;
    for (const { seq, kind, from, text } of lines) {
      const speaker = element("b", {}, element("bdi", {}, from), kind === "team" ? " (team): " : ": ");
      log.append(element("div", {}, kind !== "log" && speaker, element(kind === "log" ? "i" : "bdi", {}, text)));
      this.#shownLine = seq;
    }
    while (log.children.length > this.#game.lines.length) log.firstChild?.remove();
    if (lines.length > 0) log.scrollTop = log.scrollHeight;
  }

  #chatForm(): HTMLElement {
    const teamChat = new TeamChat(this.#room);
    // A reload must not untick the box.
    const key = `gunheat-team-only ${location.hash}`;
    let toTeam = Boolean(stored(() => sessionStorage.getItem(key)));
    const say = (text: string) => (toTeam ? this.#showRefusal(teamChat.send(text)) : this.#ask({ type: "chat", text }));
    const form = textForm("Say something", "Send", 500, say);
    form.addEventListener("beforeinput", ({ target }) => {
      if (target instanceof HTMLInputElement && target.value === "") teamChat.begin();
    });
    const box = checkbox("To my team", toTeam, (checked) => {
      toTeam = checked;
      teamChat.begin();
      stored(() => sessionStorage.setItem(key, checked ? "yes" : ""));
    });
    form.append(box);
    return form;
  }

  async #leave(): Promise<void> {
    await this.#room.leave();
    this.#game.failure = "You have left the room.";
    this.#game.close();
  }

  #button(words: string, request: LobbyRequest, question?: string): HTMLElement {
    return button(words, () => {
      if (!question || confirm(question)) void this.#ask(request);
    });
  }

  #ask(request: LobbyRequest): Promise<boolean> {
    return this.#showRefusal(this.#room.ask(request));
  }

  /** Resolves to whether a request was done. */
  async #showRefusal(answer: Promise<void>): Promise<boolean> {
    try {
      await answer;
      this.#refusal = "";
    } catch (error) {
      this.#refusal = error instanceof Error ? error.message : String(error);
    }
    this.refresh();
    return this.#refusal === "";
  }
}

/** Leaves the same text alone, so that a screen reader does not repeat it. */
function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

import type { Lobby, LobbyRequest, Room, RoomMember } from "gunheat-client";
import { Action } from "../ui/Action.tsx";
import { DialogButton, Field } from "../ui/Form.tsx";
import { Section } from "../ui/Page.tsx";

const goodPingMs = 80;
const fairPingMs = 200;

function qualityOf(ms: number): string {
  if (ms < goodPingMs) return "fast";
  return ms < fairPingMs ? "fair" : "slow";
}

/** Signal bars and a figure. */
export function Ping({ ms, connected }: { ms: number; connected: boolean }) {
  if (!connected) return <span class="ping none">offline</span>;
  return <span class={`ping ${qualityOf(ms)}`}>{ms > 0 ? `${Math.ceil(ms)} ms` : "online"}</span>;
}

/** Everyone who is in the room or waits to be let in, and what the host can do about them. */
export function People({ room, lobby }: { room: Room; lobby: Lobby }) {
  const { members, host, you } = lobby;
  const inside = (member: RoomMember) => Number(member.admission === "admitted");
  return (
    <Section title="Players">
      <ul class="rows people">
        {members
          .toSorted((a, b) => inside(a) - inside(b))
          .map((member) => (
            <li key={member.id} class={inside(member) ? "" : "fresh"}>
              <div class="row-main">
                <b>
                  <bdi>{member.name}</bdi>
                </b>{" "}
                {member.id === you && <span class="tag">★ you</span>}{" "}
                {member.id === host && <span class="chip">host</span>}
                {!inside(member) && (
                  <span class="chip plain">{member.admission === "held" ? "on hold" : "at the door"}</span>
                )}
              </div>
              <Ping ms={member.ping} connected={member.connected} />
              {member.id === you && <Nickname room={room} />}
              {host === you && member.id !== you && <MemberActions room={room} member={member} />}
            </li>
          ))}
      </ul>
    </Section>
  );
}

/** Lets friends tell one guest from another. */
export function Nickname({ room }: { room: Room }) {
  return (
    <DialogButton
      opener="Nickname"
      title="Choose a nickname"
      submit="Use it"
      onSubmit={(field) => room.ask({ type: "nickname", text: field("nickname") })}
    >
      <Field label="Nickname" name="nickname" maxLength={24} hint="It is for this room, and is shown after a ~." />
    </DialogButton>
  );
}

function MemberActions({ room, member: { id, name, admission } }: { room: Room; member: RoomMember }) {
  const action = (type: LobbyRequest["type"], words: string) => (
    <Action label={`${words}: ${name}`} run={() => room.ask({ type, member: id })}>
      {words}
    </Action>
  );
  return (
    <div class="actions row-extra">
      {admission !== "admitted" && action("approve", "Let in")}
      {admission === "waiting" && action("hold", "Hold")}
      {admission !== "admitted" && action("refuse", "Refuse")}
      {admission === "admitted" && (
        <>
          {action("host", "Make host")}
          <DialogButton
            opener="Kick"
            title={`Kick ${name}?`}
            submit="Kick them"
            tone="danger"
            onSubmit={() => room.ask({ type: "kick", member: id })}
          >
            <p>They cannot come back to this room.</p>
          </DialogButton>
        </>
      )}
    </div>
  );
}

import { isUnderWay, type Lobby, type LobbyRequest, type Room, type RoomMember } from "gunheat-client";
import { Action } from "../ui/Action.tsx";
import { DialogButton } from "../ui/Form.tsx";
import { Section } from "../ui/Page.tsx";
import { NicknameButton } from "./Nickname.tsx";
import type { RoomSession } from "./roomSession.ts";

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
export function People({ session, lobby }: { session: RoomSession; lobby: Lobby }) {
  const { room } = session;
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
              {member.id === you && <NicknameButton session={session} />}
              {host === you && member.id !== you && member !== knocker(lobby) && (
                <MemberActions room={room} member={member} />
              )}
            </li>
          ))}
      </ul>
    </Section>
  );
}

/** The newcomer whom the host is asked about above a battle, where the list of players is out of sight. */
function knocker(lobby: Lobby): RoomMember | undefined {
  if (lobby.host !== lobby.you || !isUnderWay(lobby)) return undefined;
  return lobby.members.find(({ admission, connected }) => connected && admission === "waiting");
}

export function Knock({ room, lobby }: { room: Room; lobby: Lobby }) {
  const member = knocker(lobby);
  if (!member) return null;
  return (
    <section key={member.id} class="knock" aria-label="At the door">
      <span role="status">
        <bdi>{member.name}</bdi> asks to join
      </span>
      {/* This may appear under a finger, so it leaves out the refusal, which is for good. */}
      <div class="actions">
        <MemberAction room={room} member={member} type="approve" words="Let in" />
        <MemberAction room={room} member={member} type="hold" words="Hold" />
      </div>
    </section>
  );
}

interface MemberProps {
  room: Room;
  member: RoomMember;
}

function MemberAction({ room, member, type, words }: MemberProps & { type: LobbyRequest["type"]; words: string }) {
  return (
    <Action label={`${words}: ${member.name}`} run={() => room.ask({ type, member: member.id })}>
      {words}
    </Action>
  );
}

function MemberActions({ room, member }: MemberProps) {
  const { id, name, admission } = member;
  const action = (type: LobbyRequest["type"], words: string) => (
    <MemberAction room={room} member={member} type={type} words={words} />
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

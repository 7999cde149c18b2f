import { guardDoubleClicks, isUnderWay, type Lobby, type Room } from "gunheat-client";
import { useEffect, useRef } from "preact/hooks";
import { usePlayer } from "../player/hooks.ts";
import { Viewer } from "../player/Viewer.tsx";
import { Action } from "../ui/Action.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { DialogButton, Field } from "../ui/Form.tsx";
import { sentence } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Notice } from "../ui/Notice.tsx";
import { linkBack } from "../ui/Visitor.tsx";
import { Chat } from "./Chat.tsx";
import { DrivingScreen } from "./DrivingScreen.tsx";
import { GameNotice } from "./GameNotice.tsx";
import { KeyHelp } from "./KeyHelp.tsx";
import { NicknameButton, NicknameDialog } from "./Nickname.tsx";
import { Outcome } from "./Outcome.tsx";
import { Knock, People } from "./People.tsx";
import { Rules } from "./Rules.tsx";
import { type RoomSession, useRoomSession } from "./roomSession.ts";
import { memberOf } from "./rooms.ts";
import { Seats } from "./Seats.tsx";

const otherRooms = (
  <a class="button" href="/rooms">
    Other rooms
  </a>
);

/** The close codes for one who was refused or kicked, and for a room that is gone. */
const noReturn = [4403, 4404, 4406, 4410];

export function RoomPage({ id }: { id: string }) {
  const session = useRoomSession(id);
  useEffect(() => guardDoubleClicks(document.body), []);
  return (
    <>
      <RoomOrNotice session={session} />
      {session.choosingNickname && session.room.state !== "failed" && <NicknameDialog session={session} />}
    </>
  );
}

function RoomOrNotice({ session }: { session: RoomSession }) {
  const { room, refusal, error } = session;
  const { lobby } = room;
  const reason = room.reason && sentence(room.reason);
  const withOthers = (href: string, words: string) => (
    <>
      <a class="button primary" href={href}>
        {words}
      </a>
      {otherRooms}
    </>
  );
  if (session.otherGame) return <GameNotice listing={session.otherGame} otherRooms={otherRooms} />;
  if (refusal === 404) {
    return (
      <Notice title="No room has this link" actions={otherRooms}>
        Check that the whole link was copied. If it was, the room has been closed.
      </Notice>
    );
  }
  if (refusal) {
    return (
      <Notice title="Sign in to join" actions={withOthers(linkBack("/signin"), "Sign in")}>
        {error}
      </Notice>
    );
  }
  if (room.state === "failed") {
    return (
      <Notice
        title="Disconnected"
        actions={noReturn.includes(room.closeCode ?? 0) ? otherRooms : withOthers(location.href, "Join again")}
      >
        {reason}
      </Notice>
    );
  }
  if (!lobby) {
    return (
      <Notice title="Joining the room…" actions={otherRooms}>
        {(error ?? reason) && `${error ?? reason} Trying again…`}
      </Notice>
    );
  }
  const { admission, name } = memberOf(lobby, lobby.you) ?? {};
  if (admission !== "admitted") {
    return (
      <Notice
        title="Waiting at the door"
        actions={
          <>
            <NicknameButton session={session} />
            <Action run={() => leave(room)}>Leave</Action>
          </>
        }
      >
        {reason ??
          (admission === "held"
            ? "The host has seen that you are here, and asks you to wait."
            : `The host of ${lobby.settings.name} has been asked to let you in, as ${name}.`)}
      </Notice>
    );
  }
  return <RoomView session={session} lobby={lobby} />;
}

async function leave(room: Room): Promise<void> {
  await room.leave();
  location.assign("/rooms");
}

function RoomView({ session, lobby }: { session: RoomSession; lobby: Lobby }) {
  const { room } = session;
  const { settings, battle, you } = lobby;
  const hosting = lobby.host === you;
  const underWay = battle && isUnderWay(lobby);
  const driving = underWay && battle.seats.some(({ member }) => member === you);
  const watched = useRef({ number: 0, fog: false });
  if (underWay && !driving) watched.current = { number: battle.number, fog: settings.fog };
  const { number, fog } = watched.current;
  // In fog, a spectator gets the last round only as the battle ends.
  const watching = battle?.number === number && (underWay || (fog && battle.state === "done"));
  useTitle(settings.name);
  return (
    <div class="room watch">
      <header class="watch-header">
        <div class="watch-title">
          <span class={`state ${session.noSignal ? "offline" : room.state}`} role="status" data-testid="state">
            {session.noSignal ? "no signal" : room.state}
          </span>
          <h1>
            <bdi>{settings.name}</bdi>
          </h1>
        </div>
        <div class="actions">
          <CopyField label="Link to this room" verb="Invite" value={`${location.origin}/rooms/${lobby.id}`} />
          {hosting && <HostActions room={room} lobby={lobby} />}
          <Action run={() => leave(room)}>Leave</Action>
        </div>
      </header>
      <Knock room={room} lobby={lobby} />
      {!driving && (room.reason ?? session.error) && (
        <p class="callout" role="alert">
          {room.reason ? `${sentence(room.reason)} Reconnecting…` : `You cannot drive yet. ${session.error}`}
        </p>
      )}
      {driving && <DrivingScreen key={battle.number} session={session} lobby={lobby} battle={battle} />}
      {watching && <SpectatorView key={battle.number} token={battle.watchToken} paused={battle.paused} />}
      {battle && !underWay && <Outcome room={room} lobby={lobby} battle={battle} engineLoaded={session.engineLoaded} />}
      <div class="room-columns">
        <div class="room-column">
          {!driving && <Seats room={room} lobby={lobby} engineLoaded={session.engineLoaded} />}
          <Rules
            settings={settings}
            underWay={isUnderWay(lobby)}
            change={hosting ? (settings) => room.ask({ type: "settings", settings }) : undefined}
          />
          <KeyHelp shared={(driving ? battle.seats : lobby.seats).filter(({ member }) => member === you).length > 1} />
        </div>
        <div class="room-column">
          <People session={session} lobby={lobby} />
          {!driving && <Chat session={session} lobby={lobby} />}
        </div>
      </div>
    </div>
  );
}

function HostActions({ room, lobby }: { room: Room; lobby: Lobby }) {
  const paused = lobby.battle?.paused;
  if (isUnderWay(lobby)) {
    return (
      <>
        <Action run={() => room.ask({ type: paused ? "resume" : "pause" })}>{paused ? "Resume" : "Pause"}</Action>
        <DialogButton
          opener="Stop"
          title="Stop the battle?"
          submit="Stop it"
          tone="danger"
          onSubmit={() => room.ask({ type: "stop" })}
        >
          <p>It will have no result. Everyone stays in the room.</p>
        </DialogButton>
      </>
    );
  }
  const rename = (field: (name: string) => string) => room.ask({ type: "settings", settings: { name: field("name") } });
  return (
    <>
      <DialogButton opener="Rename" title="Rename the room" submit="Rename" onSubmit={rename}>
        <Field label="Name" name="name" maxLength={60} defaultValue={lobby.settings.name} />
      </DialogButton>
      <DialogButton
        opener="Close"
        title="Close the room?"
        submit="Close it"
        tone="danger"
        onSubmit={() => room.ask({ type: "close" })}
      >
        <p>Everyone is sent away. Its battles and their replays stay.</p>
      </DialogButton>
    </>
  );
}

/** The battle, for a member who has no tank in it. */
function SpectatorView({ token, paused }: { token: string; paused: boolean }) {
  const player = usePlayer(token, {});
  return (
    <>
      {paused && <p class="callout">The host has paused the battle.</p>}
      {player.feed.battle?.fog && (
        <p class="callout">This room is radar only, so you see each round once it is over.</p>
      )}
      <Viewer player={player} />
    </>
  );
}

import type { Lobby, Room } from "gunheat-client";
import { useRequest } from "../ui/Action.tsx";
import { list } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { lineUpState, memberOf } from "./rooms.ts";

export interface StartBarProps {
  room: Room;
  lobby: Lobby;
  engineLoaded: boolean;
}

/** The host's button that starts a battle, or a driver's ready mark, with what is still missing. */
export function StartBar({ room, lobby, engineLoaded }: StartBarProps) {
  const { busy, alert, attempt } = useRequest(lineUpState(lobby));
  const { seats, members, host, you } = lobby;
  const seated = (id: number) => seats.some(({ member }) => member === id);
  const awaited = members.filter(({ id, ready, connected }) => id !== host && seated(id) && !(ready && connected));
  const ready = memberOf(lobby, you)?.ready ?? false;
  const loading = seated(you) && !engineLoaded;
  const hostVerb = lobby.battle ? "Rematch" : "Start";
  const status = () => {
    if (loading) return "Loading the engine…";
    if (seats.length < 2) return "A battle needs two tanks: invite someone, or add a bot.";
    if (awaited.length > 0) return `Waiting for ${list(awaited.map(({ id, name }) => (id === you ? "you" : name)))}.`;
    return you === host ? "Everyone is ready." : "Waiting for the host to start.";
  };
  return (
    <footer class="launch">
      <span role="status">{alert || status()}</span>
      {(you === host || seated(you)) && (
        <button
          type="button"
          class={`button large ${ready && you !== host ? "" : "primary"}`}
          disabled={loading}
          aria-disabled={busy}
          aria-pressed={you === host ? undefined : ready}
          onClick={() => attempt(() => room.ask(you === host ? { type: "start" } : { type: "ready", ready: !ready }))}
        >
          <Icon name={you === host ? "play" : "check"} />
          {you === host ? hostVerb : "Ready"}
        </button>
      )}
    </footer>
  );
}

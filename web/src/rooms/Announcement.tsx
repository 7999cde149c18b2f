import type { Drive, RoomBattle, Seat } from "gunheat-client";
import { Badge } from "../player/Badge.tsx";
import { StatusCard } from "../player/Overlay.tsx";
import { sideName } from "../player/outcome.ts";
import { list, sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { DriverKeys, Keys } from "./KeyHelp.tsx";
import type { RoomSession } from "./roomSession.ts";
import { isDead } from "./Standings.tsx";

/** A worker tells the clock at least twice a second. */
const overdueMs = 1000;

interface AnnouncementProps {
  session: RoomSession;
  battle: RoomBattle;
  drive: Drive | undefined;
  seats: Seat[];
}

/** What is said on top of the field: why nothing moves, or how the round has gone. It waits for what is confirmed. */
export function Announcement({ session, battle, drive, seats }: AnnouncementProps) {
  const { room, controls, engineLoaded, error } = session;
  if (room.state !== "connected") {
    return (
      <StatusCard title="Reconnecting…">
        <p>{room.reason && sentence(room.reason)} Your tank is waiting for you.</p>
      </StatusCard>
    );
  }
  if (battle.paused) return <StatusCard title="Paused by the host" emblem={<Icon name="pause" />} />;
  if (!engineLoaded) return <StatusCard title="Loading the engine…">{error}</StatusCard>;
  if (!drive) {
    return <StatusCard title={battle.state === "queued" ? "Waiting for a worker" : "Rolling out the tanks…"} />;
  }

  const { confirmed, clock } = drive;
  if (performance.now() - drive.heardAt > overdueMs) {
    return (
      <p class="banner" role="status">
        Waiting for the server…
      </p>
    );
  }
  if (clock.state === "paused") return <p class="banner delayed">Waiting for everyone to reconnect…</p>;
  if (clock.state === "counting") {
    return (
      <div class="countdown" role="status">
        <p>Round {confirmed.round + 1}</p>
        <p class="count">{Math.max(1, Math.ceil(drive.wait / 1000))}</p>
        {controls.seats.map((seat, driver) => (
          <p key={seat} class="countdown-keys">
            {controls.seats.length > 1 && <Badge seats={seats} seat={seat} />} <DriverKeys driver={driver} /> drive ·{" "}
            {driver === controls.seats.length - 1 && "the mouse aims · "}
            <Keys of={driver === 0 ? "Space" : "/"} /> fires
          </p>
        ))}
      </div>
    );
  }
  if (clock.state === "stalled") {
    return <p class="banner delayed">Waiting for {list((clock.late ?? []).map((seat) => seats[seat]?.name ?? ""))}…</p>;
  }
  if (confirmed.decided) {
    const winner = drive.winners?.[0];
    return (
      <p class="banner" role="status">
        <bdi>{winner === undefined ? "Nobody" : sideName(seats, winner)}</bdi> takes round {confirmed.round + 1}
      </p>
    );
  }
  if (drive.seats.every((seat) => isDead(drive, seat))) {
    return (
      <p class="banner" role="status">
        You are out of this round
      </p>
    );
  }
  return null;
}

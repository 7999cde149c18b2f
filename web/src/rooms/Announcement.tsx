import type { Drive, RoomBattle, Seat } from "gunheat-client";
import { StatusCard } from "../player/Overlay.tsx";
import { sideName } from "../player/outcome.ts";
import { list, sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Keys } from "./KeyHelp.tsx";
import type { RoomSession } from "./roomSession.ts";
import { isDead } from "./Standings.tsx";

interface AnnouncementProps {
  session: RoomSession;
  battle: RoomBattle;
  drive: Drive | undefined;
  seats: Seat[];
}

/** What is said on top of the field: why nothing moves, or how the round has gone. It waits for what is confirmed. */
export function Announcement({ session: { room, engineLoaded, error }, battle, drive, seats }: AnnouncementProps) {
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
  if (clock.state === "counting") {
    return (
      <div class="countdown" role="status">
        <p>Round {confirmed.round + 1}</p>
        <p class="count">{Math.max(1, Math.ceil(drive.wait / 1000))}</p>
        <p class="countdown-keys">
          <Keys of="W A S D" /> drive · {drive.seats.length > 1 ? "★ marks your tanks" : "the mouse aims"} ·{" "}
          <Keys of="Space" /> fires
        </p>
      </div>
    );
  }
  if (clock.state === "stalled") {
    return <p class="banner delayed">Waiting for {list((clock.late ?? []).map((seat) => seats[seat]?.name ?? ""))}…</p>;
  }
  if (confirmed.decided) {
    const winner = seats.findIndex((_, seat) => !isDead(drive, seat));
    return (
      <p class="banner" role="status">
        <bdi>{winner < 0 ? "Nobody" : sideName(seats, winner)}</bdi> takes round {confirmed.round + 1}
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

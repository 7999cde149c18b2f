import type { Drive, RoomBattle, Seat } from "gunheat-client";
import { Card } from "../player/Overlay.tsx";
import { sideName } from "../player/outcome.ts";
import { list, sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Keys } from "./KeyHelp.tsx";
import { isDead } from "./Standings.tsx";
import type { Visit } from "./visit.ts";

interface AnnouncementProps {
  visit: Visit;
  battle: RoomBattle;
  drive: Drive | undefined;
  seats: Seat[];
}

/** What is said on top of the field: why nothing moves, or how the round has gone. It waits for what is confirmed. */
export function Announcement({ visit: { room, engineLoaded, trouble }, battle, drive, seats }: AnnouncementProps) {
  if (room.state !== "connected")
    return (
      <Card title="Reconnecting…">
        <p>{room.reason && sentence(room.reason)} Your tank is waiting for you.</p>
      </Card>
    );
  if (battle.paused) return <Card title="Paused by the host" emblem={<Icon name="pause" />} />;
  if (!engineLoaded) return <Card title="Loading the engine…">{trouble}</Card>;
  if (!drive) return <Card title={battle.state === "queued" ? "Waiting for a worker" : "Rolling out the tanks…"} />;

  const { confirmed, clock } = drive;
  if (clock.state === "counting")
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
  if (clock.state === "stalled")
    return <p class="banner delayed">Waiting for {list((clock.late ?? []).map((seat) => seats[seat]?.name ?? ""))}…</p>;
  if (confirmed.decided) {
    const winner = seats.findIndex((_, seat) => !isDead(drive, seat));
    return (
      <p class="banner" role="status">
        <bdi>{winner < 0 ? "Nobody" : sideName(seats, winner)}</bdi> takes round {confirmed.round + 1}
      </p>
    );
  }
  if (drive.seats.every((seat) => isDead(drive, seat)))
    return (
      <p class="banner" role="status">
        You are out of this round
      </p>
    );
  return null;
}

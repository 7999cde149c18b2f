import type { Drive, Seat } from "gunheat-client";
import { Badge } from "../player/Badge.tsx";
import { plural, whole } from "../ui/format.ts";
import type { Controls } from "./controls.ts";
import { DriverKeys } from "./KeyHelp.tsx";
import { Ping } from "./People.tsx";
import type { RoomSession } from "./roomSession.ts";
import { TransportLabel } from "./TransportLabel.tsx";

/** That of a shot at full power. A round begins with more, which shows as a full bar. */
const fullHeat = 1.6;
const powers = [1, 2, 3];

/** The strip under the field: the clock, each driver's gun, and the connection. */
export function Dashboard({
  session: { room, controls },
  drive,
  seats,
}: {
  session: RoomSession;
  drive: Drive | undefined;
  seats: Seat[];
}) {
  if (!drive) return <div class="dashboard" />;
  const { frame, settings, counts } = drive;
  const checks = settings.fog
    ? ""
    : `, ${plural(counts.verified, "checksum")} matched, ${plural(counts.desyncs, "desync")}`;
  return (
    <div class="dashboard">
      <span class="clock" data-testid="clock">
        Round <b>{frame.round + 1}</b> of {settings.rounds} · tick <b>{whole(frame.tick)}</b>
      </span>
      <span class="link-quality" title={`${settings.sync}, ${plural(settings.delay, "tick")} of delay${checks}`}>
        <Ping ms={room.ping} connected={room.state === "connected"} /> <TransportLabel room={room} />
      </span>
      {controls.seats.map((seat, driver) => {
        const heat = frame.tanks[seat]?.gunHeat ?? 0;
        return (
          <fieldset key={seat} class="gun" aria-label={`Gun of ${seats[seat]?.name}`}>
            <Badge seats={seats} seat={seat} />
            {controls.seats.length > 1 && <DriverKeys driver={driver} />}
            <span class="hint">Heat</span>
            <span
              class={`heat ${heat > 0 ? "" : "cool"}`}
              role="img"
              aria-label={heat > 0 ? "cooling" : "ready to fire"}
            >
              <span style={{ width: `${Math.min(100, (100 * heat) / fullHeat)}%` }} />
            </span>
            <span class="hint">Power</span>
            {powers.map((power) => (
              <button
                key={power}
                type="button"
                aria-pressed={controls.powers[driver] === power}
                onClick={() => {
                  controls.powers[driver] = power;
                }}
              >
                {power}
              </button>
            ))}
          </fieldset>
        );
      })}
    </div>
  );
}

const pad = [
  ["ArrowLeft", "Turn left", "↶"],
  ["ArrowRight", "Turn right", "↷"],
  ["KeyM", "Sweep the radar", "Radar"],
  ["Slash", "Fire", "Fire"],
  ["ArrowDown", "Back", "▼"],
  ["ArrowUp", "Ahead", "▲"],
] as const;

/** Keys for a screen that has none. */
export function TouchPad({ controls }: { controls: Controls }) {
  return (
    <div class="touch-pad">
      {pad.map(([code, label, sign]) => (
        <button
          key={code}
          type="button"
          class="button"
          aria-label={label}
          onPointerDown={() => controls.press(code)}
          onPointerUp={() => controls.lift(code)}
          onPointerLeave={() => controls.lift(code)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {sign}
        </button>
      ))}
      <p class="hint">Drag on the field to aim. Tap it to fire there.</p>
    </div>
  );
}

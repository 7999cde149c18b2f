import type { Drive, Lobby, RoomBattle, Seat } from "gunheat-client";
import { startingEnergy } from "../arena/energy.ts";
import { Badge } from "../player/Badge.tsx";
import { Energy } from "../player/Scoreboard.tsx";
import { whole } from "../ui/format.ts";
import { Ping } from "./People.tsx";
import { memberOf } from "./rooms.ts";

/** In fog a frame has every enemy as dead, at 0, 0, where no real tank can be. */
export function isDead({ confirmed, senses }: Drive, seat: number): boolean {
  const tank = confirmed.tanks[seat];
  return tank?.x === 0 ? senses.dead.includes(seat) : tank?.state === "dead";
}

interface StandingsProps {
  lobby: Lobby;
  battle: RoomBattle;
  drive: Drive | undefined;
  seats: Seat[];
  /** In fog, the seats whose tanks are known. */
  side: number[] | undefined;
}

/** The scoreboard of a live battle. It shows what is confirmed, so that no figure goes back on itself. */
export function Standings({ lobby, battle, drive, seats, side }: StandingsProps) {
  return (
    <section class="panel scoreboard" aria-label="Scoreboard">
      <header>
        <h2>Scoreboard</h2>
        {side && <span class="hint">Enemies as last scanned</span>}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <ul tabIndex={0}>
        {battle.seats.map(({ id, name, bot, member }, seat) => {
          const hidden = side?.includes(seat) === false;
          const tank = drive?.confirmed.tanks[seat];
          const full = startingEnergy(seats, seat, tank);
          const { energy, score } = tank ?? { energy: full, score: 0 };
          const dead = drive !== undefined && isDead(drive, seat);
          const { ping = 0, connected = false } = memberOf(lobby, member) ?? {};
          return (
            <li key={`${id} ${name}`} class={`contender ${dead ? "dead" : ""}`}>
              <Badge seats={seats} seat={seat} />
              <span class="contender-name">
                <bdi>{name}</bdi>
                {member === lobby.you && <span class="tag">★ you</span>}
                {bot ? <span class="hint">bot</span> : <Ping ms={ping} connected={connected} />}
                {connected && drive?.clock.away?.includes(seat) && <span class="chip plain">away</span>}
              </span>
              <span class="contender-score">
                <span class="unseen">score </span>
                {hidden ? "–" : whole(score)}
              </span>
              <Energy energy={hidden ? drive?.senses.sightings.get(seat)?.energy : energy} full={full} dead={dead} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

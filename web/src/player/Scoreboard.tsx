import type { Seat } from "gunheat-client";
import { lowEnergy, startingEnergy } from "../arena/energy.ts";
import { sightingsOf } from "../arena/knowledge.ts";
import { languageTitle } from "../files/rules.ts";
import { whole } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Badge } from "./Badge.tsx";
import { deletionNote } from "./outcome.ts";
import type { Player } from "./player.ts";

/** Rows stay in seat order, so that none moves from under the pointer. */
export function Scoreboard({ player, seats }: { player: Player; seats: Seat[] }) {
  const { scene, viewpoint } = player;
  const tanks = scene?.frame.tanks ?? [];
  const seen = scene && viewpoint !== undefined ? sightingsOf(scene, viewpoint) : undefined;
  const best = Math.max(...tanks.map((tank) => tank.score));
  return (
    <section class="panel scoreboard" aria-labelledby="scoreboard-title">
      <header>
        <h2 id="scoreboard-title">Scoreboard</h2>
        <span class="hint">Choose a tank to follow it</span>
      </header>
      <ul>
        {seats.map(({ name, language, mine, driver, deleted }, seat) => {
          const { score = 0, state } = tanks[seat] ?? {};
          const full = startingEnergy(seats, seat, tanks[seat]);
          const known = seen && seat !== viewpoint ? seen.get(seat)?.tank : (tanks[seat] ?? { energy: full });
          const kind = driver ? "driver" : languageTitle(language);
          const followed = player.followed === seat;
          return (
            <li key={name}>
              <button
                type="button"
                class={`contender ${state === "dead" ? "dead" : ""}`}
                aria-pressed={followed}
                onClick={() => player.follow(seat)}
              >
                <Badge seats={seats} seat={seat} />
                <span class="contender-name">
                  <bdi>{name}</bdi>
                  {mine && <span class="tag">★ yours</span>}
                  <span class="hint">{deleted ? deletionNote(driver) : kind}</span>
                  {followed && <Icon name="target" />}
                </span>
                <span class={`contender-score ${!seen && score > 0 && score === best ? "leading" : ""}`}>
                  <span class="unseen">score </span>
                  {seen ? "–" : whole(score)}
                </span>
                <Energy energy={known?.energy} full={full} dead={state === "dead"} />
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function energyText(energy: number | undefined, dead: boolean): string {
  if (dead) return "destroyed";
  if (energy === undefined) return "unseen";
  return energy === 0 ? "disabled" : energy.toFixed(1);
}

/** A tank's energy, as a bar and a number. The energy of a tank that has not been seen is undefined. */
export function Energy({ energy, full, dead }: { energy: number | undefined; full: number; dead: boolean }) {
  const left = dead ? 0 : (energy ?? 0);
  return (
    <>
      <span class={`energy ${left < lowEnergy ? "low" : ""}`}>
        <span style={{ width: `${Math.min(100, (100 * left) / full)}%` }} />
      </span>
      <span class="contender-energy">
        <span class="unseen">energy </span>
        {energyText(energy, dead)}
      </span>
    </>
  );
}

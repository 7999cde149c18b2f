import type { RoomBattle } from "gunheat-client";
import { linkTo } from "../player/link.ts";
import { isTie, sideName, winningSeat } from "../player/outcome.ts";
import { Results } from "../player/Results.tsx";
import { sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { shownSeats } from "./rooms.ts";
import { StartBar, type StartBarProps } from "./StartBar.tsx";

/** How the room's latest battle ended, and the way to the next. */
export function Outcome({ battle, ...startBar }: StartBarProps & { battle: RoomBattle }) {
  const { result, failure, state, watchToken } = battle;
  const seats = shownSeats(battle.seats, startBar.lobby.you);
  const verdict = () => {
    if (!result) return state === "cancelled" ? "The battle was stopped" : "The battle failed";
    return isTie(result) ? "It is a tie" : `${sideName(seats, winningSeat(result))} wins`;
  };
  return (
    <section class="panel results" aria-label="Result">
      <header>
        <h2 class="verdict-line">
          <Icon name={result ? "trophy" : "warning"} /> <bdi>{verdict()}</bdi>
        </h2>
        <div class="actions">
          {battle.number > 1 && (
            <a class="button" href="/battles" target="_blank" rel="noopener">
              Your earlier battles
            </a>
          )}
          {result && (
            <a class="button" href={linkTo(watchToken)} target="_blank" rel="noopener">
              <Icon name="replay" /> Watch the replay
            </a>
          )}
        </div>
      </header>
      {result && <Results result={result} seats={seats} onShow={(moment) => open(linkTo(watchToken, moment))} />}
      {state === "failed" && failure && <p class="blank error">{sentence(failure)}</p>}
      <StartBar {...startBar} />
    </section>
  );
}

import type { Moment, Player } from "./player.ts";
import { Results } from "./Results.tsx";
import { Shortcuts } from "./Shortcuts.tsx";
import { Viewer } from "./Viewer.tsx";

/** The viewer and the result of a battle that is not on a server, and so has no link or rematch. */
export function LocalBattle({ player }: { player: Player }) {
  const { battle, result } = player.feed;

  function show(moment: Moment) {
    scrollTo({ top: 0 });
    void player.show(moment);
  }

  return (
    <>
      <Viewer player={player} />
      {battle && result && (
        <section class="panel results" aria-labelledby="results-title">
          <header>
            <h2 id="results-title">Result</h2>
          </header>
          <Results result={result} seats={battle.seats} onShow={show} />
        </section>
      )}
      <Shortcuts />
    </>
  );
}

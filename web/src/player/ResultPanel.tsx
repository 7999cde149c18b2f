import type { ComponentChildren } from "preact";
import type { Moment, Player } from "./player.ts";
import { Results } from "./Results.tsx";

/** The result below a viewer, once there is one. Choosing a round or a fault shows it in the viewer. */
export function ResultPanel({ player, actions }: { player: Player; actions?: ComponentChildren }) {
  const { battle, result } = player.feed;
  if (!battle || !result) return null;

  function show(moment: Moment) {
    scrollTo({ top: 0 });
    void player.show(moment);
  }

  return (
    <section class="panel results" aria-labelledby="results-title">
      <header>
        <h2 id="results-title">Result</h2>
        {actions && <div class="actions">{actions}</div>}
      </header>
      <Results result={result} seats={battle.seats} onShow={show} />
    </section>
  );
}

import type { Player } from "./player.ts";
import { ResultPanel } from "./ResultPanel.tsx";
import { Shortcuts } from "./Shortcuts.tsx";
import { Viewer } from "./Viewer.tsx";

/** The viewer and the result of a battle that is not on a server, and so has no link or rematch. */
export function LocalBattle({ player }: { player: Player }) {
  return (
    <>
      <Viewer player={player} />
      <ResultPanel player={player} />
      <Shortcuts />
    </>
  );
}

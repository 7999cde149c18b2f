import type { ComponentChildren } from "preact";
import { Arena, emptyField } from "../arena/Arena.tsx";
import { wallThickness } from "../arena/ground.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import { Controls } from "./Controls.tsx";
import { handleKey } from "./keys.ts";
import { LogPanel } from "./LogPanel.tsx";
import { Overlay } from "./Overlay.tsx";
import type { Player } from "./player.ts";
import { Scoreboard } from "./Scoreboard.tsx";

/** The field, its controls and its side panels, around one player. */
export function Viewer({ player, whileQueued }: { player: Player; whileQueued?: ComponentChildren }) {
  useWindowEvent("keydown", (event) => handleKey(player, event));
  const { width, height, seats } = player.feed.battle ?? emptyField;
  return (
    <div class="viewer" style={{ "--field-ratio": (width + 2 * wallThickness) / (height + 2 * wallThickness) }}>
      <div class="stage night">
        <div class="screen">
          <Arena player={player} label="The battlefield. The scoreboard gives each tank's energy and score." />
          <Overlay player={player} whileQueued={whileQueued} />
        </div>
        <Controls player={player} />
      </div>
      <div class="sidebar">
        <Scoreboard player={player} seats={seats} />
        {seats.some((seat) => seat.mine) && <LogPanel player={player} seats={seats} />}
      </div>
    </div>
  );
}

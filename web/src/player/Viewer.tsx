import type { ComponentChildren } from "preact";
import { Arena, emptyField } from "../arena/Arena.tsx";
import { fieldRatio } from "../arena/ground.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import { Controls } from "./Controls.tsx";
import { Debugger } from "./Debugger.tsx";
import { EnergyChart } from "./EnergyChart.tsx";
import { handleKey } from "./keys.ts";
import { Overlay } from "./Overlay.tsx";
import type { Player } from "./player.ts";
import { Scoreboard } from "./Scoreboard.tsx";

interface ViewerProps {
  player: Player;
  whileQueued?: ComponentChildren;
}

/** The field, its controls and its side panels, around one player. */
export function Viewer({ player, whileQueued }: ViewerProps) {
  const { width, height, seats } = player.feed.battle ?? emptyField;
  return (
    <div class="viewer" style={{ "--field-ratio": fieldRatio(width, height) }}>
      <Stage player={player} whileQueued={whileQueued} />
      <div class="sidebar">
        <Scoreboard player={player} seats={seats} />
        {player.inspected !== undefined && (
          <div class="panel log">
            <Debugger player={player} />
          </div>
        )}
      </div>
    </div>
  );
}

/** The field above its timeline. It takes the player's keys. Its children go on top of the field. */
export function Stage({ player, whileQueued, children }: ViewerProps & { children?: ComponentChildren }) {
  useWindowEvent("keydown", (event) => handleKey(player, event));
  return (
    <div class="stage night">
      <div class="screen">
        <Arena player={player} label="The battlefield. The scoreboard gives each tank's energy and score." />
        <Overlay player={player} whileQueued={whileQueued} />
        {children}
      </div>
      <EnergyChart player={player} />
      <Controls player={player} />
    </div>
  );
}

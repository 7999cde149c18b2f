import type { Fault } from "gunheat-client";
import { Inspector } from "./Inspector.tsx";
import { Log } from "./Log.tsx";
import type { Player } from "./player.ts";

interface DebuggerProps {
  player: Player;
  /** Shows a fault's line, where there is an editor. */
  onFault?(fault: Fault): void;
}

/** The inside of a bot at the playhead. It is empty for a viewer who may see inside none. */
export function Debugger({ player, onFault }: DebuggerProps) {
  const { inspected: seat, feed } = player;
  const seats = feed.battle?.seats ?? [];
  if (seat === undefined) return null;
  const open = [...seats.keys()].filter((index) => seats[index]?.open);
  return (
    <section class="debugger" aria-label="Debugger">
      <div class="debugger-switches hint">
        {open.length > 1 && (
          <select aria-label="Bot" value={seat} onChange={(event) => player.inspect(Number(event.currentTarget.value))}>
            {open.map((index) => (
              <option key={index} value={index}>{`${index + 1} ${seats[index]?.name}`}</option>
            ))}
          </select>
        )}
        <label>
          <input type="checkbox" checked={player.showPaint} onChange={() => player.togglePaint()} /> Show paint
        </label>
        <label>
          <input type="checkbox" checked={player.onlyKnown} onChange={() => player.toggleKnown()} /> Only what it knows
        </label>
      </div>
      <div class="debugger-panes">
        <Log player={player} seat={seat} onFault={onFault} />
        <Inspector frame={player.scene?.frame} seats={seats} seat={seat} />
      </div>
    </section>
  );
}

import type { Seat } from "gunheat-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { whole } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Badge } from "./Badge.tsx";
import { logUpTo } from "./log.ts";
import type { Player } from "./player.ts";

/** What the viewer's own bots printed. The server sends this to nobody else. */
export function LogPanel({ player, seats }: { player: Player; seats: Seat[] }) {
  const frame = player.scene?.frame;
  const lines = frame ? logUpTo(player.feed.reel, frame.seq) : [];
  const several = seats.filter((seat) => seat.mine).length > 1;
  const parts = frame?.private ?? [];
  const readings = [
    ["Fuel used on this tick", whole(parts.reduce((sum, part) => sum + part.fuel, 0))],
    ...parts.flatMap(({ debug = {} }) => Object.entries(debug)),
  ];

  const box = useRef<HTMLDivElement>(null);
  const newest = lines.at(-1)?.key;
  useLayoutEffect(() => {
    if (newest && box.current) box.current.scrollTop = box.current.scrollHeight;
  }, [newest]);

  return (
    <section class="panel log" aria-labelledby="log-title">
      <header>
        <h2 id="log-title">Your log</h2>
        <label class="hint">
          <input type="checkbox" checked={player.showPaint} onChange={() => player.togglePaint()} /> Show paint
        </label>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={box} class="log-lines scrolls" role="log" aria-live="off" aria-labelledby="log-title" tabIndex={0}>
        {lines.length === 0 && (
          <p class="hint">Nothing printed yet in this round. Only you see your bot's log, paint and errors.</p>
        )}
        {lines.map(({ key, seq, tick, seat, kind, text }) => (
          <div key={key} class={`log-line ${kind}`}>
            <button
              type="button"
              tabIndex={-1}
              title="Pause on this tick"
              onClick={() => player.step(seq - player.seq)}
            >
              {tick}
            </button>
            {several && <Badge seats={seats} seat={seat} />}
            {kind !== "print" && <Icon name="warning" />}
            <span>{text}</span>
          </div>
        ))}
      </div>
      <dl class="readings hint">
        {readings.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

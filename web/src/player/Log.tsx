import type { Fault } from "gunheat-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import { logUpTo } from "./logLines.ts";
import type { Player } from "./player.ts";

interface LogProps {
  player: Player;
  seat: number;
  onFault?(fault: Fault): void;
}

/** What a bot printed, up to the playhead. The server sends this to nobody but its owner and its team. */
export function Log({ player, seat, onFault }: LogProps) {
  const frame = player.scene?.frame;
  const lines = frame ? logUpTo(player.feed.frames, frame.seq, seat) : [];
  const box = useRef<HTMLDivElement>(null);
  const newest = lines.at(-1)?.key;
  useLayoutEffect(() => {
    if (newest && box.current) box.current.scrollTop = box.current.scrollHeight;
  }, [newest]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={box} class="log-lines scrolls" role="log" aria-live="off" aria-label="Your log" tabIndex={0}>
      {lines.length === 0 && (
        <p class="hint">Nothing printed yet in this round. Spectators never see your bot's log, paint or errors.</p>
      )}
      {lines.map(({ key, seq, tick, kind, text, fault }) => (
        <div key={key} class={`log-line ${kind} ${seq === frame?.seq ? "now" : ""}`}>
          <button
            type="button"
            class="log-tick"
            tabIndex={-1}
            title="Pause on this tick"
            onClick={() => player.step(seq - player.seq)}
          >
            {tick}
          </button>
          {kind !== "print" && <Icon name="warning" />}
          {onFault && fault?.line ? (
            <button type="button" class="log-fault" title="Go to this line" onClick={() => onFault(fault)}>
              {text}
            </button>
          ) : (
            <span>{text}</span>
          )}
        </div>
      ))}
    </div>
  );
}

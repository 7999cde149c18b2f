import { whole } from "../ui/format.ts";
import { IconButton } from "../ui/Icon.tsx";
import { toggleFullScreen } from "./keys.ts";
import { type Player, speeds } from "./player.ts";

const speedNames: Record<number, string> = { 0.25: "¼", 0.5: "½" };
/** More marks than this would merge into a blur. */
const maxRoundMarks = 60;

export function Controls({ player }: { player: Player }) {
  const { feed, playing } = player;
  const frame = player.scene?.frame;
  const last = Math.max(0, feed.length - 1);
  const percent = (seq: number) => `${(100 * seq) / Math.max(1, last)}%`;
  const roundStarts = feed.roundStarts.size > maxRoundMarks ? [] : [...feed.roundStarts.values()];
  return (
    <fieldset class="controls" aria-label="Playback" disabled={feed.length === 0}>
      <div class="timeline">
        <div class="timeline-track">
          <div class="timeline-played" style={{ width: percent(player.seq) }} />
          {roundStarts.map((seq) => seq > 0 && <div key={seq} class="timeline-round" style={{ left: percent(seq) }} />)}
        </div>
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={frame && `Round ${frame.round + 1}, tick ${frame.tick}`}
          min={0}
          max={last}
          value={player.seq}
          onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="transport">
        <IconButton icon="roundBack" label="Previous round" shortcut="[" onClick={() => player.skipRound(-1)} />
        <IconButton icon="stepBack" label="Step back" shortcut="←" onClick={() => player.step(-1)} />
        <IconButton
          class="play"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => player.toggle()}
        />
        <IconButton icon="stepForward" label="Step forward" shortcut="→" onClick={() => player.step(1)} />
        <IconButton icon="roundForward" label="Next round" shortcut="]" onClick={() => player.skipRound(1)} />
      </div>
      <p class="clock" data-testid="clock">
        {frame && (
          <>
            Round <b>{whole(frame.round + 1)}</b> of {whole(feed.battle?.rounds ?? 0)} · tick <b>{frame.tick}</b>
          </>
        )}
      </p>
      <div class="view-controls">
        {feed.live && !feed.roundByRound && !player.atLiveEdge && feed.length > 0 && (
          <button type="button" class="button small" onClick={() => player.goLive()}>
            Jump to live
          </button>
        )}
        <select
          aria-label="Speed"
          value={player.speed}
          onChange={(event) => player.setSpeed(Number(event.currentTarget.value))}
        >
          {speeds.map((speed) => (
            <option key={speed} value={speed}>
              {`${speedNames[speed] ?? speed}×`}
            </option>
          ))}
        </select>
        <IconButton class="zoom" icon="zoomOut" label="Zoom out" shortcut="−" onClick={() => player.changeZoom(-1)} />
        <IconButton class="zoom" icon="zoomIn" label="Zoom in" shortcut="+" onClick={() => player.changeZoom(1)} />
        {document.fullscreenEnabled && (
          <IconButton icon="fullScreen" label="Full screen" shortcut="F" onClick={toggleFullScreen} />
        )}
      </div>
    </fieldset>
  );
}

import type { Seat } from "gunheat-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { seatColor } from "../arena/colors.ts";
import { usualEnergy } from "../arena/energy.ts";
import { Badge } from "./Badge.tsx";
import { type Chart, type MarkKind, markKinds } from "./chart.ts";
import type { Player } from "./player.ts";

/** Each kind of mark has a shape of its own, drawn about its point. */
const marks: Record<MarkKind, { title: string; shape: string }> = {
  hits: { title: "hit", shape: "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0" },
  skips: { title: "skipped tick", shape: "M-1.5-5h3v10h-3z" },
  faults: { title: "fault", shape: "M0-6 6 5H-6z" },
};

/** Curves differ by dash as well as by colour. */
const dashes = ["none", "7 3", "2 3", "10 3 2 3"];
/** With more tanks than this, only the inspected and the followed ones are charted. */
const maxCurves = 10;
/** Marks that are closer than this share of the width would hide one another. */
const markGap = 1 / 300;
/** A round that is still being played is drawn this long at least, so that its curve does not race. */
const liveTicks = 600;

/** Energy against time, for the playhead's round or the whole battle. Pressing on it seeks. */
export function EnergyChart({ player }: { player: Player }) {
  const { feed, inspected, followed, viewpoint } = player;
  const [wholeBattle, setWholeBattle] = useState(false);
  const shown = player.scene !== undefined;
  // The timeline is fetched after the first picture is shown, so that it cannot delay that.
  useEffect(() => {
    if (shown) feed.needTimeline();
  }, [feed, feed.result, shown]);

  const seats = feed.battle?.seats ?? [];
  const round = player.scene?.frame.round ?? 0;
  const from = wholeBattle ? 0 : (feed.roundStarts.get(round) ?? 0);
  const growing = feed.over ? feed.length : from + Math.ceil((feed.length - from + 1) / liveTicks) * liveTicks;
  const to = Math.max(from + 2, (wholeBattle ? undefined : feed.roundStarts.get(round + 1)) ?? growing);
  const charted = [...seats.keys()].filter((seat) =>
    viewpoint === undefined ? seats.length <= maxCurves || seat === inspected || seat === followed : seat === viewpoint,
  );
  const plot = useMemo(
    () => <Plot chart={feed.chart} seats={seats} charted={charted} inspected={inspected} from={from} to={to} />,
    [feed, feed.chart.revision, from, to, inspected, charted.join()],
  );

  function point(event: PointerEvent) {
    if (event.buttons !== 1) return;
    const area = event.currentTarget as HTMLElement;
    const { left, width } = area.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - left) / width));
    const mark = (event.target as Element).closest("[data-seq]")?.getAttribute("data-seq");
    if (mark && event.type === "pointerdown") return player.step(Number(mark) - player.seq);
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    if (area.hasPointerCapture(event.pointerId)) player.step(Math.round(from + share * (to - 1 - from)) - player.seq);
  }

  return (
    <div class="energy-chart">
      <div class="chart-plot" onPointerDown={point} onPointerMove={point}>
        {plot}
        {shown && <div class="chart-cursor" style={{ left: percent(player.seq, from, to) }} />}
      </div>
      <div class="chart-key hint">
        <button type="button" onClick={() => setWholeBattle(!wholeBattle)} title="Switch between round and battle">
          Energy in {wholeBattle ? "the whole battle" : `round ${round + 1}`} ⇄
        </button>
        {charted.length <= dashes.length &&
          charted.map((seat) => (
            <span key={seat} class="chart-seat">
              <Badge seats={seats} seat={seat} />
              <svg width="20" height="12" aria-hidden="true">
                <path d="M0 6h20" stroke={seatColor(seats, seat)} stroke-dasharray={dashes[seat % dashes.length]} />
              </svg>
            </span>
          ))}
        {markKinds.map((kind) => (
          <span key={kind} class={`mark-${kind}`}>
            <svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true">
              <path d={marks[kind].shape} />
            </svg>
            {marks[kind].title}
          </span>
        ))}
      </div>
    </div>
  );
}

const percent = (seq: number, from: number, to: number) =>
  `${Math.max(0, Math.min(100, (100 * (seq - from)) / (to - 1 - from)))}%`;

interface PlotProps {
  chart: Chart;
  seats: Seat[];
  charted: number[];
  inspected: number | undefined;
  from: number;
  to: number;
}

function Plot({ chart: { step, seats: lines }, seats, charted, inspected, from, to }: PlotProps) {
  const first = Math.ceil(from / step);
  const last = Math.ceil(to / step);
  const curves = charted.map((seat) => ({ seat, energy: lines[seat]?.energy.slice(first, last) ?? [] }));
  const top = curves.reduce((most, { energy }) => energy.reduce((a, b) => Math.max(a, b), most), usualEnergy);
  const marked = charted.flatMap((seat) =>
    markKinds.flatMap((kind) => {
      const wanted = kind !== "hits" || charted.length <= dashes.length || seat === inspected;
      return (wanted ? spaced(lines[seat]?.[kind] ?? [], from, to) : []).map((seq) => ({ seat, kind, seq }));
    }),
  );
  return (
    <>
      <svg viewBox={`${from} ${-top} ${to - 1 - from} ${top}`} preserveAspectRatio="none" aria-hidden="true">
        {curves.map(({ seat, energy }) => (
          <path
            key={seat}
            class={`curve ${seat === inspected ? "inspected" : ""}`}
            stroke={seatColor(seats, seat)}
            stroke-dasharray={dashes[seat % dashes.length]}
            d={energy.map((value, i) => `${i - 1 in energy ? "L" : "M"}${(first + i) * step} ${-value}`).join("")}
          />
        ))}
      </svg>
      <svg role="img" aria-label="Each tank's energy. The keys B and N go to its hits, skipped ticks and faults.">
        {marked.map(({ seat, kind, seq }) => {
          const energy = lines[seat]?.energy[Math.min(Math.ceil(seq / step), last - 1)] ?? 0;
          const y = kind === "hits" ? `${100 - (100 * energy) / top}%` : "88%";
          return (
            <svg key={`${seat} ${kind} ${seq}`} class={`mark-${kind}`} data-seq={seq} x={percent(seq, from, to)} y={y}>
              <title>{`${seats[seat]?.name}: ${marks[kind].title}`}</title>
              <path d={marks[kind].shape} />
            </svg>
          );
        })}
      </svg>
    </>
  );
}

function spaced(seqs: number[], from: number, to: number): number[] {
  const kept: number[] = [];
  for (const seq of seqs.filter((at) => at >= from && at < to).sort((a, b) => a - b)) {
    if (seq - (kept.at(-1) ?? -Infinity) > (to - from) * markGap) kept.push(seq);
  }
  return kept;
}

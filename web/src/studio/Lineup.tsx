import type { Seat } from "gunheat-client";
import { useRef } from "preact/hooks";
import { seatColor, teamLetter } from "../arena/colors.ts";
import { clamp } from "../arena/geometry.ts";
import { Badge } from "../player/Badge.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { type Entrant, type Plan, type Start, startsOf } from "./plan.ts";

const halfTank = 18;

interface LineupProps {
  plan: Plan;
  botName: string;
  onChange(entrants: Entrant[]): void;
}

/** Who fights, on which side, and from where. */
export function Lineup({ plan, botName, onChange }: LineupProps) {
  const { entrants, mode, fixedStarts, width, height } = plan;
  const seats = entrants.map<Seat>(({ id, team }) => ({
    name: id.replace(/^sample\//, "") || botName,
    bot: id,
    language: "",
    team: mode === "teams" ? team : undefined,
  }));
  const starts = startsOf(plan);
  const teams = Array.from({ length: Math.max(...entrants.map(({ team }) => team)) + 1 }, (_, index) => index + 1);
  const change = (seat: number, changes: Partial<Entrant>) =>
    onChange(entrants.map((entrant, index) => (index === seat ? { ...entrant, ...changes } : entrant)));
  const limits = { x: [halfTank, width - halfTank], y: [halfTank, height - halfTank], heading: [0, 360] };

  return (
    <>
      <ol class="lineup" aria-label="Line-up">
        {starts.map((start, seat) => (
          <li key={seat}>
            <Badge seats={seats} seat={seat} />
            <bdi>{seats[seat]?.name}</bdi>
            {mode === "teams" && seat > 0 && (
              <select
                aria-label={`Team of seat ${seat + 1}`}
                value={entrants[seat]?.team}
                onChange={(event) => change(seat, { team: Number(event.currentTarget.value) })}
              >
                {teams.map((team) => (
                  <option key={team} value={team}>{`Team ${teamLetter(team)}`}</option>
                ))}
              </select>
            )}
            {fixedStarts &&
              (["x", "y", "heading"] as const).map((part) => (
                <input
                  key={part}
                  type="number"
                  required
                  aria-label={`Start ${part} of seat ${seat + 1}`}
                  title={part}
                  min={limits[part][0]}
                  max={limits[part][1]}
                  value={start[part]}
                  onChange={(event) =>
                    change(seat, { start: { ...start, [part]: event.currentTarget.valueAsNumber || 0 } })
                  }
                />
              ))}
            {seat > 0 && entrants.length > 2 ? (
              <IconButton
                icon="close"
                label={`Remove seat ${seat + 1}`}
                onClick={() => onChange(entrants.toSpliced(seat, 1))}
              />
            ) : (
              <span class="lineup-gap" />
            )}
          </li>
        ))}
      </ol>
      {fixedStarts && <p class="hint">The numbers are x, y and heading. You can also drag a tank.</p>}
      {fixedStarts && <StartMap plan={plan} seats={seats} onMove={(seat, start) => change(seat, { start })} />}
    </>
  );
}

/** The field in small, where tanks can be dragged. The line-up's numbers do the same by keyboard. */
function StartMap({ plan, seats, onMove }: { plan: Plan; seats: Seat[]; onMove(seat: number, start: Start): void }) {
  const { width, height } = plan;
  const map = useRef<SVGSVGElement>(null);
  const size = Math.max(width, height) / 26;

  function drag(event: PointerEvent, seat: number, heading: number) {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.current?.getScreenCTM()?.inverse());
    const inside = (value: number, side: number) => Math.round(clamp(value, halfTank, side - halfTank));
    onMove(seat, { x: inside(x, width), y: inside(height - y, height), heading });
  }

  return (
    <svg
      ref={map}
      class="start-map"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label="Drag a tank to move its start"
    >
      <rect width={width} height={height} />
      {startsOf(plan).map(({ x, y, heading }, seat) => (
        <g
          key={seat}
          transform={`translate(${x} ${height - y}) scale(${size})`}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(event, seat, heading)}
        >
          <path d="M-1 1v-2l1-1 1 1v2z" transform={`rotate(${heading})`} fill={seatColor(seats, seat)} />
          <text>{seat + 1}</text>
        </g>
      ))}
    </svg>
  );
}

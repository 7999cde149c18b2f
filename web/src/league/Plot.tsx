import type { Comparison } from "gunheat-client";
import { whole } from "../ui/format.ts";
import { isBounded, points, range, signed } from "./format.ts";

const margin = { left: 52, right: 16, top: 14, bottom: 28 };

/** Round numbers from low to high, about four steps apart. */
function ticks(low: number, high: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = ([1, 2, 5].find((times) => (times * power * 6) / (high - low) >= 1) ?? 10) * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** The difference and its interval as battles come in. The verdict is in once the band leaves the zero line. */
export function Plot({ comparison }: { comparison: Comparison }) {
  const { looks, battles, difference, interval } = comparison;
  const width = Math.min(innerWidth - 60, 1100);
  const height = 280;
  // The early intervals are many times as wide, and would flatten the rest.
  const halfRange = isBounded(comparison) ? Math.max(1.5 * (interval[1] - interval[0]), 0.01) : 0.25;
  const low = Math.max(Math.min(difference - halfRange, -halfRange / 3), -1);
  const high = Math.min(Math.max(difference + halfRange, halfRange / 3), 1);
  const x = (count: number) => margin.left + (count / battles) * (width - margin.left - margin.right);
  const y = (share: number) =>
    margin.top + ((high - Math.min(Math.max(share, low), high)) / (high - low)) * (height - margin.top - margin.bottom);
  const finding = `${points(difference)} points: ${range(comparison)}`;
  const edge = (end: 0 | 1) => looks.map((look) => `${x(look.battles)},${y(look.interval[end])}`);
  return (
    <svg
      class="league-plot"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`After ${whole(battles)} battles the difference is ${finding}.`}
    >
      {ticks(100 * low, 100 * high).map((tick) => (
        <g key={tick}>
          <path class={tick === 0 ? "plot-zero" : "plot-grid"} d={`M${margin.left} ${y(tick / 100)}H${x(battles)}`} />
          <text x={margin.left - 8} y={y(tick / 100) + 4} text-anchor="end">
            {tick === 0 ? "0" : signed(tick, high - low < 0.08 ? 1 : 0)}
          </text>
        </g>
      ))}
      {ticks(0, battles).map((tick) => (
        <text key={tick} x={x(tick)} y={height - 8} text-anchor="middle">
          {whole(tick)}
        </text>
      ))}
      <polygon class="plot-band" points={[...edge(1), ...edge(0).reverse()].join(" ")} />
      <polyline class="plot-line" points={looks.map((look) => `${x(look.battles)},${y(look.difference)}`).join(" ")} />
      <circle class="plot-now" cx={x(battles)} cy={y(difference)} r="4" />
    </svg>
  );
}

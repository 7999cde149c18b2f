import type { Match } from "gunheat-client";
import { bye, unknown } from "./Bracket.tsx";

/** A knockout's matches in the order in which they are shown. A bye is nothing to show. */
export const presentationOrder = (matches: Match[]) => matches.filter(({ entrants }) => entrants[1] !== bye);

/** The bracket as it stood when only so many matches had been played. It gives away no later result. */
export function asOf(matches: Match[], shown: number): Match[] {
  const toCome = new Set(presentationOrder(matches).slice(shown));
  return matches.map((match) => {
    const { round, number } = match;
    if (!toCome.has(match)) return { ...match, watchToken: undefined };
    const entrant = (side: 0 | 1) => {
      const feeder = matches.find((other) => other.round === round - 1 && other.number === 2 * number + side);
      return feeder && toCome.has(feeder) ? unknown : match.entrants[side];
    };
    return { round, number, entrants: [entrant(0), entrant(1)], winner: unknown };
  });
}

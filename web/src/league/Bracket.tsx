import type { Match, Standing, Tournament } from "gunheat-client";
import { whole } from "../ui/format.ts";
import { Table } from "../ui/Table.tsx";
import { percent, roundName } from "./format.ts";

const bye = -1;
export const unknown = -2;

export const entrantName = ({ entrants }: Tournament, number: number) =>
  entrants[number]?.name ?? (number === bye ? "bye" : "?");

interface MatchProps {
  tournament: Tournament;
  match: Match;
  current?: boolean;
}

export function MatchCard({ tournament, match, current }: MatchProps) {
  const { entrants, outcome, winner, watchToken, note } = match;
  function figure(side: 0 | 1): string {
    if (outcome?.forfeits[side]) return "forfeit";
    return outcome && !note ? whole(outcome.scores[side]) : "";
  }
  const sides = ([0, 1] as const).map((side) => (
    <span key={side} class={winner >= 0 && winner === entrants[side] ? "match-side won" : "match-side"}>
      <bdi>{entrantName(tournament, entrants[side])}</bdi> <span>{figure(side)}</span>
    </span>
  ));
  return (
    <li class="match" aria-current={current ? "step" : undefined}>
      {watchToken && outcome && !note ? <a href={`/watch/${watchToken}`}>{sides}</a> : sides}
      {note && <span class="hint">{note}</span>}
    </li>
  );
}

interface BracketProps {
  tournament: Tournament;
  matches: Match[];
  current?: Match;
}

export function Bracket({ tournament, matches, current }: BracketProps) {
  const rounds = [...new Set(matches.map((match) => match.round))];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="bracket scrolls" aria-label="Bracket" tabIndex={0}>
      {rounds.map((round) => (
        <div key={round}>
          <h3>{roundName(round, tournament.stages)}</h3>
          <ol>
            {matches
              .filter((match) => match.round === round)
              .map((match) => (
                <MatchCard
                  key={match.number}
                  tournament={tournament}
                  match={match}
                  current={current?.round === round && current.number === match.number}
                />
              ))}
          </ol>
        </div>
      ))}
    </section>
  );
}

export function Standings({ tournament, lines }: { tournament: Tournament; lines: Standing[] }) {
  return (
    <Table label="Table" words={["Place", "Entrant"]} numbers={["Wins", "Draws", "Losses", "Forfeits", "Score share"]}>
      {lines.map(({ place, entrant, wins, draws, losses, forfeits, share }) => (
        <tr key={entrant} class={tournament.entrants[entrant]?.mine ? "league-mine" : ""}>
          <td class="text league-place">{place}</td>
          <th scope="row" class="text">
            <bdi>{entrantName(tournament, entrant)}</bdi>
          </th>
          <td>{wins}</td>
          <td>{draws}</td>
          <td>{losses}</td>
          <td>{forfeits}</td>
          <td>{percent(share)}</td>
        </tr>
      ))}
    </Table>
  );
}

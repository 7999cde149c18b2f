import type { Match, Standing, Tournament } from "gunheat-client";
import { sentence, whole } from "../ui/format.ts";
import { Table } from "../ui/Table.tsx";
import { percent, roundName } from "./format.ts";

// A match has these in place of an entrant's index.
export const bye = -1;
export const unknown = -2;

export const entrantName = ({ entrants }: Tournament, number: number) =>
  entrants[number]?.name ?? (number === bye ? "bye" : "?");

export const pairingOf = (tournament: Tournament, match: Match) =>
  match.entrants.map((number) => entrantName(tournament, number)).join(" v ");

interface MatchProps {
  tournament: Tournament;
  match: Match;
  current?: boolean;
}

export function MatchCard({ tournament, match, current }: MatchProps) {
  const { entrants, outcome, winner, watchToken, note, versions, held } = match;
  function figure(side: 0 | 1): string {
    if (outcome?.forfeits[side]) return "forfeit";
    return outcome && versions ? whole(outcome.scores[side]) : "";
  }
  const sides = ([0, 1] as const).map((side) => (
    <span key={side} class={winner >= 0 && winner === entrants[side] ? "match-side won" : "match-side"}>
      <span class="match-name">
        <bdi>{entrantName(tournament, entrants[side])}</bdi>
        {versions && tournament.reruns > 0 && <span class="hint"> v{versions[side]}</span>}
      </span>{" "}
      <span>{figure(side)}</span>
    </span>
  ));
  return (
    <li class="match" aria-current={current ? "step" : undefined}>
      {watchToken && versions ? <a href={`/watch/${watchToken}`}>{sides}</a> : sides}
      {held && <span class="hint league-worse">Held: the server could not play it.</span>}
      {note && !held && <span class="hint">{sentence(note)}</span>}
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

interface StandingsProps {
  tournament: Tournament;
  lines: Standing[];
  /** Leaves out the faults and the skipped ticks, which are not for a whole room to see. */
  brief?: boolean;
}

export function Standings({ tournament, lines, brief }: StandingsProps) {
  return (
    <Table
      label="Table"
      words={["Place", "Entrant"]}
      numbers={["Wins", "Draws", "Losses", "Forfeits", "Score share", ...(brief ? [] : ["Faults", "Skipped ticks"])]}
    >
      {lines.map(({ place, entrant, wins, draws, losses, forfeits, share, faults, skippedTicks }) => (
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
          {!brief && <td class={faults > 0 ? "league-worse" : ""}>{whole(faults)}</td>}
          {!brief && <td class={skippedTicks > 0 ? "league-worse" : ""}>{whole(skippedTicks)}</td>}
        </tr>
      ))}
    </Table>
  );
}

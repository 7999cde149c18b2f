import type { Tournament as Event } from "gunheat-client";
import { useState } from "preact/hooks";
import { dateAndTime, plural, sentence, whole } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Panel } from "../ui/Page.tsx";
import { Bracket, MatchCard, Standings } from "./Bracket.tsx";
import { formatTitles, organiserName, roundName } from "./format.ts";
import { HandOver } from "./HandOver.tsx";
import { Held } from "./Held.tsx";
import { JoinForm } from "./JoinForm.tsx";
import { Organiser, RoundOptions } from "./Organiser.tsx";
import { ErrorMessage, Placeholder } from "./parts.tsx";
import { Roster } from "./Roster.tsx";
import { tournaments, useAction, useResource } from "./state.ts";

function rerunRounds({ stages, format }: Event, first: number, last: number): string {
  const name = (round: number) =>
    format === "knockout" && stages - round <= 3
      ? `the ${roundName(round, stages).toLowerCase()}`
      : `round ${round + 1}`;
  if (first === last) return name(first);
  return last - first + 1 === stages ? `all ${stages} rounds` : `everything from ${name(first)} on`;
}

function rerunsSoFar(tournament: Event): string {
  const { reruns, lastRerun } = tournament;
  if (reruns === 0) return "";
  const count = reruns === 1 ? "There has been 1 rerun" : `There have been ${whole(reruns)} reruns`;
  if (!lastRerun) return ` ${count}.`;
  const rounds = rerunRounds(tournament, lastRerun.first, lastRerun.last);
  return reruns === 1 ? ` The organiser has rerun ${rounds}.` : ` ${count}, the last of ${rounds}.`;
}

function progress(tournament: Event): string {
  const { state, deadline, decided, matches } = tournament;
  const soFar = `${whole(decided)} of ${whole(matches)} matches decided.${rerunsSoFar(tournament)}`;
  if (state === "starting") return "Waiting for the last uploads to build.";
  if (state === "running") return soFar;
  if (state === "held") return `Held, with ${soFar}`;
  if (state === "done") return `Finished.${rerunsSoFar(tournament)}`;
  return new Date(deadline) > new Date()
    ? `Uploads count until ${dateAndTime(deadline)}.`
    : `Uploads closed ${dateAndTime(deadline)}. It starts when the organiser says.`;
}

export function Tournament({ id }: { id: string }) {
  const resource = useResource(
    () => tournaments.get(id),
    [id],
    ({ state }) => ({ open: 3000, starting: 1000, running: 1500, held: 3000, done: 10_000 })[state],
  );
  const action = useAction(resource.reload);
  const tournament = resource.value;
  useTitle(tournament?.name ?? "Tournament");
  if (!tournament) return <Placeholder resource={resource} noun="tournament" />;
  const me = tournament.entrants.find((entrant) => entrant.mine);
  const involved = me || tournament.invitations?.some((invitation) => invitation.mine);
  const tooLate = me?.state === "absent" && !me.version && tournament.refusal;
  return (
    <div class="league">
      <header class="page-header">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="hint">
          {formatTitles[tournament.format]} by <bdi>{organiserName(tournament)}</bdi>, with{" "}
          {plural(tournament.rounds, "round")} in a match. <span role="status">{progress(tournament)}</span>
        </p>
      </header>
      <div class="league-alert">
        <ErrorMessage of={action.error ? action : resource} />
      </div>
      <Held tournament={tournament} action={action} />
      {tournament.orphaned && <HandOver tournament={tournament} action={action} />}
      {tournament.mine && <Organiser tournament={tournament} action={action} />}
      {involved && !tournament.refusal && <JoinForm tournament={tournament} done={resource.reload} />}
      {tooLate && <p class="callout">You have no bot here. {sentence(tooLate)}</p>}
      {tournament.state !== "open" && <Results tournament={tournament} />}
      <Roster tournament={tournament} action={action} />
      <p class="hint">{tournament.tieBreak}</p>
      {!tournament.orphaned && <HandOver tournament={tournament} action={action} />}
    </div>
  );
}

/** An organiser who is about to present hidden results may not want to see them first. */
function Results({ tournament }: { tournament: Event }) {
  if (tournament.standings.length === 0) return <p class="hint">The organiser has not published the results yet.</p>;
  const knockout = tournament.format === "knockout";
  const results = (
    <>
      {knockout && <Matches tournament={tournament} />}
      {(!knockout || tournament.state === "done") && (
        <Panel title="Table">
          <Standings tournament={tournament} lines={tournament.standings} />
        </Panel>
      )}
      {!knockout && <Matches tournament={tournament} />}
    </>
  );
  if (!tournament.hidden) return results;
  return (
    <details>
      <summary>Show me the hidden results</summary>
      <div class="league">{results}</div>
    </details>
  );
}

function Matches({ tournament }: { tournament: Event }) {
  const { id, format, decided, reruns, held, entrants } = tournament;
  const knockout = format === "knockout";
  const me = entrants.findIndex((entrant) => entrant.mine && !entrant.latecomer);
  const [filter, setFilter] = useState(me < 0 ? "round=0" : `entrant=${me}`);
  const [kind = "", number] = filter.split("=");
  const matches =
    useResource(
      () => tournaments.matches(id, knockout ? {} : { [kind]: Number(number) }),
      [id, decided, reruns, held, filter],
    ).value ?? [];
  if (knockout) {
    return (
      <Panel title="Bracket" aside={<span class="hint">Choose a match to watch it.</span>}>
        <Bracket tournament={tournament} matches={matches} />
      </Panel>
    );
  }
  const chooser = (
    <select aria-label="Which matches" value={filter} onChange={(event) => setFilter(event.currentTarget.value)}>
      <RoundOptions tournament={tournament} />
      {entrants.map((entrant, draw) => (
        <option key={entrant.id} value={`entrant=${draw}`}>
          {entrant.name}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Matches" aside={chooser}>
      <ol class="league-matches">
        {matches.map((match) => (
          <MatchCard key={`${match.round} ${match.number}`} tournament={tournament} match={match} />
        ))}
      </ol>
    </Panel>
  );
}

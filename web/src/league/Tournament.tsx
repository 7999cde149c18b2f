import type { Tournament as Event } from "gunheat-client";
import { useState } from "preact/hooks";
import { CopyField } from "../ui/CopyField.tsx";
import { plural, whole } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Bracket, MatchCard, Standings } from "./Bracket.tsx";
import { formatTitles, localTime, roundName, spacedCode, when } from "./format.ts";
import { Entering } from "./Join.tsx";
import { Absent, Act, Field, Panel, Submit, Trouble } from "./parts.tsx";
import { Roster } from "./Roster.tsx";
import { type Action, submitted, tournaments, useAction, useResource } from "./state.ts";

interface PartProps {
  tournament: Event;
  action: Action;
}

function progress({ state, deadline, decided, matches, reruns }: Event): string {
  const rerun = reruns > 0 ? ` The organiser has rerun ${plural(reruns, "round")}.` : "";
  if (state === "starting") return "Waiting for the last uploads to build.";
  if (state === "running") return `${whole(decided)} of ${whole(matches)} matches decided.${rerun}`;
  if (state === "done") return `Finished.${rerun}`;
  return new Date(deadline) > new Date()
    ? `Uploads count until ${when(deadline)}.`
    : `Uploads closed ${when(deadline)}. It starts when the organiser says.`;
}

export function Tournament({ id }: { id: string }) {
  const resource = useResource(
    () => tournaments.get(id),
    [id],
    ({ state }) => ({ open: 3000, starting: 1000, running: 1500, done: 10_000 })[state],
  );
  const action = useAction(resource.reload);
  const tournament = resource.value;
  useTitle(tournament?.name ?? "Tournament");
  if (!tournament) return <Absent resource={resource} noun="tournament" />;
  const me = tournament.entrants.find((entrant) => entrant.mine);
  const mayChange = tournament.state === "open" || new Date(me?.extension ?? 0) > new Date();
  return (
    <div class="league">
      <header class="page-header">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="hint">
          {formatTitles[tournament.format]} by <bdi>{tournament.organiser}</bdi>, with{" "}
          {plural(tournament.rounds, "round")} in a match. <span role="status">{progress(tournament)}</span>
        </p>
      </header>
      <div class="league-alert">
        <Trouble of={action.error ? action : resource} />
      </div>
      {tournament.mine && <Organiser tournament={tournament} action={action} />}
      {me && mayChange && <Entering tournament={tournament} me={me} done={resource.reload} />}
      {tournament.state !== "open" && <Results tournament={tournament} />}
      <Roster tournament={tournament} action={action} />
      <p class="hint">{tournament.tieBreak}</p>
    </div>
  );
}

function Organiser({ tournament, action }: PartProps) {
  const { id, state, hidden } = tournament;
  const exports = { "standings.csv": "Table (CSV)", "matches.csv": "Matches (CSV)", "sources.zip": "Source (zip)" };
  const files = (Object.keys(exports) as (keyof typeof exports)[]).filter(
    (file) => state !== "open" || file === "sources.zip",
  );
  return (
    <Panel title="Organiser" aside={<a href={`/tournaments/${id}/projector`}>Open the projector</a>}>
      {state === "open" ? (
        <Opening tournament={tournament} action={action} />
      ) : (
        <Rerun tournament={tournament} action={action} />
      )}
      <footer>
        <div class="actions">
          {files.map((file) => (
            <a key={file} class="button small" href={tournaments.exportUrl(id, file)} download>
              {exports[file]}
            </a>
          ))}
          <Act action={action} work={() => tournaments.change(id, { hidden: !hidden })}>
            {hidden ? "Publish the results" : "Hide the results"}
          </Act>
        </div>
        <Act
          action={action}
          work={() => tournaments.delete(id).then(() => location.assign("/tournaments"))}
          confirm="Delete this tournament and all its battles?"
        >
          Delete
        </Act>
      </footer>
    </Panel>
  );
}

function Opening({ tournament: { id, code = "", deadline, entrants }, action }: PartProps) {
  const absent = entrants.filter(({ state }) => state === "absent").map(({ name }) => name);
  const warning = absent.length > 0 ? ` These will forfeit, even with an extension: ${absent.join("; ")}.` : "";
  const move = submitted(action, (field) =>
    tournaments.change(id, { deadline: new Date(field("deadline")).toISOString() }),
  );
  return (
    <>
      <div class="league-form">
        <p class="league-code">{spacedCode(code)}</p>
        <CopyField label="Link to join" value={`${location.origin}/join/${code}`} />
      </div>
      <form class="league-form" onSubmit={move}>
        <Field label="Deadline for uploads">
          <input name="deadline" type="datetime-local" required defaultValue={localTime(new Date(deadline))} />
        </Field>
        <button type="submit" class="button" disabled={action.busy}>
          Move it
        </button>
        <Act
          primary
          action={action}
          work={() => tournaments.start(id)}
          confirm={`Close the entries and start now?${warning}`}
        >
          Start the tournament
        </Act>
      </form>
    </>
  );
}

function RoundOptions({ tournament: { stages, format } }: { tournament: Event }) {
  return Array.from({ length: stages }, (_, round) => round).map((round) => (
    <option key={round} value={`round=${round}`}>
      {format === "knockout" ? roundName(round, stages) : `Round ${round + 1}`}
    </option>
  ));
}

function Rerun({ tournament, action }: PartProps) {
  const knockout = tournament.format === "knockout";
  const rerun = submitted(action, async (field) => {
    const onwards = field("round") === "all";
    const lost = onwards ? "All the results" : knockout ? "Its results, and all later rounds'," : "Its results";
    if (confirm(`${lost} will be replaced.`))
      await tournaments.rerun(tournament.id, onwards ? 0 : Number(field("round").split("=")[1]), { onwards });
  });
  return (
    <form class="league-form" onSubmit={rerun}>
      <Field label="Play again, with new seeds">
        <select name="round">
          <RoundOptions tournament={tournament} />
          {!knockout && <option value="all">All rounds</option>}
        </select>
      </Field>
      <Submit action={action}>Rerun</Submit>
    </form>
  );
}

/** An organiser who is about to present hidden results may not want to see them first. */
function Results({ tournament }: { tournament: Event }) {
  if (tournament.standings.length === 0) return <p class="hint">The organiser has not published the results yet.</p>;
  const results = (
    <>
      {tournament.format === "round-robin" && (
        <Panel title="Table">
          <Standings tournament={tournament} lines={tournament.standings} />
        </Panel>
      )}
      <Matches tournament={tournament} />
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
  const { id, format, decided, reruns, entrants } = tournament;
  const knockout = format === "knockout";
  const me = entrants.findIndex((entrant) => entrant.mine);
  const [filter, setFilter] = useState(me < 0 ? "round=0" : `entrant=${me}`);
  const [kind = "", number] = filter.split("=");
  const matches =
    useResource(
      () => tournaments.matches(id, knockout ? {} : { [kind]: Number(number) }),
      [id, decided, reruns, filter],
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

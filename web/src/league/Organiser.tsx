import type { Tournament as Event } from "gunheat-client";
import { CopyField } from "../ui/CopyField.tsx";
import { Panel } from "../ui/Page.tsx";
import { localTime, roundName, spacedCode } from "./format.ts";
import { ActionButton, Field, Submit } from "./parts.tsx";
import { type Action, submitted, tournaments } from "./state.ts";

export interface PartProps {
  tournament: Event;
  action: Action;
}

export function Organiser({ tournament, action }: PartProps) {
  const { id, state, hidden } = tournament;
  const exports = { "standings.csv": "Table (CSV)", "matches.csv": "Matches (CSV)", "sources.zip": "Source (zip)" };
  const files = (Object.keys(exports) as (keyof typeof exports)[]).filter(
    (file) => state !== "open" || file === "sources.zip",
  );
  return (
    <Panel title="Organiser" aside={<a href={`/tournaments/${id}/projector`}>Open the projector</a>}>
      {state === "open" ? (
        <OpenControls tournament={tournament} action={action} />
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
          <ActionButton action={action} work={() => tournaments.change(id, { hidden: !hidden })}>
            {hidden ? "Publish the results" : "Hide the results"}
          </ActionButton>
        </div>
        <ActionButton
          action={action}
          work={() => tournaments.delete(id).then(() => location.assign("/tournaments"))}
          confirm="Delete this tournament and all its battles?"
        >
          Delete
        </ActionButton>
      </footer>
    </Panel>
  );
}

function OpenControls({ tournament: { id, code = "", deadline, entrants }, action }: PartProps) {
  const absent = entrants.filter(({ state }) => state === "absent").map(({ name }) => name);
  const warning = absent.length > 0 ? ` Until a rerun, these will forfeit: ${absent.join("; ")}.` : "";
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
        <ActionButton
          primary
          action={action}
          work={() => tournaments.start(id)}
          confirm={`Close the entries and start now?${warning}`}
        >
          Start the tournament
        </ActionButton>
      </form>
    </>
  );
}

export function RoundOptions({ tournament: { stages, format } }: { tournament: Event }) {
  return Array.from({ length: stages }, (_, round) => (
    <option key={round} value={`round=${round}`}>
      {format === "knockout" ? roundName(round, stages) : `Round ${round + 1}`}
    </option>
  ));
}

function Rerun({ tournament, action }: PartProps) {
  const knockout = tournament.format === "knockout";
  const gone = tournament.entrants.filter(({ state }) => state === "absent").map(({ name }) => name);
  const warning = gone.length > 0 ? ` These will forfeit: ${gone.join("; ")}.` : "";
  const rerun = submitted(action, async (field) => {
    const onwards = field("round") === "all";
    const ofRound = knockout ? "Its results, and all later rounds'," : "Its results";
    const lost = onwards ? "All the results" : ofRound;
    if (confirm(`${lost} will be replaced.${warning}`)) {
      await tournaments.rerun(tournament.id, onwards ? 0 : Number(field("round").split("=")[1]), { onwards });
    }
  });
  return (
    <form class="league-form" onSubmit={rerun}>
      <Field label="Play again, with new seeds">
        <select name="round">
          <RoundOptions tournament={tournament} />
          <option value="all">All rounds</option>
        </select>
      </Field>
      <Submit action={action}>Rerun</Submit>
    </form>
  );
}

import type { TournamentSettings } from "gunheat-client";
import { server } from "../server.ts";
import { dateAndTime } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Panel } from "../ui/Page.tsx";
import { formatTitles, localTime } from "./format.ts";
import { ErrorMessage, Field, Submit } from "./parts.tsx";
import { submitted, tournaments, useAction, useResource } from "./state.ts";

const weekMs = 7 * 24 * 3600_000;

export function Tournaments() {
  useTitle("Tournaments");
  const mine = useResource(
    async () => ((await server.me()) ? (await tournaments.mine({ limit: 200 })).tournaments : []),
    [],
  ).value;
  const joining = useAction();
  const organising = useAction();
  // The page of the code offers a visitor to sign in, before they become a guest.
  const join = submitted(joining, async (field) => {
    const code = field("code").replace(/\s/g, "");
    if (!/^[\w-]+$/.test(code)) throw new Error("A join code has only letters and digits.");
    location.assign(`/join/${code}`);
  });
  const organise = submitted(organising, async (field) => {
    await server.ensureSignedIn();
    const { id } = await tournaments.organise({
      name: field("name"),
      format: field("format") as TournamentSettings["format"],
      deadline: new Date(field("deadline")).toISOString(),
      rounds: Number(field("rounds")),
      hidden: field("hidden") !== "",
    });
    location.assign(`/tournaments/${id}`);
  });
  return (
    <div class="league">
      <header class="page-header">
        <h1>Tournaments</h1>
        <p class="hint">A round robin or a knockout, for 2 to 256 entrants.</p>
      </header>
      {mine && mine.length > 0 && (
        <Panel title="Yours">
          <ul class="league-list">
            {mine.map((tournament) => (
              <li key={tournament.id}>
                <a href={`/tournaments/${tournament.id}`}>
                  <bdi>{tournament.name}</bdi>
                </a>
                <span class="hint">
                  {formatTitles[tournament.format]},{" "}
                  {tournament.state === "open" ? `deadline ${dateAndTime(tournament.deadline)}` : tournament.state}
                </span>
                {tournament.mine && <span class="tag">organiser</span>}
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Join one">
        <form class="league-form" onSubmit={join}>
          <Field label="Join code">
            <input name="code" required autocomplete="off" autocapitalize="characters" />
          </Field>
          <Submit action={joining}>Find it</Submit>
          <ErrorMessage of={joining} />
        </form>
      </Panel>
      <Panel title="Organise one">
        <form class="league-form" onSubmit={organise}>
          <Field label="Name">
            <input name="name" required maxLength={40} />
          </Field>
          <Field label="Format">
            <select name="format">
              {Object.entries(formatTitles).map(([format, title]) => (
                <option key={format} value={format}>
                  {title}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Deadline for uploads">
            <input
              name="deadline"
              type="datetime-local"
              required
              min={localTime(new Date())}
              defaultValue={localTime(new Date(Date.now() + weekMs))}
            />
          </Field>
          <Field label="Rounds in a match">
            <input name="rounds" type="number" min={1} max={100} required defaultValue="10" />
          </Field>
          <label class="league-row">
            <input type="checkbox" name="hidden" /> Hide the results from the entrants until I publish them
          </label>
          <Submit action={organising}>Create</Submit>
          <ErrorMessage of={organising} />
        </form>
      </Panel>
    </div>
  );
}

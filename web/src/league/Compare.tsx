import { HouseSearch } from "../house/HouseSearch.tsx";
import { server } from "../server.ts";
import { dateAndTime } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Panel } from "../ui/Page.tsx";
import { versionName } from "./format.ts";
import { ErrorMessage, Field, Submit } from "./parts.tsx";
import { comparisons, parameter, submitted, suggestedBot, useAction, useBots, useResource } from "./state.ts";

const usualOpponents = ["sample/walls", "sample/tracker", "sample/circular"];

/** Sets up a comparison. The query may give old, new and against. */
export function Compare() {
  useTitle("Compare");
  const bots = useBots();
  const earlier = useResource(
    async () => ((await server.me()) ? (await comparisons.mine()).comparisons : []),
    [],
  ).value;
  const action = useAction();
  const asked = parameter("against")?.split(",") ?? usualOpponents;
  const start = submitted(action, async (field, all) => {
    const against = [...all.getAll("against").map(String), field("house"), ...field("others").split(",")].map((id) =>
      id.trim(),
    );
    if (!against.some(Boolean)) throw new Error("choose at least one opponent");
    await server.ensureSignedIn();
    const { id } = await comparisons.start({
      old: field("old") || undefined,
      new: field("new"),
      against: against.filter(Boolean),
      rounds: Number(field("rounds")),
      maxBattles: Number(field("maxBattles")),
    });
    location.assign(`/compare/${id}`);
  });
  return (
    <div class="league">
      <header class="page-header">
        <h1>Is it better?</h1>
        <p class="hint">Both versions meet the same opponents from the same starts, until the difference is clear.</p>
      </header>
      {bots && (
        <form class="panel league-form" onSubmit={start}>
          <datalist id="known-bots">
            {[...bots.mine, ...bots.samples].map(({ id }) => (
              <option key={id} value={id} />
            ))}
          </datalist>
          <Field label="New">
            <input
              name="new"
              list="known-bots"
              required
              defaultValue={parameter("new") ?? suggestedBot(bots.mine)?.id}
            />
          </Field>
          <Field label="Old">
            <input name="old" list="known-bots" placeholder="the version before" defaultValue={parameter("old")} />
          </Field>
          <Field label="Rounds in a battle">
            <input name="rounds" type="number" min={1} max={100} required defaultValue="10" />
          </Field>
          <Field label="Most battles">
            <input name="maxBattles" type="number" min={4} max={5000} required defaultValue="2000" />
          </Field>
          <p class="league-row hint">A bot is OWNER/NAME. For a version of one of yours, add its number, as in @3.</p>
          <fieldset class="league-row league-choices">
            <legend>Against</legend>
            {bots.samples.map(({ id, name, about }) => (
              <label key={id} title={about}>
                <input type="checkbox" name="against" value={id} defaultChecked={asked.includes(id)} /> {name}
              </label>
            ))}
          </fieldset>
          <HouseSearch label="A house bot" name="house" />
          <Field label="Other opponents, with commas between">
            <input name="others" size={36} defaultValue={asked.filter((id) => !id.startsWith("sample/")).join(", ")} />
          </Field>
          <Submit action={action}>Compare</Submit>
          <ErrorMessage of={action} />
        </form>
      )}
      {earlier && earlier.length > 0 && (
        <Panel title="Your comparisons">
          <ul class="league-list">
            {earlier.map((comparison) => (
              <li key={comparison.id}>
                <a href={`/compare/${comparison.id}`}>
                  <bdi>{versionName(comparison.new)}</bdi> beside <bdi>{versionName(comparison.old)}</bdi>
                </a>
                <span class="hint">
                  {dateAndTime(comparison.createdAt)}, {comparison.state}
                </span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </div>
  );
}

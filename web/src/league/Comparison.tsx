import type { Comparison as Findings } from "gunheat-client";
import { plural, sentence, whole } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Panel } from "../ui/Page.tsx";
import { Table } from "../ui/Table.tsx";
import { percent, points, range, versionName } from "./format.ts";
import { Plot } from "./Plot.tsx";
import { ActionButton, ErrorMessage, Placeholder } from "./parts.tsx";
import { comparisons, useAction, useResource } from "./state.ts";

function headline({ state, verdict, stop }: Findings): string {
  if (state === "running") return "Comparing…";
  if (verdict !== "undecided") return `New is ${verdict}`;
  return stop === "negligible" ? "No difference worth the name" : "Undecided";
}

function difference(found: Findings): string {
  if (found.battles > 0) return `${points(found.difference)} points (${range(found)})`;
  return found.state === "running" ? "Waiting for the first battles" : "It ended before its first results";
}

function ending({ state, stop, failure, maxBattles }: Findings): string {
  if (state === "running") return `It stops when the answer is clear, or at ${whole(maxBattles)}.`;
  if (state === "cancelled") return "It was stopped early.";
  if (state === "failed") return sentence(`it ended early: ${failure}`);
  return stop === "budget" ? "That was its whole budget." : "";
}

/** A difference is coloured only if its whole interval is on one side of zero. */
function classOfInterval([low, high]: [number, number]): string {
  if (low > 0) return "league-better";
  return high < 0 ? "league-worse" : "";
}

export function Comparison({ id }: { id: string }) {
  const resource = useResource(
    () => comparisons.get(id),
    [id],
    ({ state }) => (state === "running" ? 1000 : undefined),
  );
  const action = useAction(resource.reload);
  const found = resource.value;
  useTitle(found ? headline(found) : "Compare");
  if (!found) return <Placeholder resource={resource} noun="comparison" />;
  const rows = found.opponents.map((opponent) => ({ ...opponent, name: opponent.bot }));
  return (
    <div class="league">
      <header class="page-header">
        <h1 class={found.state === "running" ? "" : `league-${found.verdict}`} aria-live="polite">
          {headline(found)}
        </h1>
        <p class="hint">
          New is <bdi>{versionName(found.new)}</bdi>, and old is <bdi>{versionName(found.old)}</bdi>.
        </p>
      </header>
      <ErrorMessage of={action.error ? action : resource} />
      <Panel
        title={difference(found)}
        aside={
          found.mine && found.state === "running" ? (
            <ActionButton action={action} work={() => comparisons.cancel(id)}>
              Stop
            </ActionButton>
          ) : (
            <a href="/compare">Another comparison</a>
          )
        }
      >
        {found.battles > 0 && <Plot comparison={found} />}
        <footer class="hint">
          New's share of the score minus old's, with a 95% interval, over {plural(found.battles, "battle")} of{" "}
          {plural(found.rounds, "round")}. {ending(found)}{" "}
          {found.mine && (found.state === "failed" || found.state === "cancelled") && (
            <ActionButton action={action} work={() => comparisons.resume(id)}>
              Resume
            </ActionButton>
          )}
        </footer>
      </Panel>
      <TroubledBots found={found} />
      <Panel title="By opponent">
        <Table label="By opponent" words={["Against"]} numbers={["Old", "New", "Difference", "95% interval"]}>
          {rows.map((row) => (
            <tr key={versionName(row)}>
              <th scope="row" class="text">
                <bdi>{row.name}</bdi>
              </th>
              <td>{percent(100 * row.oldShare)}</td>
              <td>{percent(100 * row.newShare)}</td>
              <td class={classOfInterval(row.interval)}>{points(row.difference)}</td>
              <td>{range(row)}</td>
            </tr>
          ))}
        </Table>
      </Panel>
      {found.worst.length > 0 && (
        <Panel title="Where new did worst" aside={<span class="hint">Each pair has the same seed and starts.</span>}>
          <Table label="Where new did worst" words={["Against"]} numbers={["Old", "New"]}>
            {found.worst.map((pair) => (
              <tr key={pair.newWatchToken}>
                <th scope="row" class="text">
                  <bdi>{pair.opponent}</bdi>
                </th>
                <td>
                  <a href={`/watch/${pair.oldWatchToken}`}>Watch old take {percent(100 * pair.oldShare)}</a>
                </td>
                <td>
                  <a href={`/watch/${pair.newWatchToken}`}>Watch new take {percent(100 * pair.newShare)}</a>
                </td>
              </tr>
            ))}
          </Table>
        </Panel>
      )}
    </div>
  );
}

/** The bots that faulted or skipped ticks, since either can explain a verdict. */
function TroubledBots({ found }: { found: Findings }) {
  if (!found.troubles || found.battles === 0) return null;
  const { old, new: next, against } = found.troubles;
  const rows = [
    { name: `New: ${versionName(found.new)}`, ...next },
    { name: `Old: ${versionName(found.old)}`, ...old },
    ...found.opponents.map((opponent, i) => ({ name: versionName(opponent), ...against[i] })),
  ].filter(({ faults, skippedTicks }) => faults || skippedTicks);
  if (rows.length === 0) return <p class="hint">No bot has had a fault or skipped a tick.</p>;
  return (
    <Panel title="Faults and skipped ticks">
      <Table label="Faults and skipped ticks" words={["Bot", "First fault"]} numbers={["Faults", "Skipped ticks"]}>
        {rows.map(({ name, firstFault, faults = 0, skippedTicks = 0 }) => (
          <tr key={name}>
            <th scope="row" class="text">
              <bdi>{name}</bdi>
            </th>
            <td class="text">{firstFault?.message ?? (faults > 0 ? "Only its owner can read it." : "")}</td>
            <td>{whole(faults)}</td>
            <td>{whole(skippedTicks)}</td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

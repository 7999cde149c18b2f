import type { Queue, Worker } from "gunheat-client";
import { languageTitle } from "../files/rules.ts";
import { server } from "../server.ts";
import { Figures } from "../ui/Figures.tsx";
import { bytes, whole } from "../ui/format.ts";
import { useFetched, useTitle } from "../ui/hooks.ts";
import { MissingLanguages } from "../ui/MissingLanguages.tsx";
import { Panel } from "../ui/Page.tsx";
import { Table } from "../ui/Table.tsx";

async function load() {
  const [status, languages] = await Promise.all([server.status(), server.languages()]);
  return { ...status, missing: languages.filter(({ ready }) => !ready) };
}

const everyTwoSeconds = () => 2000;

const sum = <T,>(items: T[], count: (item: T) => number) => items.reduce((total, item) => total + count(item), 0);

export function Status() {
  useTitle("Status");
  const { value, error } = useFetched(load, everyTwoSeconds);
  const { workers = [], queues = [], missing = [] } = value ?? {};
  const shown = (figure: number) => (value ? whole(figure) : "–");
  const figures = {
    Workers: shown(workers.length),
    "Battles running": shown(sum(workers, (worker) => worker.battles)),
    "Jobs waiting": shown(sum(queues, (queue) => queue.waiting)),
    "Ticks a second": shown(sum(workers, (worker) => worker.ticksPerSecond)),
  };
  return (
    <div class="status">
      <header class="page-header">
        <h1>Status</h1>
        <p class={error ? "error" : "hint"} role="status">
          {error ?? "This page refreshes itself."}
        </p>
      </header>
      <Figures figures={figures} />
      {value && (
        <>
          <Panel title="Workers">
            <Workers workers={workers} />
          </Panel>
          <Panel title="Queues">
            <Queues queues={queues} />
          </Panel>
        </>
      )}
      {missing.length > 0 && (
        <Panel title="Languages that no worker can build">
          <MissingLanguages languages={missing} />
        </Panel>
      )}
    </div>
  );
}

function Workers({ workers }: { workers: Worker[] }) {
  if (workers.length === 0) {
    return (
      <p class="empty">
        No worker is connected, so builds and battles wait. <code>gunheat worker</code> starts one.
      </p>
    );
  }
  return (
    <Table
      label="Workers"
      words={["Worker", "Languages"]}
      numbers={["Slots", "Battles", "Builds", "Ticks a second", "Memory set aside"]}
    >
      {workers.map((worker) => (
        <tr key={worker.id}>
          <th scope="row" class="text">
            <code>{worker.id}</code>
          </th>
          <td class="text">{worker.languages.map(languageTitle).join(", ")}</td>
          <td>{worker.slots}</td>
          <td>{worker.battles}</td>
          <td>{worker.builds}</td>
          <td>{whole(worker.ticksPerSecond)}</td>
          <td>
            {Math.round((100 * worker.memoryUsed) / worker.memoryBudget)}% of {bytes(worker.memoryBudget)}
          </td>
        </tr>
      ))}
    </Table>
  );
}

const laneTitles: Record<string, string> = {
  live: "Battles that someone waits for",
  batch: "Batch battles",
  "build-unknown": "Uploads in no known language",
};

function Queues({ queues }: { queues: Queue[] }) {
  return (
    <Table label="Queues" words={["Queue"]} numbers={["Waiting", "Running"]}>
      {queues.map(({ lane, waiting, running }) => (
        <tr key={lane} class={waiting + running === 0 ? "idle" : ""}>
          <th scope="row" class="text">
            {laneTitles[lane] ?? `${languageTitle(lane.replace("build-", ""))} builds`}
          </th>
          <td>{whole(waiting)}</td>
          <td>{whole(running)}</td>
        </tr>
      ))}
    </Table>
  );
}

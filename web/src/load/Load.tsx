import type { Consumer } from "gunheat-client";
import { useState } from "preact/hooks";
import { ForAdmins } from "../account/Admin.tsx";
import { server } from "../server.ts";
import { Loaded } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { CpuUsers, DiskUsers } from "./Consumers.tsx";
import { Jobs, Rooms } from "./Jobs.tsx";
import { StorageGauge } from "./StorageGauge.tsx";

/** How many running jobs, and how many queued ones, the page shows. */
const shownRunning = 200;
const shownQueued = 50;

async function load(owner: string | undefined) {
  const [usage, running, queued, rooms] = await Promise.all([
    server.admin.usage(),
    server.admin.jobs({ state: "running", owner, limit: shownRunning }),
    server.admin.jobs({ state: "queued", owner, limit: shownQueued }),
    server.admin.rooms(),
  ]);
  return { usage, running, queued, rooms };
}

const everyThreeSeconds = () => 3000;

/** What the server is doing and storing, and for whom. */
export function Load() {
  return <ForAdmins>{() => <LoadPage />}</ForAdmins>;
}

function LoadPage() {
  const [only, setOnly] = useState<Consumer>();
  const links = (
    <>
      <a class="button small" href="/admin">
        Users
      </a>
      <a class="button small" href="/status">
        Workers and queues
      </a>
    </>
  );
  const showAll = only && (
    <button type="button" class="button small" onClick={() => setOnly(undefined)}>
      Show everyone's
    </button>
  );
  return (
    <Page title="Who uses this server" lead="This page refreshes itself." actions={links}>
      <Loaded key={only?.key} load={() => load(only?.key)} refreshMs={everyThreeSeconds}>
        {({ usage, running, queued, rooms }, reload) => (
          <>
            <Section title="Storage">
              <StorageGauge storage={usage.storage} />
              <DiskUsers users={usage.byStorage} changed={reload} />
            </Section>
            <Section title="CPU">
              <CpuUsers users={usage.byCpu} changed={reload} choose={setOnly} />
            </Section>
            <Section title="Running" actions={showAll}>
              <Jobs list={running} running changed={reload} />
            </Section>
            <Section title="Queued" actions={showAll}>
              <Jobs list={queued} changed={reload} />
            </Section>
            <Section title="Rooms">
              <Rooms rooms={rooms} />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

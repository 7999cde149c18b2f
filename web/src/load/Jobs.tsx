import type { Job, JobList, OpenRoom } from "gunheat-client";
import { languageTitle } from "../files/rules.ts";
import { server } from "../server.ts";
import { DialogButton } from "../ui/Form.tsx";
import { bytes, plural, whole } from "../ui/format.ts";
import { Table } from "../ui/Table.tsx";
import { When } from "../ui/When.tsx";

export function cpuTime(seconds: number): string {
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${whole(seconds / 60)} min`;
}

const kindTitles: Record<Job["kind"], string> = {
  live: "Live battle",
  batch: "Batch battle",
  room: "Room's battle",
  ladder: "Ladder battle",
  contest: "Match or comparison",
  replay: "Replay",
  build: "Build",
};

function size({ kind, language, seats = 0, rounds = 0, pace }: Job): string {
  if (kind === "build") return language ? languageTitle(language) : "No known language";
  const parts = [plural(seats, "seat"), plural(rounds, "round")];
  return (pace ? [...parts, `pace ${pace}`] : parts).join(", ");
}

interface JobsProps {
  list: JobList;
  running?: boolean;
  changed(): void;
}

export function Jobs({ list, running, changed }: JobsProps) {
  if (list.jobs.length === 0) return <p class="blank">Nothing is {running ? "running" : "queued"}.</p>;
  return (
    <>
      <Table
        label={running ? "Running jobs" : "Queued jobs"}
        words={["Owner", "What", "Since"]}
        numbers={running ? ["CPU", "Memory", "Actions"] : ["Actions"]}
      >
        {list.jobs.map((job) => (
          <tr key={job.id}>
            <th scope="row" class="text" title={`In the logs: ${job.ownerKey}`}>
              <bdi>{job.owner}</bdi>
            </th>
            <td class="text">
              {kindTitles[job.kind]} <span class="hint">{size(job)}</span>
              <br />
              <code class="hint">{job.id}</code>
            </td>
            <td class="text">
              <When at={job.since} />
            </td>
            {running && <td>{cpuTime(job.cpuSeconds ?? 0)}</td>}
            {running && <td>{job.memory ? bytes(job.memory) : "–"}</td>}
            <td class="row-actions">
              {job.kind !== "build" && job.kind !== "replay" && <Cancel job={job} changed={changed} />}
            </td>
          </tr>
        ))}
      </Table>
      {list.next && <p class="blank">These are the oldest {list.jobs.length}. There are more.</p>}
    </>
  );
}

function Cancel({ job, changed }: { job: Job; changed(): void }) {
  const returns = job.kind === "ladder" || job.kind === "contest";
  return (
    <DialogButton
      opener="Cancel"
      title="Cancel a battle?"
      submit="Cancel the battle"
      tone="danger"
      onSubmit={() => server.admin.cancelJob(job.id).then(changed)}
    >
      <p>
        It ends with no result, and <bdi>{job.owner}</bdi> is told.{" "}
        {returns && "A ladder, a comparison or a tournament will ask for it again."}
      </p>
    </DialogButton>
  );
}

export function Rooms({ rooms }: { rooms: OpenRoom[] }) {
  if (rooms.length === 0) return <p class="blank">No room is open.</p>;
  return (
    <Table label="Open rooms" words={["Host", "State"]} numbers={["People", "Seats"]}>
      {rooms.map((room, index) => (
        <tr key={index}>
          <th scope="row" class="text">
            <bdi>{room.host}</bdi>
          </th>
          <td class="text">{room.playing ? "Playing" : "In the lobby"}</td>
          <td>{room.members}</td>
          <td>{room.seats}</td>
        </tr>
      ))}
    </Table>
  );
}

import type { Consumer } from "gunheat-client";
import { server } from "../server.ts";
import { DialogButton } from "../ui/Form.tsx";
import { bytes, whole } from "../ui/format.ts";
import { Table } from "../ui/Table.tsx";
import { cpuTime } from "./Jobs.tsx";

interface ConsumersProps {
  users: Consumer[];
  changed(): void;
}

const chips: Partial<Record<Consumer["standing"], string>> = {
  banned: "Banned",
  left: "Has left",
  server: "The server",
};

function Who({ user }: { user: Consumer }) {
  const chip = chips[user.standing];
  return (
    <th scope="row" class="text" title={`In the logs: ${user.key}`}>
      <bdi>{user.name}</bdi> {chip && <span class="chip">{chip}</span>}
    </th>
  );
}

export function DiskUsers({ users, changed }: ConsumersProps) {
  if (users.length === 0) return <p class="blank">Nobody stores anything yet.</p>;
  const numbers = ["In all", "Bots", "History", "Replays", "Mail", "Actions"];
  return (
    <Table label="Users who store the most" words={["User"]} numbers={numbers}>
      {users.map((user) => {
        const parts = [user.bots, user.history, user.replays, user.mail + user.strangersMail];
        return (
          <tr key={user.key}>
            <Who user={user} />
            <td>
              <strong>{bytes(parts.reduce((sum, part) => sum + part))}</strong>
            </td>
            {parts.map((part, column) => (
              <td key={column}>{bytes(part)}</td>
            ))}
            <td class="row-actions">
              <DialogButton
                opener="Clear history"
                title="Clear a user's history?"
                submit="Delete it for good"
                tone="danger"
                onSubmit={() => server.admin.deleteHistory(user.key).then(changed)}
              >
                <p>
                  The finished battles and comparisons of <bdi>{user.name}</bdi> go, with their replays and mail. So do
                  those in which others took part. Bots, tournaments and the ladders' standings stay.
                </p>
              </DialogButton>
            </td>
          </tr>
        );
      })}
    </Table>
  );
}

export function CpuUsers({ users, changed, choose }: ConsumersProps & { choose(user: Consumer): void }) {
  if (users.length === 0) return <p class="blank">The workers have done nothing in the last hour.</p>;
  const numbers = ["CPU in the last hour", "Battles running", "Battles queued", "Actions"];
  return (
    <Table label="Users who take the most CPU time" words={["User"]} numbers={numbers}>
      {users.map((user) => (
        <tr key={user.key}>
          <Who user={user} />
          <td>
            <strong>{cpuTime(user.cpuSeconds)}</strong>
          </td>
          <td>{whole(user.running)}</td>
          <td>{whole(user.queued)}</td>
          <td class="row-actions">
            {user.running + user.queued > 0 && (
              <>
                <button type="button" class="button small" onClick={() => choose(user)}>
                  Show only theirs
                </button>{" "}
                <DialogButton
                  opener="Cancel all"
                  title="Cancel a user's battles?"
                  submit="Cancel them all"
                  tone="danger"
                  onSubmit={() => server.admin.cancelBattlesOf(user.key).then(changed)}
                >
                  <p>
                    The queued and running battles of <bdi>{user.name}</bdi> end with no result, and their comparisons
                    stop. Their tournaments go on, and only a ban keeps them from starting more.
                  </p>
                </DialogButton>
              </>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}

import type { Battle } from "gunheat-client";
import { server } from "../server.ts";
import { Icon } from "../ui/Icon.tsx";

/** Offers the replay that is safe to pass on, and to a bot's owner also the one with its logs. */
export function DownloadReplay({ token, battle }: { token: string; battle: Battle }) {
  if (battle.replayProblem) return null;
  return (
    <>
      <a class="button small" href={server.replayUrl(token)} download>
        <Icon name="download" /> Download replay
      </a>
      {battle.seats.some((seat) => seat.open) && (
        <a
          class="button small"
          href={server.replayUrl(token, { logs: true })}
          title="Whoever gets this file can read the logs and see the paint that you can."
          download
        >
          <Icon name="download" /> Download with logs
        </a>
      )}
    </>
  );
}

import type { Capacity } from "gunheat-client";
import { bytes } from "../ui/format.ts";

function consequence({ used, refusesAt, ceiling }: Capacity): string {
  if (used >= ceiling) return "The server is full. It refuses new work and new users, and queued work waits.";
  if (used >= refusesAt) return "The server is nearly full. It refuses new work, and the ladders rest.";
  return `New work is refused from ${bytes(refusesAt)}.`;
}

/** How near the server is to its ceiling. */
export function StorageGauge({ storage }: { storage: Capacity }) {
  const { used, refusesAt, ceiling, diskLimits } = storage;
  return (
    <div class="gauge">
      <p>
        <strong>{bytes(used)}</strong> of {bytes(ceiling)}
      </p>
      <meter aria-label="Storage used" value={used} max={ceiling} high={refusesAt} optimum={0} />
      <p class={used >= refusesAt ? "error" : "hint"} role="status">
        {consequence(storage)}{" "}
        {diskLimits ? (
          "The ceiling follows the disk's free space."
        ) : (
          <>
            <code>--max-storage</code> sets the ceiling.
          </>
        )}
      </p>
    </div>
  );
}

import type { Battle, StartedBattle } from "gunheat-client";
import { linkTo } from "../player/link.ts";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";

async function rematch(token: string): Promise<void> {
  const started = await server.request<StartedBattle>("POST", `/watch/${encodeURIComponent(token)}/rematch`);
  location.assign(linkTo(started.watchToken));
}

/** For whoever started the battle, or has a bot in it. */
export function Rematch({ battle, token }: { battle: Battle; token: string }) {
  // A battle with drivers is played again from its room.
  if (battle.seats.some((seat) => seat.driver)) return null;
  if (!battle.id && !battle.seats.some((seat) => seat.mine)) return null;
  if (battle.seats.some((seat) => seat.deleted)) return <span class="hint">No rematch: this bot was deleted.</span>;
  return (
    <Action run={() => rematch(token)}>
      <Icon name="replay" /> Rematch
    </Action>
  );
}

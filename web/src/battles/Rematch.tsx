import type { Battle } from "gunheat-client";
import { linkTo } from "../player/link.ts";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { Icon } from "../ui/Icon.tsx";

/** The same bots' newest versions on the same field, with a new seed. */
async function rematch({ seats, rounds, pace, width, height, visibility, id }: Battle): Promise<void> {
  const bots = seats.flatMap<string | string[]>(({ bot, team }, seat) => {
    if (!team) return [bot];
    return team === seats[seat - 1]?.team ? [] : [seats.filter((mate) => mate.team === team).map((mate) => mate.bot)];
  });
  // Only whoever made a battle public has asked for its rematch to be so.
  const asked = visibility === "public" && !id ? undefined : visibility;
  const { watchToken } = await server.startBattle({ bots, rounds, pace, width, height, visibility: asked });
  location.assign(linkTo(watchToken));
}

/** For whoever started the battle, or has a bot in it. */
export function Rematch({ battle }: { battle: Battle }) {
  // A battle with drivers is played again from its room.
  if (battle.seats.some((seat) => seat.driver)) return null;
  if (!battle.id && !battle.seats.some((seat) => seat.mine)) return null;
  return (
    <Action run={() => rematch(battle)}>
      <Icon name="replay" /> Rematch
    </Action>
  );
}

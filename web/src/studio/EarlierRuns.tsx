import { useCallback, useEffect, useRef } from "preact/hooks";
import { isUnfinished } from "../player/outcome.ts";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { plural } from "../ui/format.ts";
import { useFetched } from "../ui/hooks.ts";
import { nullIfMissing } from "../ui/load.tsx";

const whileAnyPlays = (playing: string[]): number | undefined => (playing.length > 0 ? 2000 : undefined);

/** A run goes on after the next begins, since someone may have its link. This counts those, and can stop them. */
export function EarlierRuns({ battleId }: { battleId: string | undefined }) {
  const unfinished = useRef(new Set<string>());
  useEffect(() => {
    if (battleId) unfinished.current.add(battleId);
  }, [battleId]);

  const load = useCallback(async () => {
    const earlier = [...unfinished.current].filter((id) => id !== battleId);
    for (const id of earlier) {
      const battle = await server.battle(id).catch(nullIfMissing);
      if (!isUnfinished(battle)) unfinished.current.delete(id);
    }
    return earlier.filter((id) => unfinished.current.has(id));
  }, [battleId]);
  const playing = useFetched(load, whileAnyPlays).value ?? [];
  if (playing.length === 0) return null;

  const one = playing.length === 1;
  return (
    <p>
      {plural(playing.length, "earlier run")} {one ? "is" : "are"} still playing, for anyone who has the link.
      <Action run={() => Promise.all(playing.map((id) => server.cancelBattle(id)))}>
        {one ? "Stop it" : "Stop them"}
      </Action>
    </p>
  );
}

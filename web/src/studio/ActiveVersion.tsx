import { useCallback } from "preact/hooks";
import type { ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { ladders } from "../league/state.ts";
import { Action } from "../ui/Action.tsx";
import { list } from "../ui/format.ts";
import { useFetched } from "../ui/hooks.ts";

/** The ladders on which a bot has an entry. */
async function laddersOf(botId: string | undefined): Promise<string[]> {
  if (!botId) return [];
  const { entries } = await ladders.history(botId);
  return [...new Set(entries.filter(({ state }) => state !== "past").map(({ ladder }) => ladder))];
}

/** Says which version fights for the bot, and lets the author make it the one that they last ran. */
export function ActiveVersion({ draft, remote }: { draft: Draft; remote: ServerBot }) {
  const { bot } = remote;
  const { base } = draft.stored;
  const active = bot?.active?.number;
  const enteredId = active ? bot?.id : undefined;
  const entered = useFetched(useCallback(() => laddersOf(enteredId), [enteredId, active])).value ?? [];
  if (!bot || base?.botKey !== bot.key || remote.behind) return null;

  const where = entered.length > 0 ? ` on the ${list(entered)} ladder${entered.length > 1 ? "s" : ""}` : "";
  const standing = active
    ? `Version ${active} fights${where}.`
    : "Your runs are practice. No version fights for others yet.";
  const failed = bot.version.number === base.version && bot.version.state !== "ready";
  if (active === base.version || failed) return <p class="fighting">{standing}</p>;
  const lagging = active !== undefined && active < base.version;
  const warning =
    entered.length > 0
      ? `Your entry is behind. ${standing}`
      : `Runs are practice: tournaments still get version ${active}.`;
  return (
    <p class={`fighting ${lagging ? "caution" : ""}`}>
      <span>{lagging ? warning : standing}</span>
      <Action run={() => remote.choose(base.version)}>Make version {base.version} fight</Action>
    </p>
  );
}

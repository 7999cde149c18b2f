import { useState } from "preact/hooks";
import { type Opening, openingFor } from "../drafts/opening.ts";
import { starters } from "../drafts/starters.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { Notice } from "../ui/Notice.tsx";
import { ActiveVersion } from "./ActiveVersion.tsx";
import { BotMenu } from "./BotMenu.tsx";
import { against, type Plan, recallPlan, rememberPlan, self, settingsOf } from "./plan.ts";
import type { Start } from "./run.ts";
import { Setup } from "./Setup.tsx";
import { Workbench } from "./Workbench.tsx";

/** Seeds stay short enough to read out. */
const randomSeed = () => Math.floor(Math.random() * 1e9);

/** An opponent's id changes when it is renamed, and when its owner signs up. */
async function withPresentIds(plan: Plan): Promise<Plan> {
  const entrants = plan.entrants.map(async (entrant) => {
    if (entrant.id === self || entrant.id.startsWith("sample/")) return entrant;
    // One that cannot be found stays, and Run then says what is wrong with it.
    const bot = await server.bot(entrant.id).catch(() => undefined);
    return { ...entrant, id: bot?.id ?? entrant.id };
  });
  return { ...plan, entrants: await Promise.all(entrants) };
}

/** The page at /studio. */
export async function studioPage() {
  const query = new URLSearchParams(location.search);
  try {
    const opening = await openingFor(query);
    const userKey = opening.author.key;
    const rivals = query.get("against")?.split(",").filter(Boolean) ?? [];
    const recalled = recallPlan(userKey);
    const plan = rivals.length > 0 ? against(recalled, rivals) : await withPresentIds(recalled);
    if (rivals.length > 0) rememberPlan(userKey, plan);
    return <Studio opening={opening} firstPlan={plan} />;
  } catch (error) {
    const onward = (
      <a class="button primary" href="/studio">
        Open the studio
      </a>
    );
    return (
      <Notice title="This bot cannot be opened" actions={onward}>
        {messageOf(error)}
      </Notice>
    );
  }
}

function Studio({ opening, firstPlan }: { opening: Opening; firstPlan: Plan }) {
  const [plan, setPlan] = useState(firstPlan);

  const start: Start = async (botId, wantedSeed, language) => {
    const seed = wantedSeed ?? plan.seed ?? randomSeed();
    // A Java robot paints only when it is asked to, and the debugger shows paint.
    const paint = language === "java" || undefined;
    const started = await server.startBattle({ ...settingsOf(plan, botId, seed), paint });
    return { ...started, seed };
  };

  function change(draft: Draft, next: Plan) {
    setPlan(next);
    rememberPlan(draft.userKey, next);
  }

  return (
    <Workbench
      opening={opening}
      starters={starters}
      start={start}
      heading={(draft, remote) => <BotMenu draft={draft} remote={remote} />}
      setup={(draft) => <Setup plan={plan} botName={draft.name} onChange={(next) => change(draft, next)} />}
      status={(draft, remote) => <ActiveVersion draft={draft} remote={remote} />}
    />
  );
}

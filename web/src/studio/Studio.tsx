import sources from "gunheat-starters";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Notice } from "../ui/Notice.tsx";
import { extensions } from "../upload/draft.ts";
import { BotMenu } from "./BotMenu.tsx";
import { draftKeyOf, linkToDraft, type Opening, openingFor } from "./opening.ts";
import { against, type Plan, recallPlan, rememberPlan, settingsOf } from "./plan.ts";
import type { Start } from "./run.ts";
import { Setup } from "./Setup.tsx";
import { Workbench } from "./Workbench.tsx";

const starters = Object.fromEntries(
  Object.entries(extensions).map(([language, extension]) => [
    language,
    { [`bot.${extension}`]: sources[language] ?? "" },
  ]),
);

/** Seeds stay short enough to read out. */
const randomSeed = () => Math.floor(Math.random() * 1e9);

/** The page at /studio. */
export async function studioPage() {
  const query = new URLSearchParams(location.search);
  try {
    const opening = await openingFor(query);
    const rivals = query.get("against")?.split(",").filter(Boolean) ?? [];
    const plan = rivals.length > 0 ? against(recallPlan(), rivals) : recallPlan();
    rememberPlan(plan);
    // A reload should bring back the draft, and not the source that it began from.
    history.replaceState(null, "", linkToDraft(opening.name));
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

function Studio({ opening: { name, offer }, firstPlan }: { opening: Opening; firstPlan: Plan }) {
  useTitle(`${name} · Studio`);
  const [plan, setPlan] = useState(firstPlan);

  const start: Start = async (botId, seed = plan.seed ?? randomSeed()) => {
    const started = await server.startBattle(settingsOf(plan, botId, seed));
    return { ...started, seed };
  };

  function change(next: Plan) {
    setPlan(next);
    rememberPlan(next);
  }

  return (
    <Workbench
      draftKey={draftKeyOf(name)}
      botName={name}
      starters={starters}
      start={start}
      offer={offer}
      heading={<BotMenu name={name} />}
      setup={<Setup plan={plan} botName={name} onChange={change} />}
    />
  );
}

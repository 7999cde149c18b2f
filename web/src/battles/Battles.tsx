import type { BattleOutcome, BattlePage } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { linkToBattle } from "../bots/links.ts";
import { isTie, winningSeat } from "../player/outcome.ts";
import { server } from "../server.ts";
import { isolated, plural, sentence, versus } from "../ui/format.ts";
import { Paged } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { When } from "../ui/When.tsx";

const limit = 15;

const loadMine = async (after?: string) => ((await server.me()) ? server.myBattles({ after, limit }) : { battles: [] });

export function Battles() {
  const actions = (
    <>
      <a class="button" href="/replay">
        Play a replay file
      </a>
      <a class="button primary" href="/studio">
        Start a battle
      </a>
    </>
  );
  return (
    <Page title="Battles" actions={actions}>
      <Section title="Your battles">
        <BattleList load={loadMine} empty="You have not started one, or driven in one, yet." />
      </Section>
      <Section title="Public battles">
        <BattleList
          load={(after) => server.publicBattles({ after, limit })}
          empty="None yet. To make a battle of yours public, open its page."
        />
      </Section>
    </Page>
  );
}

export function BattleList({ load, empty }: { load(after?: string): Promise<BattlePage>; empty: ComponentChildren }) {
  return (
    <Paged load={(after) => load(after).then(({ battles, next }) => ({ items: battles, next }))} empty={empty}>
      {(battles) => (
        <ul class="rows">
          {battles.map((battle) => (
            <li key={battle.id}>
              <div class="row-main">
                <a class="row-title" href={linkToBattle(battle.id)}>
                  {battleTitle(battle)}
                </a>
                <p class="hint">
                  <Summary battle={battle} />
                </p>
              </div>
              <WatchLink battle={battle} />
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function battleTitle({ bots }: BattleOutcome): string {
  return versus(bots.map((id) => isolated(id.split("/").at(-1) ?? id)));
}

export function Summary({ battle }: { battle: BattleOutcome }) {
  const { state, result, rounds, visibility, createdAt, game } = battle;
  const winner = result && !isTie(result) && result.bots[winningSeat(result)]?.name;
  return (
    <>
      {!result && <span class={`chip ${state === "failed" ? "bad" : ""}`}>{sentence(state).slice(0, -1)}</span>}
      {result && !winner && <b>{game ? "No winner" : "A tie"}</b>}
      {winner && (
        <b>
          <bdi>{winner}</bdi>
          {result.teams && "'s side"} won
        </b>
      )}{" "}
      · {game ? <bdi>{game.name}</bdi> : plural(rounds, "round")} · {visibility} · <When at={createdAt} />
    </>
  );
}

export function WatchLink({ battle, primary }: { battle: BattleOutcome; primary?: boolean }) {
  const { watchToken, state, game } = battle;
  const href = watchToken ? `/watch/${watchToken}` : game?.replayUrl;
  if (!href || state === "failed" || state === "cancelled") return null;
  return (
    <a class={`button small ${primary ? "primary" : ""}`} href={href}>
      {state === "done" ? "Watch" : "Watch live"}
    </a>
  );
}

import type { BattleOutcome, Seat } from "gunheat-client";
import { linkToBot } from "../bots/links.ts";
import { Badge } from "../player/Badge.tsx";
import { linkTo } from "../player/link.ts";
import { deletionNote, isUnfinished } from "../player/outcome.ts";
import { Results } from "../player/Results.tsx";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { sentence } from "../ui/format.ts";
import { Loaded, nullIfMissing } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { linkBack } from "../ui/Visitor.tsx";
import { battleTitle, Summary, WatchLink } from "./Battles.tsx";
import { DownloadReplay } from "./DownloadReplay.tsx";
import { GameScores } from "./GameScores.tsx";
import { Rematch } from "./Rematch.tsx";
import { Sharing } from "./Share.tsx";

const pollMs = 2000;

async function load(id: string) {
  const battle = await server.battle(id).catch(nullIfMissing);
  return battle && { battle, watched: battle.watchToken ? await server.describe(battle.watchToken) : undefined };
}

type Found = NonNullable<Awaited<ReturnType<typeof load>>>;

const untilOver = (found: Found | null) => (found && isUnfinished(found.battle) ? pollMs : undefined);

export function BattlePage({ id }: { id: string }) {
  return (
    <Loaded load={() => load(id)} refreshMs={untilOver}>
      {(found, reload) =>
        found ? (
          <Details {...found} reload={reload} />
        ) : (
          <Notice title="There is no such battle">
            It has been deleted, or it is private. If it is yours, <a href={linkBack("/signin")}>sign in</a>.
          </Notice>
        )
      }
    </Loaded>
  );
}

/** Without the watch token there is only this much to know of the seats. */
function seatsOf({ bots, result, deletedSeats }: BattleOutcome): Seat[] {
  const teams = result?.teams?.filter(({ seats }) => seats.length > 1) ?? [];
  return bots.map((bot, seat) => ({
    bot,
    name: result?.bots[seat]?.name ?? bot,
    language: "",
    deleted: deletedSeats?.includes(seat),
    team: teams.findIndex(({ seats }) => seats.includes(seat)) + 1 || undefined,
  }));
}

function SeatName({ seat: { bot, name, driver, deleted } }: { seat: Seat }) {
  if (driver || deleted) {
    return (
      <span class="row-main">
        <bdi>{name}</bdi> <span class="hint">{deleted ? deletionNote(driver) : "driver"}</span>
      </span>
    );
  }
  return (
    <a class="row-main" href={linkToBot(bot)}>
      <bdi>{bot}</bdi>
    </a>
  );
}

function Details({ battle, watched, reload }: Found & { reload(): void }) {
  const { id, watchToken, result, failure, place, mine } = battle;
  const seats = watched?.seats ?? seatsOf(battle);
  const actions = (
    <>
      {mine && isUnfinished(battle) && (
        <Action run={() => server.cancelBattle(id).then(reload)}>Cancel the battle</Action>
      )}
      {watched && watchToken && !isUnfinished(battle) && <Rematch battle={watched} token={watchToken} />}
      <WatchLink battle={battle} primary />
    </>
  );
  if (battle.game) {
    return (
      <Page title={battleTitle(battle)} lead={<Summary battle={battle} />} actions={actions}>
        <GameScores battle={battle} />
      </Page>
    );
  }
  const download = watchToken && result && watched && <DownloadReplay token={watchToken} battle={watched} />;
  const waiting = place ? `It is number ${place} in the queue.` : "It comes when the battle has ended.";
  return (
    <Page title={battleTitle(battle)} lead={<Summary battle={battle} />} actions={actions}>
      <div class="results">
        <Section title="Result" actions={download}>
          {result ? (
            <Results
              result={result}
              seats={seats}
              onShow={watchToken ? (at) => location.assign(linkTo(watchToken, at)) : undefined}
            />
          ) : (
            <p class="blank">{isUnfinished(battle) ? waiting : sentence(failure || "it was cancelled")}</p>
          )}
        </Section>
      </div>
      <div class="columns">
        <Section title="Bots">
          <ul class="rows">
            {seats.map((occupant, seat) => (
              <li key={seat}>
                <Badge seats={seats} seat={seat} />
                <SeatName seat={occupant} />
              </li>
            ))}
          </ul>
        </Section>
        {watchToken && (
          <Section title="Share">
            <Sharing token={watchToken} id={mine ? id : undefined} visibility={battle.visibility} onChanged={reload} />
          </Section>
        )}
      </div>
    </Page>
  );
}

import type { Bot, BotSettings, PublicBot } from "gunheat-client";
import { useState } from "preact/hooks";
import { BattleList } from "../battles/Battles.tsx";
import { BotRecord } from "../league/Record.tsx";
import { server } from "../server.ts";
import { Ask, Field, Form, Setting } from "../ui/Form.tsx";
import { languageTitle } from "../ui/format.ts";
import { Loaded, nullIfMissing } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { linkToBot, linkToEdit, linkToFight } from "./links.ts";
import { Source } from "./Source.tsx";
import { Versions } from "./Versions.tsx";

const buildPollMs = 1000;

async function load(id: string) {
  const bot = await server.bot(id).catch(nullIfMissing);
  return bot && { bot, own: bot.mine ? await server.myBot(bot.name) : undefined };
}

const whileBuilding = (found: Awaited<ReturnType<typeof load>>) =>
  found?.own?.version.state === "building" ? buildPollMs : undefined;

export function BotPage({ owner, name }: { owner: string; name: string }) {
  const upload = (
    <>
      <a class="button primary" href={`/upload?name=${encodeURIComponent(name)}`}>
        Upload a bot of that name
      </a>
      <a class="button" href="/bots">
        All bots
      </a>
    </>
  );
  return (
    <Loaded load={() => load(`${owner}/${name}`)} refreshMs={whileBuilding}>
      {(found, reload) =>
        found ? (
          <Details {...found} reload={reload} />
        ) : (
          <Notice title="There is no such bot" actions={upload}>
            <bdi>{owner}</bdi> has no bot named <bdi>{name}</bdi>.
          </Notice>
        )
      }
    </Loaded>
  );
}

function Details({ bot, own, reload }: { bot: PublicBot; own?: Bot; reload(): void }) {
  const [chosen, setChosen] = useState<number>();
  const shown = chosen ?? own?.version.number;
  const readable = bot.mine || bot.openSource;
  const language = bot.language || own?.version.language;
  const lead = (
    <>
      By <bdi>{bot.owner}</bdi> {language && `· ${languageTitle(language)}`}{" "}
      {bot.version > 0 && `· version ${bot.version}`} {bot.retired && <span class="chip plain">Retired</span>}
    </>
  );
  const actions = (
    <>
      {readable && <Fork bot={bot} />}
      {!bot.retired && (
        <a class="button small" href={linkToFight(bot.id)}>
          Fight it
        </a>
      )}
      {own && language !== "wasm" && (
        <a class="button small primary" href={linkToEdit(bot.id, shown)}>
          Edit in the studio
        </a>
      )}
    </>
  );
  const source = <Source key={shown} id={bot.id} version={shown} />;
  return (
    <Page title={bot.name} lead={lead} actions={actions}>
      {bot.about && <p>{bot.about}</p>}
      {own && (
        <div class="columns wide-first">
          {source}
          <Versions bot={own} shown={shown} onShow={setChosen} onChanged={reload} />
        </div>
      )}
      {!own && (readable ? source : <p class="hint">Its owner keeps the source private.</p>)}
      <BotRecord bot={bot.id} />
      <Section title="Battles">
        <BattleList load={(after) => server.botBattles(bot.id, { after, limit: 10 })} empty="There are none to show." />
      </Section>
      {own && <Settings initial={own} onChanged={reload} />}
    </Page>
  );
}

function Fork({ bot }: { bot: PublicBot }) {
  async function fork(name: string) {
    await server.ensureSignedIn();
    location.assign(linkToBot((await server.forkBot(bot.id, name)).id));
  }
  return (
    <Ask opener="Fork" title="Fork this bot" submit="Make my copy" onSubmit={(field) => fork(field("name").trim())}>
      <Field label="Your copy's name" name="name" defaultValue={`my-${bot.name}`.slice(0, 40)} autofocus />
    </Ask>
  );
}

const switches: [Exclude<keyof BotSettings, "about">, string, string][] = [
  ["listed", "List it", "It appears among the public bots. Whoever knows its id can fight it either way."],
  ["openSource", "Open its source", "Anyone can read and fork the version that fights."],
  ["shareWithTeam", "Share with its team", "The owners of its teammates see its log and paint."],
  ["retired", "Retire it", "It joins no new battle, and keeps its history."],
];

function Settings({ initial, onChanged }: { initial: Bot; onChanged(): void }) {
  const [bot, setBot] = useState(initial);
  const change = (to: Partial<BotSettings>) => server.changeBot(bot.name, to).then(setBot).then(onChanged);
  const remove = (
    <Ask
      opener="Delete"
      title="Delete this bot?"
      submit="Delete it for good"
      tone="danger"
      onSubmit={() => server.deleteBot(bot.name).then(() => location.replace("/bots"))}
    >
      <p>
        Every version of <bdi>{bot.name}</bdi> is erased. Its battles keep their results. This cannot be undone.
      </p>
    </Ask>
  );
  return (
    <Section title="Settings" actions={remove}>
      <div class="columns">
        <div class="form">
          {switches.map(([key, label, hint]) => (
            <Setting key={key} label={label} hint={hint} checked={bot[key]} onChange={(on) => change({ [key]: on })} />
          ))}
        </div>
        <Form submit="Save" done="Saved." onSubmit={(field) => change({ about: field("about") })}>
          <Field label="About it" name="about" required={false} defaultValue={bot.about} hint="Anyone can read this." />
        </Form>
      </div>
    </Section>
  );
}

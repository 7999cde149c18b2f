import type { Bot, BotSettings } from "gunheat-client";
import { useState } from "preact/hooks";
import { forgetDraft } from "../drafts/store.ts";
import { server } from "../server.ts";
import { DialogButton, Field, Form, Setting } from "../ui/Form.tsx";
import { Section } from "../ui/Page.tsx";
import { linkToBot } from "./links.ts";

const switches: [Exclude<keyof BotSettings, "about">, string, string][] = [
  ["listed", "List it", "It appears among the public bots. Whoever knows its id can fight it either way."],
  ["openSource", "Open its source", "Anyone can read and fork the version that fights."],
  [
    "shareWithTeam",
    "Share with its team",
    "The owners of its teammates see its log, paint and errors, in past battles too. Anyone can team up with it.",
  ],
  ["retired", "Retire it", "It joins no new battle, and keeps its history."],
];

export function Settings({ initial, onChanged }: { initial: Bot; onChanged(): void }) {
  const [bot, setBot] = useState(initial);
  const change = (to: Partial<BotSettings>) => server.changeBot(bot.name, to).then(setBot).then(onChanged);
  const actions = (
    <>
      <Rename bot={bot} />
      <Delete bot={bot} />
    </>
  );
  return (
    <Section title="Settings" actions={actions}>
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

function Rename({ bot }: { bot: Bot }) {
  async function rename(name: string) {
    const renamed = await server.changeBot(bot.name, { name });
    location.replace(linkToBot(renamed.id));
  }
  return (
    <DialogButton
      opener="Rename"
      title="Rename this bot"
      submit="Rename it"
      onSubmit={(field) => rename(field("name").trim())}
    >
      <Field
        label="Its new name"
        name="name"
        defaultValue={bot.name}
        hint="It keeps its versions, battles and entries. Old links work until another bot of yours takes the old name."
        autofocus
      />
    </DialogButton>
  );
}

function Delete({ bot }: { bot: Bot }) {
  async function remove() {
    const me = await server.me();
    await server.deleteBot(bot.name);
    if (me) forgetDraft(me.key, bot.key);
    location.replace("/bots");
  }
  return (
    <DialogButton opener="Delete" title="Delete this bot?" submit="Delete it for good" tone="danger" onSubmit={remove}>
      <p>
        Every version of <bdi>{bot.name}</bdi> is erased, and so is its draft in this browser. Its battles keep their
        results. This cannot be undone.
      </p>
    </DialogButton>
  );
}

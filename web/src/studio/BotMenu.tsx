import { useEffect, useState } from "preact/hooks";
import { type Author, takenNames } from "../drafts/author.ts";
import { maxNameLength, nameProblem, sameName } from "../drafts/names.ts";
import { beginBot, linkToDraft } from "../drafts/opening.ts";
import { draftsOf, hasUnsavedWork, removeDraft } from "../drafts/store.ts";
import type { ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { server } from "../server.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Field, Form } from "../ui/Form.tsx";
import { useTitle } from "../ui/hooks.ts";
import { Loaded } from "../ui/load.tsx";

interface BotMenuProps {
  draft: Draft;
  remote: ServerBot;
}

/** The bot's name, as a button that leads to the author's other bots, to a new one, and to a new name. */
export function BotMenu({ draft, remote }: BotMenuProps) {
  const { name } = draft;
  const [dialog, setDialog] = useState<"bots" | "rename">();
  const close = () => setDialog(undefined);
  useTitle(`${name} · Studio`);
  // A reload should bring back the draft, and not the source that it began from.
  useEffect(() => history.replaceState(null, "", linkToDraft(name)), [name]);

  async function rename(typed: string): Promise<void> {
    const { author, bot } = await remote.check();
    const others = takenNames(author).filter((other) => !sameName(other, name));
    const wanted = checkedName(typed, others);
    const record = () => draft.update((stored) => ({ ...stored, name: wanted, formerName: undefined }));
    const isItsOwn = bot && bot.key === draft.current().stored.base?.botKey;
    if (isItsOwn) await remote.change(() => server.changeBot(bot.name, { name: wanted }), record);
    else record();
    close();
  }

  return (
    <div class="bot-menu">
      <h1>
        <button type="button" class="bot-name" title="Open another bot, or begin one" onClick={() => setDialog("bots")}>
          <bdi>{name}</bdi> <span aria-hidden="true">▾</span>
        </button>
      </h1>
      <button type="button" class="reset-draft hint" aria-label="Rename this bot" onClick={() => setDialog("rename")}>
        Rename
      </button>
      {dialog === "bots" && (
        <Dialog title="Your bots" class="ask" onClose={close}>
          <Loaded load={remote.check}>
            {({ author }, reload) => <BotList author={author} current={name} onChanged={reload} />}
          </Loaded>
          <NewBot draft={draft} remote={remote} />
        </Dialog>
      )}
      {dialog === "rename" && (
        <Dialog title="Rename this bot" class="ask" onClose={close}>
          <Form submit="Rename" tone="primary" onSubmit={(field) => rename(field("name"))}>
            <NameField label="Its new name" value={name} hint="Its versions, entries and links stay with it." />
          </Form>
        </Dialog>
      )}
    </div>
  );
}

function NameField({ label, value, hint }: { label: string; value?: string; hint?: string }) {
  return (
    <Field
      label={label}
      name="name"
      defaultValue={value}
      hint={hint}
      maxLength={maxNameLength}
      spellcheck={false}
      autocapitalize="off"
    />
  );
}

/** Tidies a typed name, and throws if it cannot be used. */
function checkedName(typed: string, taken: string[]): string {
  const name = typed.trim().normalize();
  const problem = nameProblem(name);
  if (problem) throw new Error(problem);
  if (taken.some((other) => sameName(other, name))) throw new Error(`You already have ${name}.`);
  return name;
}

function BotList({ author, current, onChanged }: { author: Author; current: string; onChanged(): void }) {
  const drafts = draftsOf(author.key);
  const names = [...new Set([current, ...drafts.map(({ name }) => name), ...author.bots.map(({ name }) => name)])];
  const [confirming, setConfirming] = useState<string>();

  function discard(name: string): void {
    removeDraft(author.key, name);
    if (name === current) location.assign("/studio");
    else onChanged();
  }

  const row = (name: string) => {
    const bot = author.bots.find((mine) => mine.name === name);
    const unsaved = drafts.some((draft) => draft.name === name && hasUnsavedWork(draft));
    const saved = `Version ${bot?.version.number}${unsaved ? ", with changes in this browser" : ""}`;
    const asksFirst = unsaved && confirming !== name;
    const verb = confirming === name ? "Discard for good" : "Discard";
    return (
      <div key={name} class="bot-row" aria-current={name === current}>
        <a href={linkToDraft(name)}>
          <b>{name}</b>
          <span class="hint">{bot ? saved : "A draft in this browser"}</span>
        </a>
        {(unsaved || !bot) && (
          <button
            type="button"
            class="button small danger"
            aria-label={`${verb} the draft of ${name}`}
            onClick={() => (asksFirst ? setConfirming(name) : discard(name))}
          >
            {verb}
          </button>
        )}
      </div>
    );
  };
  return <div class="version-list">{names.map(row)}</div>;
}

function NewBot({ draft, remote }: BotMenuProps) {
  async function begin(typed: string, copy: boolean): Promise<void> {
    const { author } = await remote.check();
    const name = checkedName(typed, takenNames(author));
    if (copy) beginBot(author.key, name, draft.files);
    else location.assign(linkToDraft(name));
  }

  return (
    <Form submit="Begin" tone="primary" onSubmit={(field) => begin(field("name"), field("copy") !== "")}>
      <NameField label="A new bot's name" />
      <label class="check">
        <input type="checkbox" name="copy" /> Begin with a copy of this code
      </label>
    </Form>
  );
}

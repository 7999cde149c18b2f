import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { useFetched } from "../ui/hooks.ts";
import { Dialog } from "./Dialog.tsx";
import { beginDraft, draftFiles } from "./draft.ts";
import { draftKeyOf, draftNames, linkToDraft } from "./opening.ts";

const loadBots = async () => ((await server.me()) ? server.myBots() : []);

/** The bot's name, as a button that leads to the author's other bots and to a new one. */
export function BotMenu({ name }: { name: string }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="bot-menu">
      <h1>
        <button type="button" class="bot-name" title="Open another bot, or begin one" onClick={() => setOpen(true)}>
          <bdi>{name}</bdi> <span aria-hidden="true">▾</span>
        </button>
      </h1>
      {open && (
        <Dialog title="Your bots" class="" onClose={() => setOpen(false)}>
          <Choices current={name} />
        </Dialog>
      )}
    </div>
  );
}

function Choices({ current }: { current: string }) {
  const { value: bots = [], error } = useFetched(loadBots);
  const [problem, setProblem] = useState<string>();
  const names = [...new Set([current, ...draftNames(), ...bots.map(({ name }) => name)])];

  function begin(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const name = String(form.get("name")).trim().normalize();
    if (!/^[\p{L}\p{M}\p{N} ._-]+$/u.test(name))
      return setProblem("A name has letters, digits, spaces and - _ . only.");
    if (names.some((other) => other.toLowerCase() === name.toLowerCase()))
      return setProblem(`You already have ${name}.`);
    const files = form.has("copy") && draftFiles(draftKeyOf(current));
    if (files && !beginDraft(draftKeyOf(name), files)) return setProblem("This browser has no room for another draft.");
    location.assign(linkToDraft(name));
  }

  return (
    <>
      <div class="version-list">
        {names.map((name) => {
          const bot = bots.find((mine) => mine.name === name);
          return (
            <a key={name} href={linkToDraft(name)} aria-current={name === current}>
              <b>{name}</b>
              <span class="hint">{bot ? `Version ${bot.version.number}` : "A draft in this browser"}</span>
            </a>
          );
        })}
      </div>
      <form class="new-bot" onSubmit={begin}>
        <label class="field">
          A new bot's name
          <input name="name" required maxLength={40} spellcheck={false} autocapitalize="off" />
        </label>
        <label class="check">
          <input type="checkbox" name="copy" /> Begin with a copy of this code
        </label>
        <p class="error" role="alert">
          {problem ?? error}
        </p>
        <button type="submit" class="button primary">
          Begin
        </button>
      </form>
    </>
  );
}

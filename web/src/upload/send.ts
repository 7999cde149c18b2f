// Uploads what the form holds, as the version that fights.

import type { Bot } from "gunheat-client";
import { type Author, takenNames } from "../drafts/author.ts";
import { defaultName, freeName, sameName } from "../drafts/names.ts";
import { isBlank, newDraft, removeDraft } from "../drafts/store.ts";
import { recordUpload, type ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { toUpload } from "../files/project.ts";
import { server } from "../server.ts";

/** The bot that an upload goes to. */
export interface Target {
  name: string;
  /** There is none if the upload makes a new bot. */
  bot: Bot | undefined;
  /** The Java robot that was chosen, if the upload holds several. */
  robot?: string;
}

export function targetNamed(name: string, bots: Bot[]): Target {
  const bot = bots.find((mine) => sameName(mine.name, name));
  return { name: bot?.name ?? name, bot };
}

/** A chosen file is a new bot until its author says otherwise. */
export function nameForFile(draft: Draft, author: Author): string {
  const hasBot = author.bots.some(({ name }) => sameName(name, draft.name));
  return isBlank(draft.stored) && !hasBot ? draft.name : freeName(defaultName, takenNames(author));
}

export function sendFile(draft: Draft, remote: ServerBot, { name, bot, robot }: Target, file: File): Promise<Bot> {
  if (isBlank(draft.stored) && sameName(name, draft.name)) draft.update((stored) => ({ ...stored, sent: true }));
  return remote.change(() => server.uploadBot(name, file, { after: bot?.version.number ?? 0, robot }));
}

/** Sent under another name, the code goes on as that bot's draft. */
export function sendDraft(draft: Draft, remote: ServerBot, { name, bot, robot }: Target): Promise<Bot> {
  const { language, files } = draft;
  if (!bot && !draft.current().stored.base) draft.update((stored) => ({ ...stored, name, sent: true }));
  return remote.change(
    () => server.uploadBot(name, files.map(toUpload), { after: bot?.version.number ?? 0, robot }),
    (uploaded) => {
      const { userKey, stored } = draft.current();
      if (!sameName(stored.name, name)) {
        const projects = { [language]: stored.projects[language] ?? files };
        draft.update(() => ({ ...newDraft(name), language, projects }));
        // The bot that it came from has its own code on the server.
        if (stored.unsaved.every((other) => other === language)) removeDraft(userKey, stored.name);
      }
      recordUpload(draft, uploaded, language, files);
    },
  );
}

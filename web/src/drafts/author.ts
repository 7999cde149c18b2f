// Who is writing, and which bots and drafts they have.

import type { Bot } from "gunheat-client";
import { server } from "../server.ts";
import {
  adoptVisitorDrafts,
  draftsOf,
  findDraft,
  hasUnsavedWork,
  removeDraft,
  renameDraft,
  visitorKey,
} from "./store.ts";
import { botOf, withCurrentName } from "./sync.ts";

export interface Author {
  /** A user's key, or a visitor's. */
  key: string;
  bots: Bot[];
}

export async function loadAuthor(): Promise<Author> {
  const me = await server.me();
  if (!me) return { key: visitorKey(), bots: [] };
  const bots = await server.myBots();
  adoptVisitorDrafts(me.key);
  return { key: me.key, bots };
}

export const draftNames = (userKey: string): string[] => draftsOf(userKey).map(({ name }) => name);

/** The names that a new bot must not have. */
export const takenNames = ({ key, bots }: Author): string[] => [...bots.map(({ name }) => name), ...draftNames(key)];

/** Brings the author's drafts in line with bots that were made, renamed or deleted elsewhere. Unsaved work stays. */
export function syncDrafts({ key, bots }: Author): void {
  const drafts = draftsOf(key);
  const names = drafts.map(({ name }) => name);
  for (const listed of drafts) {
    // Renaming an earlier draft may have moved this one.
    const draft = findDraft(key, listed);
    if (!draft) continue;
    const bot = botOf(draft, bots);
    if (bot?.key !== draft.base?.botKey && !hasUnsavedWork(draft)) {
      removeDraft(key, draft.name);
      continue;
    }
    const renamed = withCurrentName(draft, bots, names);
    if (renamed !== draft) renameDraft(key, draft.name, renamed);
  }
}

// Drafts that have no known owner: those of release 0.1.0, and those of visitors who never became users.
// None is shown, run or removed until someone says that it is theirs.

import type { BotFile } from "../files/project.ts";
import { extensions } from "../files/rules.ts";
import { forget, keysUnder, recall } from "../ui/storage.ts";
import type { Author } from "./author.ts";
import { defaultName, freeName, isLessonBot, nameProblem } from "./names.ts";
import { starters } from "./starters.ts";
import {
  draftKey,
  draftsOf,
  hasUnsavedWork,
  isBlank,
  makeRoomFor,
  newDraft,
  otherVisitors,
  replaceWithDraft,
  type StoredDraft,
} from "./store.ts";

export interface Unclaimed {
  /** Where the browser keeps it. */
  key: string;
  draft: StoredDraft;
}

function oldDraft(name: string, language: string, projects: Record<string, BotFile[]>): StoredDraft {
  return { ...newDraft(nameProblem(name) ? defaultName : name), language, projects, unsaved: Object.keys(projects) };
}

/** Release 0.1.0 kept these under draft.studio.NAME and draft.lesson.ID. */
function oldEditorDrafts(): Unclaimed[] {
  return keysUnder("draft.").flatMap((key) => {
    const name = key.replace(/^draft\.studio\./, "").replace(/^draft\.lesson\./, "lesson-");
    try {
      const { language, projects } = JSON.parse(recall(key) ?? "");
      return Object.values(projects).every(Array.isArray) ? [{ key, draft: oldDraft(name, language, projects) }] : [];
    } catch {
      return [];
    }
  });
}

/** Its upload form kept one text for each language under code.LANGUAGE, even if that was only the starter. */
function oldFormDrafts(): Unclaimed[] {
  return Object.entries(extensions).flatMap(([language, extension]) => {
    const key = `code.${language}`;
    const path = `bot.${extension}`;
    const text = recall(key);
    if (!text || text === starters[language]?.[path]) return [];
    return [{ key, draft: oldDraft(`upload-${extension}`, language, { [language]: [{ path, text }] }) }];
  });
}

function visitorsDrafts(): Unclaimed[] {
  return otherVisitors().flatMap((visitor) =>
    draftsOf(visitor).map((draft) => ({ key: draftKey(visitor, draft.name), draft })),
  );
}

export function unclaimedDrafts(): Unclaimed[] {
  return [...visitorsDrafts(), ...oldEditorDrafts(), ...oldFormDrafts()].filter(({ draft }) => hasUnsavedWork(draft));
}

/** Gives a draft to the author, and returns its name. It takes the name of no bot, except a lesson's. */
export function claimDraft(author: Author, { key, draft }: Unclaimed): string {
  const drafts = draftsOf(author.key).filter((other) => !isBlank(other));
  const taken = [...author.bots, ...drafts].map(({ name }) => name);
  const wanted = isLessonBot(draft.name) ? draft.name : freeName(draft.name, taken);
  const claimed = { ...draft, name: wanted, sent: undefined, openedAt: Date.now() };
  makeRoomFor(author.key, claimed);
  if (!replaceWithDraft(key, author.key, claimed)) throw new Error("This browser has no room for another draft.");
  return claimed.name;
}

export const discardUnclaimed = ({ key }: Unclaimed): void => forget(key);

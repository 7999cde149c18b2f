// The browser's one store of drafts, for the studio, the lessons and the upload form.
// A draft belongs to a user, a bot and the version that it began from.

import type { BotFile } from "../files/project.ts";
import { forget, keysUnder, recall, remember } from "../ui/storage.ts";
import { freeName, nameKey } from "./names.ts";

/** The version that a draft began from, and how its bot stood when the author last looked. */
export interface Base {
  botKey: string;
  version: number;
  /** The language under which the draft holds that version. */
  language: string;
  newest: number;
  /** 0 if no version fought. */
  active: number;
}

export interface StoredDraft {
  /** Lets an open page find the draft again after it has changed its name or its owner. */
  id: string;
  name: string;
  /** A draft has none until its bot is on the server. */
  base?: Base;
  language: string;
  /** Each language has its own files, so trying another loses nothing. One that is left out has its starter. */
  projects: Record<string, BotFile[]>;
  /** The languages whose files have changes that the server lacks. */
  unsaved: string[];
  /** Its first upload has begun, so a bot of its name may be its own. */
  sent?: boolean;
  /** When it was last opened, in milliseconds. */
  openedAt: number;
  /** The id of the bot that it is a copy of. */
  copyOf?: string;
  /** The name that it had to give up, until its author has seen the new one. */
  formerName?: string;
}

const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A draft that has only its starters. Until it has a language, the page chooses one. */
export function newDraft(name: string): StoredDraft {
  return { id: randomId(), name, language: "", projects: {}, unsaved: [], openedAt: Date.now() };
}

const folderOf = (userKey: string): string => `user/${userKey}/`;

export const draftKey = (userKey: string, name: string): string => `${folderOf(userKey)}draft/${nameKey(name)}`;

/** Where a page keeps a user's settings, which move and go with their drafts. */
export const settingsKey = (userKey: string, page: string): string => `${folderOf(userKey)}settings/${page}`;

function draftAt(key: string): StoredDraft | undefined {
  try {
    const draft: StoredDraft = JSON.parse(recall(key) ?? "");
    const whole = Array.isArray(draft.unsaved) && Object.values(draft.projects).every(Array.isArray);
    return whole && typeof draft.name === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export const readDraft = (userKey: string, name: string): StoredDraft | undefined => draftAt(draftKey(userKey, name));

/** Says whether the browser kept it. */
export const writeDraft = (userKey: string, draft: StoredDraft): boolean =>
  remember(draftKey(userKey, draft.name), JSON.stringify(draft));

export const removeDraft = (userKey: string, name: string): void => forget(draftKey(userKey, name));

/** The draft that was opened last comes first. */
export function draftsOf(userKey: string): StoredDraft[] {
  return keysUnder(draftKey(userKey, ""))
    .flatMap((key) => draftAt(key) ?? [])
    .sort((a, b) => b.openedAt - a.openedAt);
}

/** Reads a draft again, under whichever name it has now. */
export function findDraft(userKey: string, known: StoredDraft): StoredDraft | undefined {
  const named = readDraft(userKey, known.name);
  if (named?.id === known.id) return named;
  return draftsOf(userKey).find(({ id }) => id === known.id);
}

export const hasUnsavedWork = (draft: StoredDraft): boolean => draft.unsaved.length > 0;

/** It holds no work, and has no bot. */
export const isBlank = (draft: StoredDraft): boolean => !draft.base && !hasUnsavedWork(draft);

/** Stores a draft, and removes the key that held it before. Says whether the browser kept it. */
export function replaceWithDraft(oldKey: string, userKey: string, draft: StoredDraft): boolean {
  if (writeDraft(userKey, draft)) {
    if (oldKey !== draftKey(userKey, draft.name)) forget(oldKey);
    return true;
  }
  // A browser that is nearly full has room for only one of the two.
  const old = recall(oldKey);
  forget(oldKey);
  const kept = writeDraft(userKey, draft);
  if (!kept && old !== undefined) remember(oldKey, old);
  return kept;
}

/** Frees a name for a draft. Unsaved work that is in the way is kept under another name. */
export function makeRoomFor(userKey: string, draft: StoredDraft): void {
  const other = readDraft(userKey, draft.name);
  if (!other || other.id === draft.id || !hasUnsavedWork(other)) return;
  const taken = draftsOf(userKey).map(({ name }) => name);
  const moved = { ...other, name: freeName(other.name, taken) };
  if (!other.base || other.base.botKey === draft.base?.botKey) {
    moved.base = undefined;
    moved.formerName = other.name;
  }
  replaceWithDraft(draftKey(userKey, other.name), userKey, moved);
}

/** Stores a draft under its new name. Says whether the browser kept it. */
export function renameDraft(userKey: string, oldName: string, draft: StoredDraft): boolean {
  makeRoomFor(userKey, draft);
  return replaceWithDraft(draftKey(userKey, oldName), userKey, draft);
}

const visitorPrefix = "visitor-";
const newVisitorKey = visitorPrefix + randomId();

/** Stands for someone who is not yet a user or a guest. It lasts as long as the tab, so the next person has another. */
export function visitorKey(): string {
  try {
    const key = sessionStorage.getItem("gunheat.visitor") ?? newVisitorKey;
    sessionStorage.setItem("gunheat.visitor", key);
    return key;
  } catch {
    return newVisitorKey;
  }
}

export const isVisitor = (userKey: string): boolean => userKey.startsWith(visitorPrefix);

/** The keys of the visitors who have left drafts from other tabs. */
export function otherVisitors(): string[] {
  const keys = keysUnder(`user/${visitorPrefix}`).map((key) => key.split("/")[1] ?? "");
  return [...new Set(keys)].filter((key) => key !== visitorKey());
}

/** Gives a user what they wrote in this tab before they were one. */
export const adoptVisitorDrafts = (userKey: string): void => moveDrafts(visitorKey(), userKey);

/** Gives one user's drafts to another. A draft whose name is taken gets a new one, so nothing is overwritten. */
export function moveDrafts(fromUserKey: string, toUserKey: string): void {
  if (fromUserKey === toUserKey) return;
  for (const draft of draftsOf(fromUserKey)) {
    // A blank draft may be overwritten, and so may an earlier copy of this one.
    const others = draftsOf(toUserKey).filter((other) => other.id !== draft.id && !isBlank(other));
    const taken = others.map(({ name }) => name);
    const name = freeName(draft.name, taken);
    if (name === draft.name) {
      replaceWithDraft(draftKey(fromUserKey, draft.name), toUserKey, draft);
    } else if (hasUnsavedWork(draft)) {
      replaceWithDraft(draftKey(fromUserKey, draft.name), toUserKey, { ...draft, name, formerName: draft.name });
    } else {
      removeDraft(fromUserKey, draft.name);
    }
  }
  const settings = settingsKey(fromUserKey, "");
  for (const key of keysUnder(settings)) {
    const target = settingsKey(toUserKey, key.slice(settings.length));
    remember(target, recall(target) ?? recall(key) ?? "");
    forget(key);
  }
}

/** The names of a user's drafts that have changes which the server lacks. */
export function unsavedDrafts(userKey: string): string[] {
  adoptVisitorDrafts(userKey);
  return draftsOf(userKey)
    .filter(hasUnsavedWork)
    .map(({ name }) => name);
}

/** Removes all of a user's drafts and settings from this browser. Their other tabs close the editor. */
export function forgetDrafts(userKey: string): void {
  for (const owner of [userKey, visitorKey()]) {
    for (const key of keysUnder(folderOf(owner))) forget(key);
  }
}

/** Removes the draft of a bot that has been deleted. */
export function forgetDraft(userKey: string, botKey: string): void {
  for (const draft of draftsOf(userKey)) {
    if (draft.base?.botKey === botKey) removeDraft(userKey, draft.name);
  }
}

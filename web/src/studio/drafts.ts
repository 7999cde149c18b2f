// The browser's one store of drafts, for the studio, the lessons and the upload form.
// A draft belongs to a user, a bot and the version that it began from.

import { forget, keysUnder, recall, remember } from "../ui/storage.ts";
import { freeName, nameKey } from "./names.ts";
import type { BotFile } from "./project.ts";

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
  name: string;
  /** A draft has none until its bot is on the server. */
  base?: Base;
  language: string;
  /** Each language has its own files, so trying another loses nothing. One that is left out has its starter. */
  projects: Record<string, BotFile[]>;
  /** The languages whose files have changes that the server lacks. */
  unsaved: string[];
  /** When it was last opened, in milliseconds. */
  openedAt: number;
  /** The id of the bot that it is a copy of. */
  copyOf?: string;
  /** The name that it had to give up, until its author has seen the new one. */
  formerName?: string;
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

export const hasUnsavedWork = (draft: StoredDraft): boolean => draft.unsaved.length > 0;

/** Stores a draft in place of whatever a key holds. A full browser has no room for both, and keeps the old one. */
export function replaceWithDraft(oldKey: string, userKey: string, draft: StoredDraft): boolean {
  const old = recall(oldKey);
  forget(oldKey);
  const kept = writeDraft(userKey, draft);
  if (!kept && old !== undefined) remember(oldKey, old);
  return kept;
}

const visitorPrefix = "visitor-";
const newVisitorKey = visitorPrefix + crypto.getRandomValues(new Uint32Array(2)).join("-");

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
    const taken = draftsOf(toUserKey).map(({ name }) => name);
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

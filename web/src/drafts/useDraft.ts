// The draft that a page has open. Every change goes straight to the browser's store.

import { useRef, useState } from "preact/hooks";
import { type BotFile, languageOf, sameFiles } from "../files/project.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import type { Opening } from "./opening.ts";
import type { Starters } from "./starters.ts";
import {
  findDraft,
  isVisitor,
  makeRoomFor,
  readDraft,
  renameDraft,
  type StoredDraft,
  visitorKey,
  writeDraft,
} from "./store.ts";

export interface DraftState {
  userKey: string;
  stored: StoredDraft;
  /** False if the browser refused to store the latest change. */
  kept: boolean;
  /** Its author has signed out, or it was removed in another tab. It is then neither shown nor stored. */
  closed: boolean;
}

export interface Draft extends DraftState {
  name: string;
  language: string;
  files: BotFile[];
  starter: BotFile[];
  /** What last replaced or removed files, for as long as that can be undone. */
  undoable: string | undefined;
  /** The state as it is now, for code that has waited since this one was rendered. */
  current(): DraftState;
  /** Changes the stored draft. With `what`, the author is told what happened and can undo it. */
  update(change: (stored: StoredDraft) => StoredDraft, what?: string): void;
  chooseLanguage(language: string): void;
  edit(change: (files: BotFile[]) => BotFile[]): void;
  /** Swaps in other files, in whichever language they are. */
  replace(files: BotFile[], what: string): void;
  /** Hands the open files over to another language, and gives this one its starter. */
  moveTo(files: BotFile[], what: string): void;
  undo(): void;
  /** Takes note of who is signed in now. A visitor's draft becomes theirs, and anyone else's closes. */
  setUser(userKey: string): void;
}

export function useDraft(opening: Opening, starters: Starters, preferred = "javascript"): Draft {
  const firstLanguage = preferred in starters ? preferred : (Object.keys(starters)[0] ?? "");
  const withLanguage = (stored: StoredDraft) => ({ ...stored, language: stored.language || firstLanguage });
  const [state, setState] = useState<DraftState>({
    userKey: opening.author.key,
    stored: withLanguage(opening.draft),
    kept: opening.kept,
    closed: false,
  });
  const [undoable, setUndoable] = useState<{ what: string; before: StoredDraft }>();
  // Two changes may come between two renders.
  const latest = useRef(state);

  function set(changes: Partial<DraftState>): void {
    latest.current = { ...latest.current, ...changes };
    setState(latest.current);
  }

  function update(change: (stored: StoredDraft) => StoredDraft, what?: string): void {
    const { userKey, stored: before, closed } = latest.current;
    if (closed) return;
    const stored = change(before);
    if (stored === before) return;
    set({ stored, kept: store(userKey, before, stored) });
    setUndoable(what ? { what, before } : undefined);
  }

  /** Takes over what other tabs have stored, which the next key pressed here would otherwise wipe out. */
  function readAgain(userKey: string): void {
    const { stored, kept } = latest.current;
    if (!kept) {
      set({ userKey });
      return;
    }
    const found = findDraft(userKey, stored) ?? readDraft(userKey, stored.name);
    if (!found) {
      set({ closed: true });
      return;
    }
    const next = { ...found, language: found.language || stored.language, openedAt: stored.openedAt };
    if (JSON.stringify(next) !== JSON.stringify(stored)) setUndoable(undefined);
    set({ userKey, stored: next });
  }

  function setUser(userKey: string): void {
    const owner = latest.current.userKey;
    if (userKey === owner) return;
    if (owner === visitorKey()) readAgain(userKey);
    else set({ closed: true });
  }

  useWindowEvent("storage", () => {
    const { userKey } = latest.current;
    // No other tab writes to a visitor's draft, unless it has been claimed there.
    if (!isVisitor(userKey) || readDraft(userKey, latest.current.stored.name)) readAgain(userKey);
  });
  // The Back button can bring up a page that has missed those events.
  useWindowEvent("pageshow", (event) => event.persisted && latest.current.kept && location.reload());

  const starterOf = (language: string): BotFile[] =>
    Object.entries(starters[language] ?? {}).map(([path, text]) => ({ path, text }));
  const filesOf = ({ language, projects }: StoredDraft): BotFile[] => projects[language] ?? starterOf(language);

  function withFiles(stored: StoredDraft, language: string, files: BotFile[]): StoredDraft {
    const unsaved = stored.unsaved.filter((other) => other !== language);
    // A starter is nobody's work, unless it stands in place of a version.
    if (stored.base?.language === language || !sameFiles(files, starterOf(language))) unsaved.push(language);
    return { ...stored, language, projects: { ...stored.projects, [language]: files }, unsaved };
  }

  function moved(stored: StoredDraft, files: BotFile[]): StoredDraft {
    const emptied = withFiles(stored, stored.language, starterOf(stored.language));
    return withFiles(emptied, languageOf(files) ?? stored.language, files);
  }

  return {
    ...state,
    name: state.stored.name,
    language: state.stored.language,
    files: filesOf(state.stored),
    starter: starterOf(state.stored.language),
    undoable: undoable?.what,
    current: () => latest.current,
    update,
    chooseLanguage: (language) => update((stored) => ({ ...stored, language })),
    edit: (change) => update((stored) => withFiles(stored, stored.language, change(filesOf(stored)))),
    replace: (files, what) => update((stored) => withFiles(stored, languageOf(files) ?? stored.language, files), what),
    moveTo: (files, what) => update((stored) => moved(stored, files), what),
    undo: () => undoable && update(() => undoable.before),
    setUser,
  };
}

/** Says whether the browser kept it. A draft with another id is stored beside the one before, which stays. */
function store(userKey: string, before: StoredDraft, draft: StoredDraft): boolean {
  if (draft.name === before.name) return writeDraft(userKey, draft);
  if (draft.id === before.id) return renameDraft(userKey, before.name, draft);
  makeRoomFor(userKey, draft);
  return writeDraft(userKey, draft);
}

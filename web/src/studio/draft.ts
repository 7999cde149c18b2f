import { useRef, useState } from "preact/hooks";
import { useWindowEvent } from "../ui/hooks.ts";
import { recall, remember } from "../ui/storage.ts";
import { type BotFile, languageOf } from "./project.ts";

/** Each language's first files, by path. */
export type Starters = Record<string, Record<string, string>>;

/** What the browser keeps. Each language has its own files, so trying another loses nothing. */
interface Stored {
  format: 1;
  language: string;
  projects: Record<string, BotFile[]>;
}

export interface Draft {
  language: string;
  files: BotFile[];
  starter: BotFile[];
  /** False if the browser refused to store the latest change. */
  kept: boolean;
  /** What last replaced or removed files, for as long as that can be undone. */
  undoable: string | undefined;
  chooseLanguage(language: string): void;
  edit(change: (files: BotFile[]) => BotFile[]): void;
  /** Swaps in other files, in whichever language they are. `what` tells the author what happened. */
  replace(files: BotFile[], what: string): void;
  undo(): void;
}

function recallDraft(key: string): Stored | undefined {
  try {
    const stored: Stored = JSON.parse(recall(`draft.${key}`) ?? "");
    return stored.format === 1 && Object.values(stored.projects).every(Array.isArray) ? stored : undefined;
  } catch {
    return undefined;
  }
}

export function draftFiles(key: string): BotFile[] | undefined {
  const stored = recallDraft(key);
  return stored?.projects[stored.language];
}

/** Begins a draft with these files, and says whether it was kept. */
export function beginDraft(key: string, files: BotFile[]): boolean {
  const language = languageOf(files) ?? "javascript";
  const stored: Stored = { format: 1, language, projects: { ...recallDraft(key)?.projects, [language]: files } };
  return remember(`draft.${key}`, JSON.stringify(stored));
}

/** A draft belongs to the browser and not to a user, so signing up or in leaves it be. */
export function useDraft(key: string, starters: Starters, preferred = "javascript"): Draft {
  const firstLanguage = preferred in starters ? preferred : (Object.keys(starters)[0] ?? "");
  const [stored, setStored] = useState<Stored>(
    () => recallDraft(key) ?? { format: 1, language: firstLanguage, projects: {} },
  );
  const [kept, setKept] = useState(true);
  const [undoable, setUndoable] = useState<{ what: string; before: Stored }>();
  // Two changes may come between two renders.
  const latest = useRef(stored);

  function adopt(next: Stored) {
    latest.current = next;
    setStored(next);
    setUndoable(undefined);
  }

  function save(next: Stored) {
    adopt(next);
    setKept(remember(`draft.${key}`, JSON.stringify(next)));
  }

  // Otherwise the next key pressed here would wipe out what was written in another tab.
  useWindowEvent(
    "storage",
    (event) => event.key?.endsWith(`draft.${key}`) && adopt(recallDraft(key) ?? latest.current),
  );

  const starterOf = (language: string) =>
    Object.entries(starters[language] ?? {}).map(([path, text]) => ({ path, text }));
  const filesOf = ({ language, projects }: Stored) => projects[language] ?? starterOf(language);
  const saveFiles = (language: string, files: BotFile[]) =>
    save({ format: 1, language, projects: { ...latest.current.projects, [language]: files } });

  return {
    language: stored.language,
    files: filesOf(stored),
    starter: starterOf(stored.language),
    kept,
    undoable: undoable?.what,
    chooseLanguage: (language) => save({ ...latest.current, language }),
    edit: (change) => saveFiles(latest.current.language, change(filesOf(latest.current))),
    replace(files, what) {
      const before = latest.current;
      saveFiles(languageOf(files) ?? before.language, files);
      setUndoable({ what, before });
    },
    undo: () => undoable && save(undoable.before),
  };
}

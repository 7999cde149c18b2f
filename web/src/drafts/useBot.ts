// The open draft's bot on the server: how it stands, and the requests that change it.

import type { Bot } from "gunheat-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { type BotFile, sameFiles } from "../files/project.ts";
import { server, session } from "../server.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import { type Author, draftNames, loadAuthor } from "./author.ts";
import { editableFiles, withVersion } from "./opening.ts";
import { isVisitor } from "./store.ts";
import { baseOn, botOf, type Change, changeSince, withCurrentName } from "./sync.ts";
import type { Draft } from "./useDraft.ts";

/** What the draft has missed, with the files of the version concerned if they can be edited. */
export type Behind = Change & { files?: BotFile[] };

interface BotState {
  author: Author;
  bot: Bot | undefined;
  behind: Behind | undefined;
}

export interface ServerBot extends BotState {
  /** Asks the server who is signed in and how the bot stands. It fails if the draft's author has gone. */
  check(): Promise<BotState>;
  /** As check, for an upload: a visitor first becomes a guest. */
  prepare(): Promise<BotState>;
  /** Makes a request that changes the bot. `record` then notes the outcome in the draft. */
  change(request: () => Promise<Bot>, record?: (bot: Bot) => void): Promise<Bot>;
  /** Makes a version the one that fights. */
  choose(version: number): Promise<Bot>;
}

const stillChanging = "The last change to this bot is still under way. Try again when it has ended.";

export function useBot(draft: Draft, firstAuthor: Author): ServerBot {
  const [botState, setBotState] = useState<BotState>({
    author: firstAuthor,
    bot: botOf(draft.stored, firstAuthor.bots),
    behind: undefined,
  });
  /** Counts the starts and the ends of this page's own changes, so that a check can tell if one overlapped it. */
  const changes = useRef(0);
  const changing = useRef(false);

  async function check(): Promise<BotState> {
    const changesAtStart = changes.current;
    const outdated = () => changing.current || changes.current !== changesAtStart;
    const known = JSON.stringify(draft.current().stored.base);
    const author = await loadAuthor();
    draft.setUser(author.key);
    if (draft.current().closed) throw new Error("The author of this draft is no longer signed in.");
    if (outdated()) return botState;
    // Another tab has run the draft meanwhile, and the answer may be from before that.
    if (known !== JSON.stringify(draft.current().stored.base)) return check();

    draft.update((stored) => withCurrentName(stored, author.bots, draftNames(author.key)));
    const bot = botOf(draft.current().stored, author.bots);
    const behind = await whatWasMissed(draft, bot);
    const found = { author, bot, behind };
    if (!outdated()) setBotState(found);
    return found;
  }

  async function prepare(): Promise<BotState> {
    if (changing.current) throw new Error(stillChanging);
    const { userKey, stored } = draft.current();
    if (isVisitor(userKey)) await server.ensureSignedIn();
    const found = await check();
    if (draft.current().stored.id !== stored.id) throw new Error("Another tab has changed this draft. Look it over.");
    return found;
  }

  async function change(request: () => Promise<Bot>, record?: (bot: Bot) => void): Promise<Bot> {
    if (changing.current) throw new Error(stillChanging);
    changing.current = true;
    changes.current++;
    try {
      const bot = await request();
      record?.(bot);
      const isItsOwn = bot.key === draft.current().stored.base?.botKey;
      if (isItsOwn) setBotState((before) => ({ ...before, bot }));
      return bot;
    } finally {
      changing.current = false;
      changes.current++;
      checkQuietly();
    }
  }

  async function choose(version: number): Promise<Bot> {
    const { bot } = await check();
    if (!bot) throw new Error("This bot has been deleted.");
    return change(
      () => server.changeBot(bot.name, { active: version }),
      () => draft.update((stored) => ({ ...stored, base: stored.base && { ...stored.base, active: version } })),
    );
  }

  /** Every upload checks again first, so a check that fails here loses nothing. */
  function checkQuietly(): void {
    check().catch(() => {});
  }

  useEffect(checkQuietly, [JSON.stringify(draft.stored.base)]);
  useWindowEvent("focus", checkQuietly);
  useEffect(() => {
    session.addEventListener("change", checkQuietly);
    return () => session.removeEventListener("change", checkQuietly);
  }, []);

  return { ...botState, check, prepare, change, choose };
}

/** A draft that already holds the version concerned has missed nothing, and now counts as begun from it. */
async function whatWasMissed(draft: Draft, bot: Bot | undefined): Promise<Behind | undefined> {
  const change = changeSince(draft.current().stored.base, bot);
  if (!bot || !change || change.kind === "deleted") return change;
  const files = await editableFiles(bot.id, change.version);
  const { base, projects, language } = draft.current().stored;
  if (!changeSince(base, bot)) return undefined;
  if (!files || !sameFiles(files, projects[language] ?? [])) return { ...change, files };
  draft.update((stored) => withVersion(stored, bot, change.version, files));
  return undefined;
}

/** Notes that a draft's files have become the bot's newest version. Its author may have typed on since. */
export function recordUpload(draft: Draft, bot: Bot, language: string, files: BotFile[]): void {
  draft.update((stored) => {
    const now = stored.projects[language] ?? files;
    const unsaved = stored.unsaved.filter((other) => other !== language);
    if (!sameFiles(now, files)) unsaved.push(language);
    return {
      ...stored,
      name: bot.name,
      base: baseOn(bot, bot.version.number, language),
      sent: undefined,
      projects: { ...stored.projects, [language]: now },
      unsaved,
    };
  });
}

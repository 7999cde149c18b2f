// Pure rules that compare a draft with its bot on the server.

import type { Bot, Version } from "gunheat-client";
import { freeName, isLessonBot, sameName } from "./names.ts";
import type { Base, StoredDraft } from "./store.ts";

/** What has happened on the server that a draft's author may not know of. */
export type Change =
  /** A version was added from somewhere else. */
  | { kind: "newer"; version: number }
  /** Another of the versions was chosen to fight, as by a rollback. */
  | { kind: "chosen"; version: number }
  /** A bot has the draft's name, and the draft did not begin from it. */
  | { kind: "unrelated"; version: number }
  | { kind: "deleted" };

/** The base of a draft whose author has seen the bot as it is now. */
export function baseOn(bot: Bot, version: number, language: string): Base {
  return { botKey: bot.key, version, language, newest: bot.version.number, active: bot.active?.number ?? 0 };
}

export function changeSince(base: Base | undefined, bot: Bot | undefined): Change | undefined {
  if (!bot) return base && { kind: "deleted" };
  const newest = bot.version.number;
  if (base?.botKey !== bot.key) return { kind: "unrelated", version: newest };
  const active = bot.active?.number ?? 0;
  const choseAnother = active > 0 && active !== base.active && active !== base.version;
  if (choseAnother && active <= base.newest) return { kind: "chosen", version: active };
  if (newest > base.newest) return { kind: "newer", version: newest };
  return undefined;
}

/** The bot that an upload of the draft would add a version to. */
export function botOf(draft: StoredDraft, bots: Bot[]): Bot | undefined {
  return bots.find(({ key }) => key === draft.base?.botKey) ?? bots.find(({ name }) => sameName(name, draft.name));
}

/** A draft follows its bot through a rename, and gives up a name that another bot has taken. */
export function withCurrentName(draft: StoredDraft, bots: Bot[], draftNames: string[]): StoredDraft {
  const bot = botOf(draft, bots);
  if (!bot) return draft;
  const mayBeItsOwn = bot.key === draft.base?.botKey || draft.sent || isLessonBot(draft.name);
  if (mayBeItsOwn) return bot.name === draft.name ? draft : { ...draft, name: bot.name };
  const taken = [...bots.map(({ name }) => name), ...draftNames];
  return { ...draft, name: freeName(draft.name, taken), formerName: draft.name };
}

/** The version that its owner gets by choosing a bot as an opponent, if it can be fought. */
export function ownVersion(bot: Bot): Version | undefined {
  if (bot.retired) return undefined;
  return bot.active ?? (bot.version.state === "ready" ? bot.version : undefined);
}

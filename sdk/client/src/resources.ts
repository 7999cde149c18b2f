// The client's names for the routes' types. The types themselves are generated, in rest-types.ts.

import type { Refined } from "./refined.ts";
import type * as Rest from "./rest-types.ts";

export type {
  BattleList as BattlePage,
  BattleStatus as BattleOutcome,
  Belongings,
  Bot,
  Capacity,
  Consumer,
  Diagnostic,
  FileList as BotFiles,
  Job,
  JobList,
  Lesson,
  LessonSummary,
  LessonVerdict,
  LiveSettings as BattleSettings,
  Mailbox as MailboxMarks,
  Me,
  Member,
  Merged,
  OpenRoom,
  Outline,
  Policy,
  Profile,
  PublicBot,
  Queue,
  Receipt,
  Sample,
  SeatTimeline,
  Status,
  Storage as StoredBytes,
  Support as Language,
  Timeline,
  Token,
  Usage,
  Version,
  Worker,
} from "./rest-types.ts";

export type User = Omit<Rest.Session, "token">;

export type BotSettings = Required<Omit<Rest.BotChange, "active" | "name">>;

/** Listed for all; for whoever has the link; or for the battle's owner and its bots' owners. */
export type Visibility = Rest.BattleChange["visibility"];

/** Whoever starts a battle always gets its link. */
export type StartedBattle = Required<Rest.BattleLink>;

/** A message for a running bot: text, or any JSON value as data. A sender with several bots there gives the `seat`. */
export type Send = Omit<Rest.Send, "text" | "data"> & ({ text: string } | { data: unknown });

/** An entry of the mailbox. Ignore types that you do not know. */
export type Message = Refined<Rest.Message, { at: string }>;

/** The text of a bot's files, by language and then by path. */
export type Editions = Rest.Lesson["starters"];

export interface UploadOptions {
  /** Build the version, but leave the one that fights as it is. */
  practice?: boolean;
  /** Fail with status 409 unless this is the number of the bot's newest version, or 0 and there is no such bot. */
  after?: number;
  /** One of several Java robots in the upload, as package.Class. */
  robot?: string;
}

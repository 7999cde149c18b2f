import type { Battle, Result } from "./frames.ts";
import type { MailboxMarks } from "./mailbox.ts";

export interface User {
  /** Never changes, even when a guest signs up or a user is renamed. */
  key: string;
  name: string;
  guest: boolean;
  admin: boolean;
}

export interface Me extends User {
  mailbox: MailboxMarks;
}

export interface Diagnostic {
  file: string;
  /** From 1; 0 when it concerns the whole file. */
  line: number;
  /** From 1; 0 when it concerns the whole line. */
  column: number;
  severity: "error" | "warning";
  message: string;
  /** The Java robots to choose from, with spaces between them, if one must be chosen. */
  robots?: string;
}

export interface Version {
  number: number;
  state: "building" | "ready" | "failed";
  language: string;
  diagnostics: Diagnostic[];
  fileName: string;
  /** The Java robot that the upload chose, if it did. */
  robot?: string;
  createdAt: string;
  /** It was uploaded for practice, and its owner has never chosen it to fight. */
  practice: boolean;
}

export interface UploadOptions {
  /** Build the version, but leave the one that fights as it is. */
  practice?: boolean;
  /** Fail with status 409 unless this is the number of the bot's newest version, or 0 and there is no such bot. */
  after?: number;
  /** One of several Java robots in the upload, as package.Class. */
  robot?: string;
}

export interface BotSettings {
  about: string;
  /** It is in the list of public bots. Anyone who knows its id can fight it either way. */
  listed: boolean;
  /** Anyone may read and fork its active version. */
  openSource: boolean;
  /** The owners of its teammates see its private parts. Anyone can put it in a team with a bot of theirs. */
  shareWithTeam: boolean;
  /** It takes part in no new battle. */
  retired: boolean;
}

export interface Bot extends BotSettings {
  /** owner/name */
  id: string;
  /** Stays the same when the bot or its owner gets a new name. */
  key: string;
  name: string;
  /** The newest version. */
  version: Version;
  /** The version that fights: its owner's latest choice that has built. */
  active?: Version;
}

/** What anyone may know of a bot. */
export interface PublicBot {
  id: string;
  owner: string;
  name: string;
  about: string;
  language: string;
  /** The number of the version that fights, or 0. */
  version: number;
  openSource: boolean;
  retired: boolean;
  mine: boolean;
}

export interface BotFiles {
  /** Each has text, or base64 if it is not UTF-8. */
  files: { path: string; text?: string; base64?: string }[];
  /** The file where the bot starts, in a language that has one. */
  entry?: string;
}

export interface Sample {
  id: string;
  name: string;
  about: string;
  language: string;
  ready: boolean;
}

export interface Language {
  language: string;
  title: string;
  extensions: string[];
  ready: boolean;
  /** Why it is not ready. */
  problem?: string;
  /** The command that installs what is missing. */
  install?: string;
}

export interface BattleSettings {
  /** Bots' ids. A nested list is a team, leader first. owner/name@3 is version 3 of a bot of the caller's. */
  bots: (string | string[])[];
  rounds?: number;
  seed?: number;
  /** Ticks a second; 0 for as fast as the worker can play. */
  pace?: number;
  width?: number;
  height?: number;
  starts?: { x: number; y: number; heading: number }[];
  gunCoolingRate?: number;
  inactivityTicks?: number;
  fuelPerTick?: number;
  /** Has Java robots paint, which costs them fuel. Other bots always do. */
  paint?: boolean;
  /** The default is unlisted. */
  visibility?: Visibility;
}

/** Listed for all; for whoever has the link; or for the battle's owner and its bots' owners. */
export type Visibility = "public" | "unlisted" | "private";

export interface StartedBattle {
  id: string;
  watchToken: string;
  watchUrl: string;
}

export interface BattleOutcome {
  id: string;
  /** Unless the battle is public, only its owner and its bots' owners get these two. */
  watchToken?: string;
  watchUrl?: string;
  state: Battle["state"];
  /** The bots' ids, in seat order. */
  bots: string[];
  /** The seats whose bot has been deleted, or whose driver has left the server. */
  deletedSeats?: number[];
  rounds: number;
  visibility: Visibility;
  createdAt: string;
  /** The caller started it. */
  mine?: boolean;
  batch?: boolean;
  ranked?: boolean;
  /** A queued battle's place in the queue, from 1. */
  place?: number;
  result?: Result;
  failure?: string;
}

export interface BattlePage {
  /** Newest first, without their places in the queue or their results' faults. */
  battles: BattleOutcome[];
  next?: string;
}

/** A message for a running bot: text, or any JSON value as data. `seat` is needed if the sender has several bots there. */
export type Send = { id?: string; seat?: number } & ({ text: string } | { data: unknown });

export interface Receipt {
  id: string;
  seat: number;
  /** The seq of the frame with which the message is stored. */
  frame: number;
}

export interface Status {
  workers: Worker[];
  queues: Queue[];
}

export interface Worker {
  id: string;
  slots: number;
  battles: number;
  builds: number;
  /** Bytes set aside for its battles' worst case. */
  memoryUsed: number;
  memoryBudget: number;
  ticksPerSecond: number;
  /** Those that it can build. */
  languages: string[];
}

export interface Queue {
  /** live, batch, or a language's builds. */
  lane: string;
  waiting: number;
  running: number;
}

import type { Battle, Result } from "./frames.ts";

export interface User {
  name: string;
  guest: boolean;
}

export interface Diagnostic {
  file: string;
  /** From 1; 0 when it concerns the whole file. */
  line: number;
  /** From 1; 0 when it concerns the whole line. */
  column: number;
  severity: "error" | "warning";
  message: string;
}

export interface Version {
  number: number;
  state: "building" | "ready" | "failed";
  language: string;
  diagnostics: Diagnostic[];
}

export interface Bot {
  /** owner/name */
  id: string;
  name: string;
  /** The newest version. */
  version: Version;
  /** The last good version, which is the one that fights. */
  active?: Version;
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
  /** Bots' ids. A nested list is a team, leader first. */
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
}

export interface StartedBattle {
  id: string;
  watchToken: string;
  watchUrl: string;
}

export interface BattleOutcome {
  state: Battle["state"];
  result?: Result;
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

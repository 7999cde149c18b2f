import type { Bot } from "gunheat-client";
import { settingsKey } from "../drafts/store.ts";
import { recall, remember } from "../ui/storage.ts";

/** What the upload form keeps across a reload, apart from the draft. */
export interface Settings {
  /** Samples' ids, and the keys of the user's own bots. */
  opponents: string[];
  rounds: number;
  pace: number;
  /** How the form's last upload left its bot. */
  lastUpload?: string;
}

const defaults: Settings = { opponents: ["sample/spinner"], rounds: 3, pace: 30 };

/** Differs once anything else has added or chosen a version of the bot. */
export const stateOf = (bot: Bot): string => `${bot.key} ${bot.version.number} ${bot.active?.number ?? 0}`;

export function recallSettings(userKey: string): Settings {
  try {
    // Release 0.1.0 kept one set for the whole browser.
    const stored = recall(settingsKey(userKey, "upload")) ?? recall("settings") ?? "{}";
    const settings = { ...defaults, ...JSON.parse(stored) };
    return Array.isArray(settings.opponents) ? settings : defaults;
  } catch {
    return defaults;
  }
}

export function rememberSettings(userKey: string, settings: Settings): void {
  remember(settingsKey(userKey, "upload"), JSON.stringify(settings));
}

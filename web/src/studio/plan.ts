// The battle that the studio's Run button starts.

import type { BattleSettings } from "gunheat-client";
import { settingsKey } from "../drafts/store.ts";
import { list, plural } from "../ui/format.ts";
import { recall, remember } from "../ui/storage.ts";

export type Mode = "duel" | "melee" | "teams";
export type Start = NonNullable<BattleSettings["starts"]>[number];

export interface Entrant {
  /** A bot's id, or `self`. */
  id: string;
  /** From 1. It counts only between teams. */
  team: number;
  start?: Start;
}

export interface Plan {
  format: 1;
  mode: Mode;
  /** In seat order, which between teams is by team. The first is the bot in the editor. */
  entrants: Entrant[];
  rounds: number;
  width: number;
  height: number;
  /** Without a seed, each run draws a random one. */
  seed?: number;
  pace: number;
  fixedStarts: boolean;
}

/** Stands for the bot in the editor, which has no id until it has been built. */
export const self = "";

const me = { id: self, team: 1 };

const defaults: Plan = {
  format: 1,
  mode: "duel",
  entrants: [me, { id: "sample/spinner", team: 2 }],
  rounds: 3,
  width: 800,
  height: 600,
  // An unpaced battle ends at once, so its whole timeline can be shown from the start.
  pace: 0,
  fixedStarts: false,
};

export function recallPlan(userKey: string): Plan {
  try {
    // Release 0.1.0 kept one plan for the whole browser.
    const plan: Plan = JSON.parse(recall(settingsKey(userKey, "studio")) ?? recall("studio.plan") ?? "");
    return plan.format === 1 && plan.entrants[0]?.id === self ? plan : defaults;
  } catch {
    return defaults;
  }
}

export const rememberPlan = (userKey: string, plan: Plan): boolean =>
  remember(settingsKey(userKey, "studio"), JSON.stringify(plan));

export function against(plan: Plan, ids: string[]): Plan {
  const entrants = [me, ...ids.map((id) => ({ id, team: 2 }))];
  return { ...plan, mode: ids.length > 1 ? "melee" : "duel", entrants };
}

/** Sorts the seats by team, or cuts a duel down to the editor's bot and the latest opponent. */
export function tidy(plan: Plan): Plan {
  const { mode, entrants } = plan;
  if (mode === "duel") return { ...plan, entrants: entrants.filter((_, i) => i === 0 || i === entrants.length - 1) };
  return mode === "teams" ? { ...plan, entrants: entrants.toSorted((a, b) => a.team - b.team) } : plan;
}

/** Where each seat starts: as it was placed, or else on a ring, facing the middle. */
export function startsOf({ entrants, width, height }: Plan): Start[] {
  return entrants.map(({ start }, seat) => {
    const turn = seat / entrants.length - 0.25;
    const along = (size: number, share: number) => Math.round(size / 2 + size * 0.35 * share);
    const x = along(width, Math.sin(turn * 2 * Math.PI));
    const y = along(height, Math.cos(turn * 2 * Math.PI));
    return start ?? { x, y, heading: Math.round(turn * 360 + 180) % 360 };
  });
}

export function settingsOf(plan: Plan, botId: string, seed: number): BattleSettings {
  const { mode, entrants, rounds, width, height, pace, fixedStarts } = plan;
  const idOf = ({ id }: Entrant) => id || botId;
  const teams = [...new Set(entrants.map(({ team }) => team))];
  const bots =
    mode === "teams" ? teams.map((team) => entrants.filter((e) => e.team === team).map(idOf)) : entrants.map(idOf);
  return { bots, rounds, width, height, pace, seed, starts: fixedStarts ? startsOf(plan) : undefined };
}

export function summaryOf({ mode, entrants, rounds, seed }: Plan): string {
  const rivals = entrants.slice(1).filter(({ team }) => mode !== "teams" || team !== 1);
  const names = rivals.map(({ id }) => id.slice(id.indexOf("/") + 1) || "itself");
  const who = names.length > 2 || names.length === 0 ? plural(names.length, "bot") : list(names);
  const parts = [`${mode === "teams" ? "team " : ""}vs ${who}`, plural(rounds, "round")];
  if (seed !== undefined) parts.push(`seed ${seed}`);
  return parts.join(" · ");
}

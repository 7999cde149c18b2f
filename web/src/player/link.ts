// A link counts rounds from 1, as the page does.

import type { Moment } from "./player.ts";

export function linkTo(token: string, moment?: Moment): string {
  const query = moment ? `?round=${moment.round + 1}&tick=${moment.tick}` : "";
  return `${location.origin}/watch/${token}${query}`;
}

export function momentIn(search: string): Moment | undefined {
  const query = new URLSearchParams(search);
  if (!query.has("round") && !query.has("tick")) return undefined;
  const count = (name: string) => Math.max(1, Math.floor(Number(query.get(name))) || 1);
  return { round: count("round") - 1, tick: count("tick") };
}

import type { Battle, Timeline, Watch, WatchOptions } from "gunheat-client";
import { server } from "../server.ts";

/** A run of frames on its way. */
export type Cursor = Pick<Watch, "next" | "state" | "retryNow" | "close"> & Partial<Pick<Watch, "closeCode">>;

/** Where a player gets a battle: from the server, from a replay file, or from `gunheat dev`. */
export interface Source {
  /** Only a battle on the server has one. */
  token?: string;
  describe(): Promise<Battle>;
  watch(options: WatchOptions): Cursor;
  timeline(): Promise<Timeline>;
}

export function serverBattle(token: string): Source {
  return {
    token,
    describe: () => server.describe(token),
    watch: (options) => server.watch(token, options),
    timeline: () => server.request("GET", `/watch/${encodeURIComponent(token)}/timeline`),
  };
}

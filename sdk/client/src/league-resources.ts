// The client's names for the types of comparisons, ladders and tournaments, which are generated in rest-types.ts.

import type { Refined } from "./refined.ts";
import type * as Rest from "./rest-types.ts";

export type {
  BotVersion,
  Comparison,
  ComparisonSummary,
  Entrant,
  Match,
  NewComparison as ComparisonSettings,
  NewTournament as TournamentSettings,
  Standing,
  Tournament,
  TournamentSummary,
  Troubles,
} from "./rest-types.ts";

/** The new version's share of the score minus the old one's, from -1 to 1, with a 95% interval. */
export type Estimate = Pick<Rest.Comparison, "difference" | "interval">;

export type Shares = Pick<Rest.Comparison, "oldShare" | "newShare">;

export type LadderName = "duel" | "melee" | "teams";

/** `pairings` and `battles` are counts, and the rest are percentages. */
export type Rating = Omit<Rest.EntryMatchup, "opponent" | "problemIndex">;

/** One version of a bot, or of a team, on a ladder. */
export type LadderEntry = Refined<Rest.LadderEntry, { ladder: LadderName }>;

export type LadderTable = Refined<
  Rest.LadderTable,
  { name: LadderName } & Record<"entries" | "mine" | "held" | "parked", LadderEntry[]>
>;

export type Matchup = Refined<Rest.EntryMatchup, { opponent: LadderEntry }>;

export type EntryDetail = Refined<Rest.EntryDetail, { entry: LadderEntry; matchups: Matchup[] }>;

export type RankedBattle = Refined<Rest.RankedBattle, { watchToken: string }>;

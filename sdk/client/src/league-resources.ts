type Pair<T> = [T, T];

/** A bot is OWNER/NAME, or OWNER/NAME@NUMBER for a version of the caller's own. */
export interface ComparisonSettings {
  /** Unless given, the last version before `new` that built. */
  old?: string;
  new: string;
  against: string[];
  seed?: number;
  rounds?: number;
  maxBattles?: number;
}

export interface BotVersion {
  bot: string;
  version: number;
}

/** New's share of the score minus old's, from -1 to 1, with a 95% interval. */
export interface Estimate {
  difference: number;
  interval: Pair<number>;
}

export interface Shares {
  oldShare: number;
  newShare: number;
}

export interface ComparisonSummary {
  id: string;
  mine: boolean;
  state: "running" | "done" | "failed" | "cancelled";
  failure?: string;
  old: BotVersion;
  new: BotVersion;
  seed: number;
  rounds: number;
  maxBattles: number;
  createdAt: string;
}

/** What went wrong in a bot over some battles. */
export interface Troubles {
  faults: number;
  skippedTicks: number;
  /** Only the bot's owner gets it. */
  firstFault?: { message: string };
}

export interface Comparison extends ComparisonSummary, Estimate, Shares {
  verdict: "better" | "worse" | "undecided";
  stop?: "decided" | "negligible" | "budget";
  battles: number;
  opponents: (BotVersion & Estimate & Shares)[];
  looks: (Estimate & { battles: number })[];
  worst: (Shares & { opponent: string; oldWatchToken: string; newWatchToken: string })[];
  troubles?: { old: Troubles; new: Troubles; against: Troubles[] };
}

export type LadderName = "duel" | "melee" | "teams";

/** Percentages, but for the two counts. */
export interface Rating {
  aps: number;
  interval: Pair<number>;
  winRate: number;
  survival: number;
  pairings: number;
  battles: number;
}

/** One version of a bot, or of a team, on a ladder. */
export interface LadderEntry extends Rating {
  id: number;
  ladder: LadderName;
  season: number;
  name: string;
  owner: string;
  mine: boolean;
  /** These three are a team's leader's. */
  bot: string;
  version: number;
  language: string;
  state: "ranked" | "parked" | "past";
  reason?: string;
  /** The server could not play its battles. It keeps its place and record, and waits for a retry. */
  held: boolean;
  /** 0 before its first result. */
  place: number;
  of: number;
  settled: boolean;
  createdAt: string;
}

export interface LadderTable {
  name: LadderName;
  sides: number;
  minBots: number;
  maxBots: number;
  rounds: number;
  width: number;
  height: number;
  on: boolean;
  total: number;
  unsettled: number;
  entries: LadderEntry[];
  mine: LadderEntry[];
  held: LadderEntry[];
  parked: LadderEntry[];
  next?: string;
}

export interface Matchup extends Rating {
  opponent: LadderEntry;
  /** Below 0, it does worse here than the two entries' APS predict. */
  problemIndex: number;
}

export interface EntryDetail {
  entry: LadderEntry;
  matchups: Matchup[];
  next?: string;
}

export interface RankedBattle {
  id: string;
  watchToken: string;
  finishedAt: string;
  sides: { entry: number; name: string; score: number; survival: number; firsts: number }[];
}

export interface TournamentSettings {
  name: string;
  format: "round-robin" | "knockout";
  deadline: string;
  /** The rounds in each match's battle. */
  rounds?: number;
  /** Keeps the results from all but the organiser. */
  hidden?: boolean;
}

export interface TournamentSummary extends Required<TournamentSettings> {
  id: string;
  organiser: string;
  /** Its organiser has left or is banned. An admin can hand it over. */
  orphaned?: boolean;
  mine: boolean;
  /** Only the organiser and the entrants get it. */
  code?: string;
  /** It is held when the server has failed to play a match or to build a bot, until the organiser retries. */
  state: "open" | "starting" | "running" | "held" | "done";
  reruns: number;
  /** The rounds of the latest rerun, from 0. */
  lastRerun?: { first: number; last: number };
  tieBreak: string;
  terms: string;
}

export interface Entrant {
  id: string;
  name: string;
  mine: boolean;
  bot?: string;
  version?: number;
  /** "unbuilt" is the server's failure, and not the source's. */
  state: "ready" | "building" | "unbuilt" | "absent";
  /** Why it would forfeit a match now. */
  absence?: string;
  failedVersion?: number;
  extension?: string;
  /** The extension lets in no later upload until the entrant accepts it, by joining again. */
  offered?: boolean;
  /** Another bot, chosen under an extension, that fights from the next rerun. */
  nextBot?: string;
  /** A version that came under an extension and has built, and fights from the next rerun. */
  nextVersion?: number;
  /** How its version did in one round against itself. This decides nothing. */
  trial?: "playing" | "passed" | "crashed" | "unknown";
  crashTick?: number;
  /** It joined after the start, and plays once all the rounds are rerun. */
  latecomer?: boolean;
  /** The tournament is done, and it forfeited no match. */
  playedAll?: boolean;
  /** After a rerun, the versions that have played its matches. */
  playedVersions?: number[];
}

export interface Standing {
  place: number;
  /** An index into the tournament's entrants. */
  entrant: number;
  wins: number;
  draws: number;
  losses: number;
  forfeits: number;
  share: number;
  faults: number;
  skippedTicks: number;
}

export interface Tournament extends TournamentSummary {
  entrants: Entrant[];
  /** The tournament's own rounds. */
  stages: number;
  matches: number;
  decided: number;
  standings: Standing[];
  /** How many matches the server has given up playing, and the first 50 of them. */
  held?: number;
  heldMatches?: Match[];
  /** Extensions for people who have not joined. The organiser gets all, and anyone else their own. */
  invitations?: { user: string; until: string; mine: boolean }[];
  /** Why the caller cannot join now, or change their entry. */
  refusal?: string;
}

export interface Match {
  round: number;
  number: number;
  /** Indexes into the tournament's entrants. -1 is a bye, and -2 is not yet known. */
  entrants: Pair<number>;
  winner: number;
  outcome?: {
    scores: Pair<number>;
    firsts: Pair<number>;
    forfeits: Pair<boolean>;
    faults: Pair<number>;
    skippedTicks: Pair<number>;
  };
  /** The versions that played it, once it has been played. */
  versions?: Pair<number>;
  /** The server has given up playing it, until the organiser retries it. */
  held?: boolean;
  /** Why the scores did not decide it, or why it is held. */
  note?: string;
  watchToken?: string;
}

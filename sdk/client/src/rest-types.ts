// Code generated from the OpenAPI description by `go generate ./scripts/schema`. DO NOT EDIT.

import type { Battle, Fault, Result } from "./frames.ts";

export interface AttemptSettings {
  /** The id of one of the caller's bots. */
  bot: string;
  /** Makes the attempt practice, which is judged but passes no lesson. Otherwise the server draws one. */
  seed?: number;
}

export interface AttemptedLesson {
  /** The lesson's id. */
  lesson: string;
  /** The bot's name, without its owner's. */
  bot: string;
}

export interface Batch {
  /** Up to 5,000 battles, with 20,000 seats among them. */
  battles: Settings[];
  /** Treats them as a comparison's: they count as ranked, send no messages, and are in no list. */
  quiet?: boolean;
}

export interface BatchLinks {
  battles: BattleLink[];
}

export interface BattleChange {
  visibility: "public" | "unlisted" | "private";
}

export interface BattleLink {
  id: string;
  /** Lets anyone watch. Unless the battle is public, only its owner and its bots' owners get it. */
  watchToken?: string;
  watchUrl?: string;
}

export interface BattleList {
  /** Newest first, without their places in the queue or their results' faults and accounts. */
  battles: BattleStatus[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface BattleStatus {
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  /** The bots' ids, in seat order. A driver's seat has their name. */
  bots: string[];
  visibility: "public" | "unlisted" | "private";
  rounds: number;
  createdAt: string;
  id: string;
  batch?: boolean;
  /** The seats whose bot has been deleted, or whose driver has left the server. */
  deletedSeats?: number[];
  /** Why the battle failed. */
  failure?: string;
  game?: PlayedGame;
  /** The caller started it. */
  mine?: boolean;
  /** A queued battle's place in the queue, from 1. */
  place?: number;
  ranked?: boolean;
  result?: Result;
  /** Lets anyone watch. Unless the battle is public, only its owner and its bots' owners get it. */
  watchToken?: string;
  watchUrl?: string;
}

export interface Belongings {
  bots: number;
  /** Counted up to 10,000. */
  battles: number;
  ladderEntries: number;
  comparisons: number;
  /** Those that the user organises or has joined. */
  tournaments: number;
  /** Those that the user has passed. */
  lessons: number;
  /** Counted up to 10,000. */
  messages: number;
  rooms: number;
}

export interface Bot {
  /** owner/name, as a battle's list of bots takes it. */
  id: string;
  /** Stays the same when the bot or its owner gets a new name. */
  key: string;
  name: string;
  /** The newest version. */
  version: Version;
  about: string;
  /** It is in the list of public bots. Anyone who knows its id can fight it either way. */
  listed: boolean;
  /** Anyone may read and fork its active version. */
  openSource: boolean;
  /** The owners of its teammates see its private parts. Anyone can put it in a team with a bot of theirs. */
  shareWithTeam: boolean;
  /** It takes part in no new battle. */
  retired: boolean;
  /** The version that fights: its owner's latest choice that has built. */
  active?: Version;
}

export interface BotChange {
  about?: string;
  /** The number of the version that is to fight. It must have built. */
  active?: number;
  listed?: boolean;
  /** A new name. The old id goes on working until another bot takes it. */
  name?: string;
  openSource?: boolean;
  retired?: boolean;
  shareWithTeam?: boolean;
}

export interface BotList {
  /** Oldest first. */
  bots: Bot[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface BotVersion {
  bot: string;
  version: number;
}

export interface CallCost {
  /** An index into functions. */
  function: number;
  /** An index into calls, or -1. */
  caller: number;
  /** What was spent here, and not in a further call of the author's. */
  fuel: number;
  line?: number;
}

export interface Capacity {
  used: number;
  /** From here on, new work is refused and the ladders rest. */
  refusesAt: number;
  /** From here on, queued work waits too. */
  ceiling: number;
  /** The ceiling comes from the disk's free space, and not from --max-storage. */
  diskLimits: boolean;
}

export interface Comparison {
  opponents: OpponentResult[];
  /** The estimate each time that every opponent had had another seed. */
  looks: Look[];
  /** The pairs in which new fell furthest behind old. */
  worst: Setback[];
  id: string;
  mine: boolean;
  state: "running" | "done" | "failed" | "cancelled";
  old: BotVersion;
  new: BotVersion;
  seed: number;
  rounds: number;
  maxBattles: number;
  createdAt: string;
  verdict: "better" | "worse" | "undecided";
  /** The battles that the figures rest on. */
  battles: number;
  /** OLD's mean share of the score. */
  oldShare: number;
  newShare: number;
  /** NEW's share of the score minus OLD's, from -1 to 1. */
  difference: number;
  /** A 95% interval that holds however often it is looked at. */
  interval: [number, number];
  failure?: string;
  /** Why it ended, if it has. negligible: the whole interval is within 0.005 of 0. */
  stop?: "decided" | "negligible" | "budget";
  /** Only a bot's owner gets its firstFault. Comparisons from before 0.2.0 have no tally. */
  troubles?: ComparisonTroubles;
}

export interface ComparisonList {
  /** Newest first. */
  comparisons: ComparisonSummary[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface ComparisonSummary {
  id: string;
  mine: boolean;
  state: "running" | "done" | "failed" | "cancelled";
  old: BotVersion;
  new: BotVersion;
  seed: number;
  rounds: number;
  maxBattles: number;
  createdAt: string;
  failure?: string;
}

export interface ComparisonTroubles {
  old: Troubles;
  new: Troubles;
  /** In the order of the opponents. */
  against: Troubles[];
}

export interface Confirmation {
  /** A guest has none. */
  password?: string;
}

export interface Consumer {
  key: string;
  name: string;
  /** The server's own two users have the ladders' battles, the samples and the house bots. */
  standing: "account" | "guest" | "banned" | "left" | "server";
  /** Builds and battles in the last hour, on the workers that run now. */
  cpuSeconds: number;
  running: number;
  queued: number;
  /** Bytes of sources and modules. */
  bots: number;
  /** Bytes of mail from other people's battles and tournaments. */
  strangersMail: number;
  /** Battles and their results, comparisons, tournaments, the records of bots' versions and ladder entries, and messages sent to bots. */
  history: number;
  /** Replays, with their logs and profiles. */
  replays: number;
  /** The mailbox, without what other people's battles and tournaments have put there. */
  mail: number;
}

export interface Course {
  /** In the order in which they are taken. */
  lessons: LessonSummary[];
}

export interface Credentials {
  name: string;
  password: string;
}

export interface Diagnostic {
  /** The author's own name for the file. */
  file: string;
  /** From 1; 0 when it concerns the whole file. */
  line: number;
  /** From 1; 0 when it concerns the whole line. */
  column: number;
  severity: "error" | "warning";
  message: string;
  /** The Java robots to choose from, with spaces between them, if one must be chosen. */
  robots?: string;
  /** The line's text. Of a long line, the part around the column. */
  source?: string;
  /** How many characters of the line come before source. */
  sourceOffset?: number;
}

export interface Entrant {
  id: string;
  name: string;
  mine: boolean;
  /** unbuilt: the server has failed to build it, and tries again at the start. */
  state: "ready" | "building" | "unbuilt" | "absent";
  /** Why it would forfeit a match now, if it is absent. Its results so far stand. */
  absence?: string;
  bot?: string;
  /** When it crashed, or ran out of fuel, in that trial. */
  crashTick?: number;
  /** Its own deadline, if it has one. */
  extension?: string;
  /** The last version chosen in time, if that did not build. */
  failedVersion?: number;
  /** It joined after the start, and plays once all the rounds are rerun. */
  latecomer?: boolean;
  /** Another bot, chosen under an extension, that fights from the next rerun. */
  nextBot?: string;
  /** A version that came under an extension and has built, and fights from the next rerun. */
  nextVersion?: number;
  /** The tournament has started, so the extension lets in no later upload until the entrant accepts it by joining again. */
  offered?: boolean;
  /** The tournament is done, and it forfeited no match. */
  playedAll?: boolean;
  /** The versions that have played its matches, which a rerun can make several. */
  playedVersions?: number[];
  /** How its version did in one round against itself. This decides nothing. */
  trial?: "playing" | "passed" | "crashed" | "unknown";
  /** The one that fights: the bot's choice at the deadline. A practice upload never counts. */
  version?: number;
}

export interface EntryDetail {
  entry: LadderEntry;
  /** Worst first. A ranked entry has only those that count now. */
  matchups: EntryMatchup[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface EntryList {
  /** Newest first. */
  entries: LadderEntry[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface EntryMatchup {
  opponent: LadderEntry;
  /** Its APS here, less what the two entries' overall APS would predict. Below 0 marks a problem bot. */
  problemIndex: number;
  /** Average percentage score: the mean, over opponents, of the share of the two scores. */
  aps: number;
  /** 95%. It allows for chance in battles, and for opponents not yet met. */
  interval: [number, number];
  /** The mean, over opponents, of the percentage of battles in which it scored more. */
  winRate: number;
  /** As APS, for the survival score alone. */
  survival: number;
  /** The opponents that it has met. */
  pairings: number;
  /** The results in those pairings. A melee gives one against each opponent in it. */
  battles: number;
}

export interface ErrorDetail {
  /** Where the error occurred, e.g. 'body.items[3].tags' or 'path.thing-id' */
  location?: string;
  /** Error message text */
  message?: string;
  /** The value at the given location */
  value?: unknown;
}

export interface ErrorModel {
  /** A human-readable explanation specific to this occurrence of the problem. */
  detail?: string;
  /** Optional list of individual error details */
  errors?: ErrorDetail[];
  /** A URI reference that identifies the specific occurrence of the problem. */
  instance?: string;
  /** HTTP status code */
  status?: number;
  /** A short, human-readable summary of the problem type. This value should not change between occurrences of the error. */
  title?: string;
  /** A URI reference to human-readable documentation for the error. */
  type?: string;
  /** In a 404 for a bot of the caller's: the upload form, with the name filled in. */
  uploadUrl?: string;
}

export interface Extension {
  /** Leave it out to take the extension away. */
  until?: string;
}

export interface File {
  path: string;
  /** In place of text, for a file that is not UTF-8, or is full of control characters. */
  base64?: string;
  text?: string;
}

export interface FileList {
  /** The language's own files, and then the data. */
  files: File[];
  /** The file where the bot starts, in a language that has one. */
  entry?: string;
}

export interface FirstAdmin {
  /** What follows # in the link. */
  secret: string;
  /** 1 to 40 letters, digits, spaces, hyphens, underscores and dots. */
  name: string;
  password: string;
}

export interface Fork {
  /** A name that none of the caller's bots has. */
  name: string;
}

export interface FunctionCost {
  name: string;
  /** What it spent itself, and in the libraries and the host that it called. */
  own: number;
  /** That, and what the author's functions spent that it called. */
  total: number;
  file?: string;
  /** The line on which it spent the most. */
  line?: number;
}

export interface Game {
  /** Up to 60 characters. Change it whenever old and new pages could not play together. */
  name: string;
  /** Up to 16, which is the default. Those who come later watch. */
  maxPlayers?: number;
  /** The fewest seats with which it starts. 1 unless given. */
  minPlayers?: number;
  /** Milliseconds from one step to the next, from 25 to 100. 50 unless given. */
  step?: number;
  /** The page on which it is played, on an origin that the operator allows. */
  url?: string;
}

export interface GameReplay {
  game: Game;
  seed: number;
  /** By seat. */
  players: Player[];
  steps: number;
  log: string;
  /** By seat, if the players agreed on any. */
  scores?: number[];
}

export interface HandOver {
  /** A user's name. */
  organiser: string;
}

export interface HouseBotList {
  /** In order of name. */
  bots: PublicBot[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface HouseChange {
  /** Anyone may download and fork it, with the other robots in its jar. */
  openSource?: boolean;
  /** It takes part in no new battle, and an import does not bring it back. */
  retired?: boolean;
}

export interface HouseImport {
  id: string;
  /** The zip's or the folder's. */
  name: string;
  /** The bots in it. Each is building, added, known or among the failures. */
  found: number;
  /** The import is over when this is 0. */
  building: number;
  /** New bots, and new versions. */
  added: number;
  /** Those that the server had already. */
  known: number;
  failures: ImportFailure[];
  createdAt: string;
}

export interface HouseImportList {
  /** The last ten, newest first. */
  imports: HouseImport[];
}

export interface ImportFailure {
  path: string;
  reason: string;
}

export interface Invitation {
  user: string;
  until: string;
  mine: boolean;
}

export interface Job {
  /** The start of its id in the logs. No route but this one's cancel takes it. */
  id: string;
  /** A contest is a battle of a tournament, a comparison or a quiet batch. A replay is a finished battle that is played again. */
  kind: "live" | "batch" | "room" | "ladder" | "contest" | "replay" | "build";
  owner: string;
  /** The logs name the owner by this. */
  ownerKey: string;
  /** When it began on its worker, or joined the queue. */
  since: string;
  /** What it has used on this worker. */
  cpuSeconds?: number;
  /** A build's. */
  language?: string;
  /** Bytes set aside for it. */
  memory?: number;
  pace?: number;
  rounds?: number;
  seats?: number;
  worker?: string;
}

export interface JobList {
  /** Oldest first. */
  jobs: Job[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface Joining {
  /** The id of a bot of yours, which can be chosen later. The organiser may also enter a sample. */
  bot?: string;
  /** As the roster shows it. The caller's name, or for the organiser the bot's, unless given. */
  name?: string;
}

export interface Ladder {
  /** Its id in paths. */
  name: string;
  title: string;
  /** Every house bot that its rules admit is on it. */
  houseBots: boolean;
  /** It plays nothing, and its table stays as it is. */
  closed: boolean;
  /** The most entries in one battle. */
  sides: number;
  /** The fewest bots in one entry. */
  minBots: number;
  maxBots: number;
  rounds: number;
  width: number;
  height: number;
  fuelPerTick: number;
  /** An empty list admits every language. */
  languages: string[];
  /** Robocode's code size, which only Java has, or 0 for no limit. */
  maxCodeSize: number;
}

export interface LadderChange {
  closed?: boolean;
  fuelPerTick?: number;
  height?: number;
  houseBots?: boolean;
  /** An empty list admits every language. */
  languages?: string[];
  /** Up to 10. More than 1 makes a ladder of teams. */
  maxBots?: number;
  /** 249 for nano, 749 for micro, 1499 for mini, or 0 for no limit. */
  maxCodeSize?: number;
  /** The fewest bots in one entry. */
  minBots?: number;
  /** Up to 1000. */
  rounds?: number;
  /** The most entries in one battle, from 2 to 32. */
  sides?: number;
  title?: string;
  width?: number;
}

export interface LadderEntry {
  id: number;
  ladder: string;
  ladderTitle: string;
  /** The versions of the rules, the ABI and the fuel prices, as 1001001. Each change to the ladder's rules adds 1000000000. Seasons never mix. */
  season: number;
  name: string;
  owner: string;
  mine: boolean;
  /** The bot's id. It, version, language and codeSize are a team's leader's. */
  bot: string;
  version: number;
  language: string;
  /** It is a house bot's. */
  house: boolean;
  /** One that is not ranked keeps its last place and figures. */
  state: "ranked" | "parked" | "past";
  /** The server could not play its battles. It keeps its place and record, and waits for a retry. */
  held: boolean;
  /** From 1, and 0 before its first result. */
  place: number;
  /** The entries on the ladder. */
  of: number;
  /** Until then its place is provisional. */
  settled: boolean;
  createdAt: string;
  /** Average percentage score: the mean, over opponents, of the share of the two scores. */
  aps: number;
  /** 95%. It allows for chance in battles, and for opponents not yet met. */
  interval: [number, number];
  /** The mean, over opponents, of the percentage of battles in which it scored more. */
  winRate: number;
  /** As APS, for the survival score alone. */
  survival: number;
  /** The opponents that it has met. */
  pairings: number;
  /** The results in those pairings. A melee gives one against each opponent in it. */
  battles: number;
  /** Who wrote a house bot, by its properties. */
  author?: string;
  /** A house bot's version, by its properties. */
  authorVersion?: string;
  /** Robocode's measure of a Java robot. */
  codeSize?: number;
  /** Why it was parked, or is held. */
  reason?: string;
}

export interface LadderList {
  ladders: Ladder[];
}

export interface LadderTable {
  /** False if the operator has turned the ladders off. */
  on: boolean;
  /** The ranked entries, on all pages. */
  total: number;
  /** Those of them that are still owed battles. */
  unsettled: number;
  /** Best first. */
  entries: LadderEntry[];
  /** The caller's ranked entries, on any page. */
  mine: LadderEntry[];
  /** Up to 50 ranked entries that wait for a retry. */
  held: LadderEntry[];
  /** Up to 50: the caller's, and then the newest. */
  parked: LadderEntry[];
  /** Its id in paths. */
  name: string;
  title: string;
  /** Every house bot that its rules admit is on it. */
  houseBots: boolean;
  /** It plays nothing, and its table stays as it is. */
  closed: boolean;
  /** The most entries in one battle. */
  sides: number;
  /** The fewest bots in one entry. */
  minBots: number;
  maxBots: number;
  rounds: number;
  width: number;
  height: number;
  fuelPerTick: number;
  /** An empty list admits every language. */
  languages: string[];
  /** Robocode's code size, which only Java has, or 0 for no limit. */
  maxCodeSize: number;
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface LanguageList {
  /** Empty until a worker has tested its toolchains. */
  languages: Support[];
}

export interface Lesson {
  /** Paragraphs of plain text, with code between backticks. Calls are spelt as in JavaScript. */
  text: string[];
  /** The text of each file, by language and then by path. */
  starters: Record<string, Record<string, string>>;
  id: string;
  title: string;
  goal: string;
  /** A sample's id. */
  opponent: string;
  /** Like starters, if they were asked for. */
  solutions?: Record<string, Record<string, string>>;
}

export interface LessonSummary {
  id: string;
  title: string;
  goal: string;
  /** A sample's id. */
  opponent: string;
}

export interface LessonVerdict {
  /** The battle reached the goal. */
  passed: boolean;
  /** How near it came, as a sentence. */
  detail: string;
  /** The caller chose the seed, so their progress is unchanged. */
  practice: boolean;
}

export interface Lineup {
  /** The ids of your own bots, samples or house bots, with one of yours first, as the leader. */
  bots: string[];
}

export interface Listing {
  /** Whoever has it can ask to join. */
  id: string;
  /** The room's page. */
  url: string;
  settings: Setup;
  /** The host's name. */
  host: string;
  members: number;
  seats: number;
  playing: boolean;
}

export interface LiveSettings {
  /** Each is a bot's id, such as sample/walls, or a list of ids for a team, leader first. owner/name@3 is version 3 of a bot of the caller's. */
  bots: (string | string[])[];
  /** How much a bot may compute in a tick (default 25000000). */
  fuelPerTick?: number;
  /** The heat that a gun loses in a tick (default 0.1). */
  gunCoolingRate?: number;
  /** The field's height (default 600). */
  height?: number;
  /** Have bots know their enemies only as #0, #1 and so on. */
  hideEnemyNames?: boolean;
  /** How long nothing may happen before all tanks lose energy (default 450). */
  inactivityTicks?: number;
  /** Ticks a second, up to 2000, or 0 for as fast as possible. 30 unless given. */
  pace?: number;
  /** Have Java robots paint, which costs them fuel. Other bots always do. */
  paint?: boolean;
  /** How many rounds to play (default 3). */
  rounds?: number;
  /** Decides the starts and all other chance (default: a random one, which the result shows). */
  seed?: number;
  /** How far from the walls a border sentry may drive and do harm (default 100). */
  sentryBorderSize?: number;
  /** Where the first seats begin every round. The rest are drawn. */
  starts?: Start[];
  /** public: listed for all. unlisted, the default: for whoever has the link. private: for its owner and its bots' owners. */
  visibility?: "public" | "unlisted" | "private";
  /** The field's width (default 800). */
  width?: number;
}

export interface Look {
  battles: number;
  /** NEW's share of the score minus OLD's, from -1 to 1. */
  difference: number;
  /** A 95% interval that holds however often it is looked at. */
  interval: [number, number];
}

export interface Mailbox {
  /** The seq of the newest message, or 0. */
  newest: number;
  /** Messages up to this seq are marked as read. */
  read: number;
}

export interface Match {
  /** From 0. */
  round: number;
  /** From 0. In a knockout its winner goes on to the next round's match of half this number. */
  number: number;
  /** Numbers in the draw. -1 is a bye, and -2 is not yet known. */
  entrants: [number, number];
  /** -2 while undecided, and if nobody won. */
  winner: number;
  /** The server has given up playing it, until the organiser retries it. */
  held?: boolean;
  /** Why the scores did not decide it, or why it is held. */
  note?: string;
  outcome?: Outcome;
  /** The versions that played it, once it has been played. */
  versions?: [number, number];
  watchToken?: string;
}

export interface MatchList {
  /** At most 255. */
  matches: Match[];
}

export interface Me {
  mailbox: Mailbox;
  /** Never changes, even when a guest signs up or a user is renamed. It is no secret. */
  key: string;
  name: string;
  guest: boolean;
  admin: boolean;
}

export interface Member {
  banned: boolean;
  createdAt: string;
  /** Never changes, even when a guest signs up or a user is renamed. It is no secret. */
  key: string;
  name: string;
  guest: boolean;
  admin: boolean;
}

export interface MemberList {
  /** Newest first. */
  users: Member[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface MergeTarget {
  /** A session's token or an API token of the account. */
  token: string;
}

export interface Merged {
  /** The guest's bots whose names the account had already. */
  renamedBots: Rename[];
  /** Never changes, even when a guest signs up or a user is renamed. It is no secret. */
  key: string;
  name: string;
  guest: boolean;
  admin: boolean;
}

export interface Message {
  /** Counts the user's messages from 1, without gaps. */
  seq: number;
  /** result, failed, build, message, parked, held, comparison, tournament, standing, extension, reminder, handover, cancelled or storage. The manual's page on messages describes each. Ignore other types. */
  type: string;
  at?: string;
  /** The battle's id. */
  battle?: string;
  /** The bot's id as it is now. A deleted bot has none. */
  bot?: string;
  /** The comparison's id. */
  comparison?: string;
  /** What the bot wrote, if it was any other JSON value. */
  data?: unknown;
  draws?: number;
  ladder?: string;
  losses?: number;
  /** How many sides or entrants there were. */
  of?: number;
  /** The bot's place, from 1. */
  place?: number;
  /** Why something failed, was parked or is held. */
  reason?: string;
  /** Whom the bot met. A battle's result names up to five other sides, best first. */
  rivals?: string[];
  /** The seat of the bot that wrote. */
  seat?: number;
  /** The state of the build, the comparison or the tournament. */
  state?: string;
  /** What the bot wrote, if it was text. */
  text?: string;
  /** Another side has the same place; or, without a place, the first place is shared. */
  tied?: boolean;
  /** The tournament's name. */
  title?: string;
  /** The tournament's id. */
  tournament?: string;
  /** The deadline of an extension or a reminder. */
  until?: string;
  /** What the comparison found of its new version. */
  verdict?: string;
  version?: number;
  /** Matches won in the tournament. */
  wins?: number;
}

export interface MessageList {
  /** Oldest first. Ask again after the last seq until none come. */
  messages: Message[];
}

export interface NewAccount {
  /** 1 to 40 letters, digits, spaces, hyphens, underscores and dots. */
  name: string;
  password: string;
}

export interface NewComparison {
  /** The same. */
  new: string;
  /** From 1 to 20 opponents, each written in the same way. */
  against: string[];
  /** From 4 for each opponent to 5,000, and 2,000 unless given. */
  maxBattles?: number;
  /** OWNER/NAME, or OWNER/NAME@NUMBER for a version of your own bot. Unless given, the last version before new that built. */
  old?: string;
  /** 10 unless given. */
  rounds?: number;
  /** Random unless given. */
  seed?: number;
}

export interface NewLadder {
  closed?: boolean;
  fuelPerTick?: number;
  height?: number;
  houseBots?: boolean;
  /** An empty list admits every language. */
  languages?: string[];
  /** Up to 10. More than 1 makes a ladder of teams. */
  maxBots?: number;
  /** 249 for nano, 749 for micro, 1499 for mini, or 0 for no limit. */
  maxCodeSize?: number;
  /** The fewest bots in one entry. */
  minBots?: number;
  /** Its id in paths: up to 40 small letters, digits and hyphens. It is also the title, unless one is given. */
  name?: string;
  /** The name of the preset that gives whatever is left out. */
  preset?: string;
  /** Up to 1000. */
  rounds?: number;
  /** The most entries in one battle, from 2 to 32. */
  sides?: number;
  title?: string;
  width?: number;
}

export interface NewToken {
  id: string;
  name: string;
  /** Send it as Authorization: Bearer TOKEN. It is shown only once. */
  token: string;
}

export interface NewTournament {
  name: string;
  format: "round-robin" | "knockout";
  /** Each bot fields the version that is its choice then, however late that builds. */
  deadline: string;
  /** Keep the results from all but the organiser, until this is changed. */
  hidden?: boolean;
  /** The rounds in each match's battle. 10 unless given. */
  rounds?: number;
}

export interface OpenRoom {
  host: string;
  members: number;
  seats: number;
  playing: boolean;
}

export interface OpenRoomList {
  /** Newest first. */
  rooms: OpenRoom[];
}

export interface OpponentResult {
  bot: string;
  version: number;
  oldShare: number;
  newShare: number;
  /** NEW's share of the score minus OLD's, from -1 to 1. */
  difference: number;
  /** A 95% interval that holds however often it is looked at. */
  interval: [number, number];
}

export interface Outcome {
  scores: [number, number];
  /** Rounds won. */
  firsts: [number, number];
  forfeits: [boolean, boolean];
  /** Crashes, errors in handlers, and rounds lost for want of fuel. */
  faults: [number, number];
  /** Ticks in which it gave no orders for want of fuel. */
  skippedTicks: [number, number];
}

export interface Outline {
  /** A seat is open if the file holds its private parts. */
  battle: Battle;
  result: Result;
  timeline: Timeline;
}

export interface PassedLesson {
  /** The lesson's id. */
  lesson: string;
  /** When it was first passed. */
  passedAt: string;
}

export interface PasswordChange {
  current: string;
  password: string;
}

export interface PasswordReset {
  /** What follows # in the link. */
  secret: string;
  password: string;
}

export interface PlayedGame {
  name: string;
  /** For /watch/{token}/game. It takes the place of the battle's watchToken. */
  replayToken?: string;
  /** The game's own page, playing the replay. */
  replayUrl?: string;
}

export interface Player {
  name: string;
  /** From 1 to 4, or 0 for one who played alone. */
  team: number;
}

export interface Policy {
  /** Anyone may make a named account. */
  registration: boolean;
  /** Anyone may become a guest, and guests may upload and start battles. */
  guests: boolean;
}

export interface PolicyChange {
  guests?: boolean;
  registration?: boolean;
}

export interface Profile {
  /** All that the samples stand for. */
  fuel: number;
  /** The ticks in which the bot's tank was in play. */
  ticks: number;
  /** The one with the most fuel of its own comes first. */
  functions: FunctionCost[];
  /** The tree of calls. Each comes after its caller. */
  calls: CallCost[];
}

export interface Progress {
  passed: PassedLesson[];
  /** Latest first, with each pair of a lesson and a bot once. */
  attempted?: AttemptedLesson[];
}

export interface PublicBot {
  /** owner/name, as a battle's list of bots takes it. */
  id: string;
  owner: string;
  name: string;
  about: string;
  /** That of the version that fights, or empty. */
  language: string;
  /** The number of the version that fights, or 0. */
  version: number;
  openSource: boolean;
  retired: boolean;
  mine: boolean;
  /** An admin imported it, for anyone to fight. */
  house: boolean;
  /** Who wrote a house bot, by its properties. */
  author?: string;
  /** A house bot's version, by its properties. */
  authorVersion?: string;
  /** Robocode's measure of a Java robot. */
  codeSize?: number;
  /** Its robots, if it is a team. */
  teamSize?: number;
}

export interface PublicBotList {
  /** Newest first. */
  bots: PublicBot[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface Queue {
  lane: string;
  waiting: number;
  running: number;
}

export interface Quotas {
  used: Usage;
  /** 0 is no limit. */
  allowed: Usage;
  /** In bytes, as last measured. */
  stored: Storage;
  /** 0 is no limit. */
  storable: Storage;
}

export interface RankedBattle {
  sides: RankedSide[];
  finishedAt: string;
  id: string;
  /** Lets anyone watch. Unless the battle is public, only its owner and its bots' owners get it. */
  watchToken?: string;
  watchUrl?: string;
}

export interface RankedBattleList {
  /** Newest first. */
  battles: RankedBattle[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface RankedSide {
  entry: number;
  name: string;
  score: number;
  survival: number;
  firsts: number;
}

export interface ReadMark {
  /** The last message to mark. The mark never goes back. */
  seq: number;
}

export interface Receipt {
  id: string;
  seat: number;
  /** The seq of the frame with which the message is stored. */
  frame: number;
}

export interface Rename {
  from: string;
  to: string;
}

export interface ResetLink {
  /** Give it to the user. It works once, within a day. */
  url: string;
}

export interface RoomList {
  rooms: Listing[];
}

export interface RoundRange {
  first: number;
  last: number;
}

export interface Sample {
  id: string;
  name: string;
  about: string;
  language: string;
  /** It can be put in a battle, which waits for its build if need be. */
  ready: boolean;
}

export interface SampleList {
  samples: Sample[];
}

export interface SeatTimeline {
  /** At seq 0, step, 2 × step and so on, rounded up. */
  energy: number[];
  /** Where a bullet hit this tank. */
  hits: number[];
  /** Where its bot ran out of fuel. Only for the seats that the receiver may see inside. */
  skips: number[];
  faults: number[];
}

export interface Send {
  /** In place of text, any JSON value. JavaScript and Python bots get it decoded. */
  data?: unknown;
  /** Up to 100 bytes of the sender's choosing. Sending again with the same id is safe: the bot gets it once. */
  id?: string;
  /** Needed only if the sender has several bots in the battle. */
  seat?: number;
  /** Up to 4,096 bytes. */
  text?: string;
}

export interface ServerUsage {
  /** The whole database, in bytes. */
  storage: Capacity;
  /** The users who took the most CPU time, and those with the most battles waiting. */
  byCpu: Consumer[];
  /** The users who store the most. */
  byStorage: Consumer[];
}

export interface Session {
  /** Send it as Authorization: Bearer TOKEN. It is shown only once. */
  token: string;
  /** Never changes, even when a guest signs up or a user is renamed. It is no secret. */
  key: string;
  name: string;
  guest: boolean;
  admin: boolean;
}

export interface Setback {
  opponent: string;
  oldShare: number;
  newShare: number;
  oldWatchToken: string;
  newWatchToken: string;
}

export interface Settings {
  /** Each is a bot's id, such as sample/walls, or a list of ids for a team, leader first. owner/name@3 is version 3 of a bot of the caller's. */
  bots: (string | string[])[];
  /** How much a bot may compute in a tick (default 25000000). */
  fuelPerTick?: number;
  /** The heat that a gun loses in a tick (default 0.1). */
  gunCoolingRate?: number;
  /** The field's height (default 600). */
  height?: number;
  /** Have bots know their enemies only as #0, #1 and so on. */
  hideEnemyNames?: boolean;
  /** How long nothing may happen before all tanks lose energy (default 450). */
  inactivityTicks?: number;
  /** Have Java robots paint, which costs them fuel. Other bots always do. */
  paint?: boolean;
  /** How many rounds to play (default 3). */
  rounds?: number;
  /** Decides the starts and all other chance (default: a random one, which the result shows). */
  seed?: number;
  /** How far from the walls a border sentry may drive and do harm (default 100). */
  sentryBorderSize?: number;
  /** Where the first seats begin every round. The rest are drawn. */
  starts?: Start[];
  /** public: listed for all. unlisted, the default: for whoever has the link. private: for its owner and its bots' owners. */
  visibility?: "public" | "unlisted" | "private";
  /** The field's width (default 800). */
  width?: number;
}

export interface Setup {
  name: string;
  /** Anyone can find the room. Otherwise it takes the link. */
  listed: boolean;
  /** Newcomers wait until the host lets them in. */
  approval: boolean;
  sync: "rollback" | "lockstep";
  /** Ticks a second, from 10 to 60. */
  pace: number;
  /** How many ticks ahead inputs are scheduled, from 0 to 30. */
  delay: number;
  /** Radar only: drivers get what their team senses, and spectators a round once it is over. */
  fog: boolean;
  /** From 2 to 4 deals the seats into that many teams at each start. 0 keeps the chosen teams. */
  randomTeams: number;
  /** From 1 to 100. */
  rounds: number;
  width: number;
  height: number;
  /** Seconds before each round and after a pause, from 0 to 10. */
  countdown: number;
  /** Both sides log their states at a desync. */
  logStates: boolean;
  /** The game that is played in place of tanks. It never changes. */
  game?: Game;
}

export interface SetupChanges {
  approval?: boolean;
  countdown?: number;
  delay?: number;
  fog?: boolean;
  /** Only for a new room. */
  game?: Game;
  height?: number;
  listed?: boolean;
  logStates?: boolean;
  name?: string;
  pace?: number;
  randomTeams?: number;
  rounds?: number;
  sync?: "rollback" | "lockstep";
  width?: number;
}

export interface Showcase {
  watchToken: string;
}

export interface Standing {
  place: number;
  /** Its number in the draw, from 0. */
  entrant: number;
  wins: number;
  draws: number;
  losses: number;
  /** The matches that it gave up. They count as losses. */
  forfeits: number;
  /** Its mean percentage of a match's score. A forfeit is 0 to 100. */
  share: number;
  /** Crashes, errors in handlers, and rounds lost for want of fuel. */
  faults: number;
  /** Ticks in which it gave no orders for want of fuel. */
  skippedTicks: number;
}

export interface Start {
  x: number;
  y: number;
  heading: number;
}

export interface Status {
  workers: Worker[];
  /** The lanes live and batch, and one of builds for each language. */
  queues: Queue[];
}

export interface Storage {
  /** Battles and their results, comparisons, tournaments, the records of bots' versions and ladder entries, and messages sent to bots. */
  history: number;
  /** Replays, with their logs and profiles. */
  replays: number;
  /** The mailbox, without what other people's battles and tournaments have put there. */
  mail: number;
}

export interface Support {
  language: string;
  /** The language's name for people, such as C++. */
  title: string;
  extensions: string[];
  ready: boolean;
  /** How the compiler is kept from the machine's files. */
  confinement?: string;
  /** The command that installs what is missing. */
  install?: string;
  /** Why it is not ready. */
  problem?: string;
  /** What builds it, with its version. */
  toolchain?: string;
}

export interface Ticket {
  /** Add it to the socket's address as ?ticket=. It works once, on any gateway. */
  ticket: string;
  /** Seconds. */
  expiresIn: number;
}

export interface Timeline {
  /** The frames between two samples. Of a seat's marks of one kind, only the first in each step is listed. */
  step: number;
  seats: SeatTimeline[];
}

export interface Token {
  id: string;
  name: string;
  createdAt: string;
  /** The last use, to within ten minutes. */
  usedAt: string;
}

export interface TokenList {
  /** Oldest first. */
  tokens: Token[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface TokenName {
  /** 1 to 40 letters, digits, spaces, hyphens, underscores and dots. */
  name: string;
}

export interface Tournament {
  /** From the start, in the order of the draw, and then any latecomers. */
  entrants: Entrant[];
  /** The tournament's own rounds, from the start. */
  stages: number;
  matches: number;
  decided: number;
  /** Empty before the start, and while the results are hidden from the caller. */
  standings: Standing[];
  id: string;
  name: string;
  organiser: string;
  /** The caller organises it. */
  mine: boolean;
  format: "round-robin" | "knockout";
  /** The rounds in each match's battle. */
  rounds: number;
  deadline: string;
  hidden: boolean;
  /** starting: uploads that came in time are still building. held: the server has failed to play a match or to build a bot, and waits for the organiser. */
  state: "open" | "starting" | "running" | "held" | "done";
  /** How many reruns there have been, each of one round or of several. */
  reruns: number;
  tieBreak: string;
  /** What joining means. Show it to whoever joins. */
  terms: string;
  /** The join code, for the organiser, the entrants and the invited. */
  code?: string;
  /** How many matches the server has given up playing. */
  held?: number;
  /** The first 50 of those, unless the results are hidden from the caller. */
  heldMatches?: Match[];
  /** The organiser gets all, and anyone else their own. */
  invitations?: Invitation[];
  /** The rounds of the latest rerun, if they are known. */
  lastRerun?: RoundRange;
  /** Its organiser has left or is banned. An admin can hand it over. */
  orphaned?: boolean;
  /** Why the caller cannot join now, or change their entry. */
  refusal?: string;
}

export interface TournamentChange {
  /** Only before the start. */
  deadline?: string;
  hidden?: boolean;
  name?: string;
}

export interface TournamentList {
  /** Newest first. */
  tournaments: TournamentSummary[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface TournamentSummary {
  id: string;
  name: string;
  organiser: string;
  /** The caller organises it. */
  mine: boolean;
  format: "round-robin" | "knockout";
  /** The rounds in each match's battle. */
  rounds: number;
  deadline: string;
  hidden: boolean;
  /** starting: uploads that came in time are still building. held: the server has failed to play a match or to build a bot, and waits for the organiser. */
  state: "open" | "starting" | "running" | "held" | "done";
  /** How many reruns there have been, each of one round or of several. */
  reruns: number;
  tieBreak: string;
  /** What joining means. Show it to whoever joins. */
  terms: string;
  /** The join code, for the organiser, the entrants and the invited. */
  code?: string;
  /** The rounds of the latest rerun, if they are known. */
  lastRerun?: RoundRange;
  /** Its organiser has left or is banned. An admin can hand it over. */
  orphaned?: boolean;
}

export interface Troubles {
  /** Crashes, errors in handlers, and rounds lost for want of fuel. */
  faults: number;
  /** Ticks in which it gave no orders for want of fuel. */
  skippedTicks: number;
  /** The first of its faults. */
  firstFault?: Fault;
}

export interface Usage {
  bots: number;
  /** The sources and built modules of all versions. */
  bytes: number;
  /** Battles that are queued or running. */
  battles: number;
  /** API tokens. */
  tokens: number;
}

export interface UserChange {
  admin?: boolean;
  /** A banned user cannot sign in, their unfinished battles are cancelled, and their bots are hidden. */
  banned?: boolean;
  name?: string;
}

export interface Version {
  /** From 1. */
  number: number;
  state: "building" | "ready" | "failed";
  /** Empty if the file is in no known language. */
  language: string;
  diagnostics: Diagnostic[];
  fileName: string;
  createdAt: string;
  /** It was uploaded for practice, and its owner has never chosen it to fight. */
  practice: boolean;
  /** Robocode's measure of a Java robot that has built. */
  codeSize?: number;
  /** The Java robot that the upload chose, if it did. */
  robot?: string;
  /** The seats that it takes, if it is one of Robocode's teams. */
  teamSize?: number;
}

export interface VersionList {
  /** Newest first. */
  versions: Version[];
  /** Ask again with this as after. The last page has none. */
  next?: string;
}

export interface Worker {
  /** The worker's log has it, too. */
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

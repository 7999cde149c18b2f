// Code generated from watch.schema.json by `go generate ./scripts/schema`. DO NOT EDIT.

/** One message of a watch socket. Clients ignore types and fields that they do not know. */
export type WatchMessage = BattleMessage | FramesMessage | TrimmedMessage | ResultMessage | FailedMessage;

export interface Battle {
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  width: number;
  height: number;
  rounds: number;
  /** Ticks a second; 0 for as fast as the worker can play. */
  pace: number;
  seats: Seat[];
  /** How many frames existed when this was sent. A late joiner can reconnect from near it to be live. */
  frames: number;
  /** After a failure in the server, a worker is playing the battle again from its start. New frames come once it has caught up. */
  catchingUp?: boolean;
  /** While catchingUp, the percentage of the way that it has come. */
  caughtUp?: number;
  /** It is a radar-only room's, so a round's frames come only once it is over. */
  fog?: boolean;
  /** Only for the user who started the battle, and who may cancel it. */
  id?: string;
  /** A queued battle's place in the queue, from 1. */
  place?: number;
  /** Why a battle that is done has no frames to show. Its result stands. */
  replayProblem?: string;
  /** The replayProblem is a passing one: ask again in a few seconds. */
  replayWillRetry?: boolean;
  /** Owners can send their bots messages now. */
  takesMessages?: boolean;
  visibility?: "public" | "unlisted" | "private";
}

export interface BattleAccount {
  dealt: Damage;
  taken: Damage;
  spent: number;
  gained: number;
  /** How many tanks it ended, teammates included. */
  kills: number;
  deaths: number;
}

export interface BattleMessage {
  type: "battle";
  battle: Battle;
}

export interface BotResult {
  name: string;
  /** From 1, by total score. In a tie the later seat ranks better, as in Robocode. */
  rank: number;
  firsts: number;
  seconds: number;
  thirds: number;
  /** Bullets fired before each round was decided. */
  shots: number;
  /** Those of them that hit an enemy. */
  hits: number;
  skippedTicks: number;
  faults: Fault[];
  score: Score;
  /** Left out of lists of battles, and of results stored before 0.2.0. */
  account?: BattleAccount;
  /** Only for those who may see the bot's log. */
  fuel?: FuelUse;
}

export interface Bullet {
  /** The seat that fired it. */
  seat: number;
  /** Counts that seat's bullets from 1 in each round. */
  id: number;
  x: number;
  y: number;
  heading: number;
  power: number;
}

export interface Colors {
  body?: string;
  bullet?: string;
  gun?: string;
  radar?: string;
  scan?: string;
}

export interface Damage {
  bullets?: number;
  /** The penalty for a crash, or for running out of fuel. */
  fault?: number;
  /** The penalty for the death of the team's leader. */
  leader?: number;
  /** Both tanks take it, and the one at fault deals it. */
  rams?: number;
  walls?: number;
  /** The penalty for inactivity. */
  zap?: number;
}

export interface Death {
  tick: number;
  /** fault: its bot ran out of fuel. */
  cause: "bullet" | "ram" | "zap" | "fault";
  /** The seat whose bullet or ram it was. */
  by?: number;
}

export interface Event {
  /** The event's name in the bot API, such as ScannedRobot. */
  type: string;
  /** The other seat involved. */
  other?: number;
  /** A team message. */
  text?: string;
  /** Such as bearing, distance and energy. */
  values?: Record<string, number>;
}

export interface FailedMessage {
  type: "failed";
  reason: string;
}

export interface Fault {
  round: number;
  tick: number;
  /** handler: the bot carries on. crash: its tank is disabled for the round. fuel: it is put out of the round. */
  kind: "handler" | "crash" | "fuel";
  /** It begins with the file and line, if they are known. */
  message: string;
  column?: number;
  file?: string;
  line?: number;
}

export interface Frame {
  /** Counts the battle's frames from 0, without gaps. */
  seq: number;
  /** Counts from 0. */
  round: number;
  /** Counts from 1 in each round. */
  tick: number;
  /** Every tank, dead ones too, in seat order. */
  tanks: Tank[];
  bullets: Bullet[];
  /** The round has its winner; scores no longer change. */
  decided?: boolean;
  /** What visibly happened during this tick. */
  impacts?: Impact[];
  /** Only for the seats that the receiver may see inside. */
  private?: Private[];
}

export interface FramesMessage {
  type: "frames";
  frames: Frame[];
}

export interface FuelUse {
  /** Fuel a tick, over the ticks in which its tank was in play. Loading is not counted. */
  mean: number;
  /** The most in one tick. */
  peak: number;
  /** The first time that it skipped a tick, and then finished its work. */
  ranDry?: RanDry;
}

export interface Impact {
  type: "shot" | "bulletHitTank" | "bulletHitBullet" | "bulletHitWall" | "tankHitWall" | "tankHitTank" | "death";
  /** The seat that fired, drove or died. */
  seat: number;
  x: number;
  y: number;
  /** The seat whose tank or bullet was hit. */
  other?: number;
  /** The bullet's power. */
  power?: number;
}

export interface Orders {
  /** Negative is backwards. */
  ahead?: number;
  /** The power of a shot that the gun was cool enough to take. */
  fire?: number;
  maxTurnRate?: number;
  maxVelocity?: number;
  scan?: boolean;
  turn?: number;
  turnGun?: number;
  turnRadar?: number;
}

export interface Private {
  seat: number;
  /** Fuel used. */
  fuel: number;
  /** The named values that the bot shows. */
  debug?: Record<string, string>;
  /** What the tank sensed. */
  events?: Event[];
  faults?: Fault[];
  /** What the bot printed. */
  log?: string;
  /** What the bot told its tank to do next, if anything new. */
  orders?: Orders;
  paint?: Shape[];
  /** The bot ran out of fuel, and misses the next tick. */
  skipped?: boolean;
}

export interface RanDry {
  round: number;
  /** When the work began. */
  tick: number;
  /** What the work cost. */
  needed: number;
  /** How much more that was than the bank held. */
  short: number;
  /** It begins with the file and line, if they are known. */
  message: string;
  file?: string;
  line?: number;
}

export interface Result {
  seed: number;
  /** Covers what happened on the field, not names, languages or fuel. */
  hash: string;
  /** Ticks played in all rounds, which is the number of frames. */
  ticks: number;
  rounds: RoundResult[];
  /** In seat order. */
  bots: BotResult[];
  versions: Versions;
  /** In a team battle, every side in seat order; a lone bot is a side of one. */
  teams?: TeamResult[];
}

export interface ResultMessage {
  type: "result";
  result: Result;
}

export interface RoundAccount {
  /** What it had left. A dead tank has 0. */
  energy: number;
  /** What its bullets and rams took from other tanks, teammates included. */
  dealt: Damage;
  taken: Damage;
  /** The energy that it fired. */
  spent: number;
  /** The energy that its hits brought back. */
  gained: number;
  death?: Death;
}

export interface RoundResult {
  /** The tick on which at most one side was left. The round runs 150 more. */
  decidedAt: number;
  /** The seats alive on that tick. */
  winners: number[];
  /** In seat order. Only the first rounds have them, up to 1,000 accounts in all. */
  accounts?: RoundAccount[];
}

export interface Score {
  total: number;
  survival: number;
  lastSurvivor: number;
  bulletDamage: number;
  bulletBonus: number;
  ramDamage: number;
  ramBonus: number;
}

export interface Seat {
  /** Distinct within the battle. */
  name: string;
  /** The bot's id, owner/name. */
  bot: string;
  language: string;
  /** The bot has been deleted, or the driver has left the server. */
  deleted?: boolean;
  /** A person steers this tank, so it has no bot or language. */
  driver?: boolean;
  /** The receiver owns this bot. */
  mine?: boolean;
  /** The receiver gets this seat's private parts: it is theirs, or a teammate's. */
  open?: boolean;
  /** From 1, with gaps where a room left a team empty; absent for a bot that fights alone. */
  team?: number;
}

export interface Shape {
  type: "line" | "circle" | "rect" | "arc" | "text";
  /** #rrggbbaa */
  color: string;
  /** line: x1, y1, x2, y2. circle: x, y, radius. rect: left, bottom, width, height. arc: x, y, radius, start, extent. text: x, y. */
  at: number[];
  filled?: boolean;
  text?: string;
}

export interface Tank {
  state: "active" | "hitWall" | "hitTank" | "dead";
  x: number;
  y: number;
  heading: number;
  gunHeading: number;
  radarHeading: number;
  /** The signed angle swept this tick, ending at radarHeading. */
  radarSweep: number;
  velocity: number;
  energy: number;
  gunHeat: number;
  /** The battle's total so far, this round included. */
  score: number;
  colors?: Colors;
  /** A droid has no radar. */
  droid?: boolean;
  /** Only a border sentry has this: how far from the walls it may drive and do harm. */
  sentryBorder?: number;
}

export interface TeamResult {
  /** Leader first. */
  seats: number[];
  rank: number;
  firsts: number;
  score: Score;
}

export interface TrimmedMessage {
  type: "trimmed";
  /** The oldest frame that is still to be had. Reconnect from there not to wait. */
  first: number;
}

export interface Versions {
  rules: number;
  abi: number;
  /** The version of all that decides the fuel that a bot uses: the prices, the interpreters and their SDKs. */
  fuel: number;
}

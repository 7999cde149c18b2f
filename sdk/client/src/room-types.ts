// Code generated from room by `go generate ./scripts/schema`. DO NOT EDIT.

/** One message of a room's socket. Clients ignore types and fields that they do not know. */
export type RoomMessage =
  | LobbyMessage
  | LinesMessage
  | AnswerMessage
  | PingMessage
  | SnapshotMessage
  | TicksMessage
  | DifferenceMessage
  | StepsMessage;

export interface Action {
  /** A place in the battle's seats. */
  seat: number;
  /** The step that it is meant for. A late one goes into the next. */
  step: number;
  data: string;
  /** Counts the sender's actions that must arrive, from 1. One without a number may be lost. */
  number?: number;
}

export interface AnswerMessage {
  type: "done" | "refused";
  id?: number;
  reason?: string;
}

export interface Battle {
  /** Counts the room's battles from 1. */
  number: number;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  /** For members who do not drive, and for the replay. */
  watchToken: string;
  paused: boolean;
  /** In the order of the tanks. Inputs and frames count seats by their place in this list, from 0. */
  seats: Seat[];
  failure?: string;
  result?: Result;
  /** In a room for another game, the seed of its random numbers. */
  seed?: number;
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

export interface Checksum {
  steps: number;
  sum: number;
}

export interface Clock {
  /** stalled: lockstep is waiting for a driver. */
  state: "counting" | "playing" | "stalled" | "paused";
  /** The server needs no input for a tick before this one. */
  acked: number;
  /** The seats whose keys have been released. */
  away?: number[];
  /** The seats that lockstep is waiting for, or whose input for the latest tick was filled in. */
  late?: number[];
  /** The fewest ticks by which an input came early since the last message; negative if late. Absent if none came. */
  lead?: number;
  /** While counting, the milliseconds until the next tick. */
  wait?: number;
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

export interface DifferenceMessage {
  type: "difference";
  /** The tick after which the states were compared. */
  seq: number;
  /** The first that differ, each as name: server's, client's. */
  fields: string[];
}

export interface Ending {
  /** How many steps were played. */
  steps: number;
  /** One for each seat. The highest wins. */
  scores?: number[];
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

export interface Felt {
  type: "HitByBullet" | "HitRobot" | "BulletHit";
  seat: number;
  other: number;
  /** In degrees from the tank's own heading. Not for BulletHit. */
  bearing?: number;
  /** What the other has left. Not for HitByBullet. */
  energy?: number;
}

export interface FuelUse {
  /** Fuel a tick, over the ticks in which its tank was in play. Loading is not counted. */
  mean: number;
  /** The most in one tick. */
  peak: number;
  /** The first time that it skipped a tick, and then finished its work. */
  ranDry?: RanDry;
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

export interface Input {
  /** A sum of: 1 ahead, 2 back, 4 left, 8 right, 16 gun left, 32 gun right, 64 radar left, 128 radar right, 256 fire, 512 aim, 1024 fine. */
  keys?: number;
  /** A shot's power in tenths, up to 30. 0 means 10. */
  power?: number;
  /** With the aim key, the gun turns towards this point of the field. */
  x?: number;
  y?: number;
}

export interface Line {
  /** Rises. The gaps are other teams' lines. */
  seq: number;
  kind: "chat" | "team" | "log";
  text: string;
  at: string;
  /** Who wrote a line of chat. */
  from?: string;
}

export interface LinesMessage {
  type: "lines";
  lines: Line[];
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

export interface LobbyMessage {
  type: "room";
  room: Room;
}

export interface Member {
  /** Counts from 1, and is never used again in the room. */
  id: number;
  name: string;
  /** held: the host has seen the request, and asks for patience. */
  admission: "waiting" | "held" | "admitted";
  ready: boolean;
  connected: boolean;
  /** The round trip to their gateway in milliseconds, or 0 until it is known. */
  ping: number;
}

export interface Memory {
  dead?: number[];
  /** Each living enemy's latest. */
  sightings?: PastSighting[];
}

export interface PastSighting {
  seq: number;
  seat: number;
  x: number;
  y: number;
  heading: number;
  velocity: number;
  energy: number;
}

export interface PingMessage {
  type: "ping" | "pong";
  at: number;
}

export interface Play {
  /** A number that the page draws once. It tells this page's actions from another's. */
  sender: number;
  /** The first step that the page lacks. */
  from: number;
  actions?: Action[];
  checksums?: Checksum[];
  /** Repeated until the room says that the game is done. */
  ending?: Ending;
  /** Asks for the steps from there, after a gap or while behind. */
  want?: boolean;
}

export interface Player {
  name: string;
  /** From 1 to 4, or 0 for one who played alone. */
  team: number;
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

export interface Request {
  type:
    | "inputs"
    | "play"
    | "away"
    | "resync"
    | "ping"
    | "pong"
    | "chat"
    | "nickname"
    | "ready"
    | "sit"
    | "stand"
    | "team"
    | "leave"
    | "addBot"
    | "settings"
    | "approve"
    | "hold"
    | "refuse"
    | "kick"
    | "host"
    | "start"
    | "pause"
    | "resume"
    | "stop"
    | "close";
  /** ping: any number. pong: that of the ping. */
  at?: number;
  /** inputs, play: the battle's number. */
  battle?: number;
  /** addBot: the bot's id. */
  bot?: string;
  /** If given, a request about the lobby is answered by done or refused with this id. */
  id?: number;
  /** For consecutive ticks. */
  inputs?: Input[];
  /** approve, hold, refuse, kick, host: the member's id. */
  member?: number;
  play?: Play;
  /** chat, with toTeam: member ids. The line is refused if anyone else would get it. */
  readers?: number[];
  ready?: boolean;
  /** inputs: a place in the battle's seats. stand, team: a seat's id. */
  seat?: number;
  /** inputs: the tick that the first is for. */
  seq?: number;
  settings?: SetupChanges;
  /** resync: the client's own state, if its checksum differed. */
  snapshot?: string;
  /** sit, team, addBot: from 1 to 4, or 0 to fight alone. */
  team?: number;
  /** chat: the line. nickname: the name. */
  text?: string;
  /** chat: only for the sender's team. */
  toTeam?: boolean;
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

export interface Room {
  id: string;
  settings: Setup;
  /** The receiver's member id. */
  you: number;
  /** The host's member id. */
  host: number;
  /** In the order of their coming. One who waits at the door sees only the host and themselves. */
  members: Member[];
  /** The line-up of the next battle. */
  seats: Seat[];
  /** The battle under way, or else the latest. */
  battle?: Battle;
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
  /** Counts from 1, and is never used again in the room. */
  id: number;
  name: string;
  /** From 1 to 4, or 0 to fight alone. */
  team: number;
  /** The bot's id, owner/name. */
  bot?: string;
  /** The member who drives. */
  member?: number;
  /** If the bot is a whole team, how many tanks it had when it was seated. */
  teamSize?: number;
}

export interface Sensed {
  /** The side's own tanks, bullets and impacts after the tick. Every other tank is dead, at 0, 0. */
  snapshot: string;
  /** By seat. Those of other sides are empty. */
  inputs: Input[];
  /** The seats that the side has heard die in this round. Once the round is decided, all that have died. */
  dead?: number[];
  events?: Felt[];
  sightings?: Sighting[];
  /** Once the round is decided, the seats that were alive then and took it. */
  winners?: number[];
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

export interface Sighting {
  seat: number;
  x: number;
  y: number;
  heading: number;
  velocity: number;
  energy: number;
}

export interface SnapshotMessage {
  type: "snapshot";
  /** The battle's number. */
  battle: number;
  /** The next tick to be played. */
  seq: number;
  /** In fog, it has only the receiver's side. */
  snapshot: string;
  /** Those that this socket steers. */
  seats: number[];
  clock: Clock;
  /** In fog, what the side has sensed earlier in this round. */
  memory?: Memory;
}

export interface StepsMessage {
  type: "steps";
  battle: number;
  from: number;
  /** The step before which they end. */
  to: number;
  /** The server's next step. A page that has fewer asks for more. */
  head: number;
  /** Its acked is how many of this sender's numbered actions are stored. */
  clock: Clock;
  /** What happened in these steps. */
  log?: string;
  /** The receiver has used up their share of the log, and can only watch. */
  spent?: boolean;
}

export interface TeamResult {
  /** Leader first. */
  seats: number[];
  rank: number;
  firsts: number;
  score: Score;
}

export interface TicksMessage {
  type: "ticks";
  battle: number;
  /** That of the first tick, or of the next if there is none. */
  seq: number;
  clock: Clock;
  /** In fog, in place of ticks. */
  sensed?: Sensed[];
  /** With logStates, the server's snapshot after each tick. Never in fog. */
  states?: string[];
  /** Each seat's input and orders, and the checksum. Never in fog. */
  ticks?: string[];
}

export interface Versions {
  rules: number;
  abi: number;
  /** The version of all that decides the fuel that a bot uses: the prices, the interpreters and their SDKs. */
  fuel: number;
}

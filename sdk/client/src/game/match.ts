import type { Ending, Player } from "../room-types.ts";
import { type LogEvent, stepsChecked } from "./log.ts";
import { readPayload } from "./payload.ts";

/** A game's rules. They must depend on nothing but their arguments, so that every page plays alike. */
export interface Rules<State> {
  /** Returns the state before the first step. It holds data, with no cycle. */
  start(match: Match<State>): State;
  /** Plays one step, by changing the state. */
  step(state: State, step: Step, match: Match<State>): void;
  /** Two players' states differ. Every page hears of it in the same step. */
  onDesync?(desync: GameDesync): void;
}

export interface Step {
  /** Counts from 0. */
  number: number;
  /** What the players sent for this step. Another's page may have sent any value, so check it. */
  actions: { seat: number; action: unknown }[];
  /** What each seat holds down on the element that its page mirrors. */
  inputs: MirroredInput[];
}

export interface MirroredInput {
  /** The codes of the keys that are down, such as "KeyW" and "ArrowUp". */
  keys: string[];
  /** Those that went down in this step, even if they are up again. */
  pressed: string[];
  /** The pointer, in whole pixels of a canvas, or in CSS pixels of another element. */
  x: number;
  y: number;
  /** The sum of the pointer's buttons that are down, as in a PointerEvent, and of those that went down in this step. */
  buttons: number;
  clicked: number;
  /** The seat's player has gone, and so holds nothing. */
  away: boolean;
}

export interface GameDesync {
  /** The states differed after this many steps. */
  steps: number;
  seats: [number, number];
}

/** All that changes as a match is played. */
export interface Progress<State> {
  steps: number;
  random: number;
  inputs: MirroredInput[];
  desyncs: GameDesync[];
  state: State;
}

const idle = (): MirroredInput => ({ keys: [], pressed: [], x: 0, y: 0, buttons: 0, clicked: 0, away: false });

/** Lets JSON show what it would leave out of a state, or refuse. */
function spellOut(_: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  return typeof value === "bigint" ? String(value) : value;
}

/** One match of a game as a page simulates it, whether live or from a replay. */
export class Match<State> {
  readonly seed: number;
  /** By seat. A name may change later, so keep it out of the state. */
  readonly players: Player[];
  state: State;
  /** How many steps have been played. */
  steps = 0;
  /** The pairs of players who are out of step now. */
  desyncs: GameDesync[] = [];
  /** Is set once the rules have called end(). */
  ending: Ending | undefined;
  readonly #rules: Rules<State>;
  #random: number;
  #inputs: MirroredInput[];

  constructor(rules: Rules<State>, seed: number, players: Player[]) {
    this.#rules = rules;
    this.seed = seed;
    this.players = players;
    this.#random = seed;
    this.#inputs = players.map(idle);
    this.state = rules.start(this);
  }

  /** The next shared number, from 0 up to 1. Draw it only in start and step. */
  random(): number {
    // A counter, scrambled by the last stage of MurmurHash3.
    this.#random = (this.#random + 0x9e3779b9) >>> 0;
    let bits = this.#random;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Makes this step the last. Call it in step, with a score for each seat or with none. The highest wins. */
  end(scores?: number[]): void {
    const fits = (score: number) => Number.isFinite(score) && Math.abs(score) <= 1e15;
    // A typed array would not be a list in JSON, and every() skips an array's holes.
    const list = scores && Array.from(scores);
    if (list && (list.length !== this.players.length || !list.every(fits))) {
      throw new RangeError("A match ends with one number for each seat, each within 1e15 of 0.");
    }
    this.ending ??= { steps: this.steps, scores: list };
  }

  /**
   * Plays the next step.
   * @internal
   */
  play(events: LogEvent[]): void {
    const actions: Step["actions"] = [];
    for (const input of this.#inputs) {
      input.pressed = [];
      input.clicked = 0;
    }
    for (const event of events) this.#apply(event, actions);
    const inputs = this.#inputs.map((held) => {
      const input = { ...held, keys: [...held.keys] };
      return held.away ? { ...input, keys: [], buttons: 0 } : input;
    });
    const number = this.steps++;
    this.#rules.step(this.state, { number, actions, inputs }, this);
  }

  /**
   * The FNV-1a hash of the state and of the random numbers drawn.
   * @internal
   */
  checksum(): number {
    const text = JSON.stringify([this.#random, this.state], spellOut);
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    return hash >>> 0;
  }

  /** @internal */
  save(): Progress<State> {
    return { steps: this.steps, random: this.#random, inputs: this.#inputs, desyncs: this.desyncs, state: this.state };
  }

  /** @internal */
  restore({ steps, random, inputs, desyncs, state }: Progress<State>): void {
    this.steps = steps;
    this.#random = random;
    this.#inputs = inputs;
    this.desyncs = desyncs;
    this.state = state;
  }

  #apply(event: LogEvent, actions: Step["actions"]): void {
    const { kind, seat, detail } = event;
    const input = this.#inputs[seat];
    if (!input) return;
    if (kind === "away" || kind === "back") input.away = kind === "away";
    if (kind === "agreed") {
      this.desyncs = this.desyncs.filter(({ seats }) => !seats.includes(seat) || !seats.includes(detail));
    }
    if (kind === "desync") {
      const desync: GameDesync = {
        steps: stepsChecked(event),
        seats: [Math.min(seat, detail), Math.max(seat, detail)],
      };
      this.desyncs.push(desync);
      this.#rules.onDesync?.(desync);
    }
    const payload = kind === "action" ? readPayload(event.data) : undefined;
    if (!payload) return;
    if (payload[0] === "a") {
      actions.push({ seat, action: payload[1] });
      return;
    }
    input.x = payload[1];
    input.y = payload[2];
    if (payload[0] === "p") return;
    const [, , , buttons, ...keys] = payload;
    input.pressed.push(...keys.filter((key) => !input.keys.includes(key)));
    input.clicked |= buttons & ~input.buttons;
    input.keys = keys;
    input.buttons = buttons;
  }
}

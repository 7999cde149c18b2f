import { Directive, Layout, Op } from "./abi.gen";
import { host } from "./host";

export const words = new Float64Array(host.block, 0, Layout.Words);

/** Each seat's name, one place on, so that seat -1 is no name. */
export const names: string[] = [""];

const exchange = host.exchange;

/** The slot after the last queued request. */
export let end: number = Layout.QueueStart;

/** The queue holds a shot. */
export let shotQueued = false;

/** Queues a shot, the one command that changes the energy and gun heat that the bot reads. */
export function orderShot(power: number): void {
  shotQueued = true;
  order(Op.SetFire, power);
}

/** Thrown to unwind a routine. A bot can catch it, so every call throws it until the routine has ended. */
const abort = Object.freeze(new Error("this routine is being unwound, and its calls no longer work"));
let aborting = false;

interface Routines {
  /** Runs a routine of the bot's. The result matters only for a condition's test. */
  run(directive: Directive): unknown;
  /** Gives an error's text and column, and returns its line. */
  describe(error: unknown): number;
}

let routines: Routines;

/** Tells the host that the bot has loaded, and does as it says from then on. */
export function serve(given: Routines, kind: number, droid: boolean): void {
  routines = given;
  order(Op.Arg, kind);
  wait(Op.Ready, droid ? 1 : 0);
}

/** Queues a request, always leaving room for one more. */
export function order(op: Op, value: number): void {
  if (aborting) throw abort;
  words[end] = op;
  words[end + 1] = value;
  end += 2;
  if (end === Layout.Words - 2) flush();
}

/** Hands over the queued requests, so that the block shows their effect. */
export function flush(): void {
  if (end === Layout.QueueStart) return;
  words[Layout.QueueLength] = (end - Layout.QueueStart) >> 1;
  end = Layout.QueueStart;
  shotQueued = false;
  exchange();
}

/** Makes a request now, and returns its answer. */
export function ask(op: Op, value: number): number {
  order(op, value);
  flush();
  return words[Layout.Answer];
}

/**
 * Makes a blocking call, running the bot's routines as the host directs.
 * Only the exchange is called outside a try, so a full stack cannot put host and guest out of step.
 */
export function wait(call: Op, argument: number): void {
  if (aborting) throw abort;
  for (let op = call, value = argument; ; ) {
    words[end] = op;
    words[end + 1] = value;
    words[Layout.QueueLength] = ((end - Layout.QueueStart) >> 1) + 1;
    end = Layout.QueueStart;
    shotQueued = false;
    exchange();
    const directive = words[Layout.NextDirective];
    if (directive === Directive.Return) return;
    if (directive === Directive.Abort) {
      aborting = true;
      throw abort;
    }
    op = Op.Leave;
    value = 0;
    try {
      if (routines.run(directive)) value = 1;
    } catch (error) {
      if (!aborting) {
        op = Op.Fail;
        words[Layout.TextLength] = 0;
        try {
          value = routines.describe(error);
        } catch {
          // With no stack or memory left to describe it, the host's own words must do.
        }
      }
    }
    aborting = false;
  }
}

/** Sets the text of the next request. */
export function writeText(first: string, second?: string): void {
  host.encode(second === undefined ? `${first}` : `${String(first).replaceAll("\n", " ")}\n${second}`);
}

/** Returns the text of the last answer or event. */
export function answeredText(): string {
  return host.decode(host.block, Layout.TextStart, words[Layout.TextLength]);
}

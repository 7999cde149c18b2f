import { Directive, Layout, Op } from "./abi.gen";
import { answeredText, ask, names, order, serve, words, writeText } from "./block";
import { conditionWithId, forgetConditions } from "./condition";
import { eventClasses, handlerNames } from "./events.gen";
import { installGlobals } from "./globals";
import { explainMissingCalls } from "./hints";
import { host } from "./host";
import { load } from "./require";
import { AdvancedRobot, graphics, Robot, TeamRobot } from "./robot.gen";

type Handlers = Record<string, (argument: unknown) => void>;

let Bot: typeof Robot;
let bot: Robot;

function unhandled(): void {}

/** Tells the host which handlers exist, so that other events never enter the interpreter. */
function listen(): void {
  let mask = 0;
  for (const [directive, name] of Object.entries(handlerNames)) {
    if ((bot as unknown as Handlers)[name] !== unhandled) mask |= 1 << Number(directive);
  }
  order(Op.Listen, mask);
}

/** Makes the inherited handlers notice an assignment such as this.onHitWall = ... in the middle of a round. */
function watchHandlers(): void {
  for (const name of Object.values(handlerNames)) {
    Object.defineProperty(Robot.prototype, name, {
      get: () => unhandled,
      set(this: Robot, value: unknown) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
        if (this === bot) listen();
      },
    });
  }
}

const halfMade: object[] = [];

/** QuickJS forgets the layouts that no object has. Keeping those of a half-made event makes each new one a quarter cheaper. */
function keepLayouts(directive: Directive): void {
  const example = new eventClasses[directive]();
  const fields = Object.entries(example);
  for (let count = 0; count <= fields.length; count++) {
    halfMade.push(
      Object.assign(Object.create(Object.getPrototypeOf(example)), Object.fromEntries(fields.slice(0, count))),
    );
  }
}

function run(directive: Directive): unknown {
  if (directive >= Directive.Status) {
    return (bot as unknown as Handlers)[handlerNames[directive]](new eventClasses[directive]());
  }
  if (directive === Directive.Test) return conditionWithId(words[Layout.EventCondition]).test();
  if (directive === Directive.Paint) return bot.onPaint(graphics);
  if (directive === Directive.Run) return bot.run();
  forgetConditions();
  bot = new Bot();
  return listen();
}

function describe(error: unknown): number {
  const message = error instanceof Error ? String(error) : `the bot threw ${JSON.stringify(error)}`;
  const trace = error instanceof Error ? host.locate(error.stack ?? "") : "";
  const [, file = "", line = "0", column = "0"] = /^ +at .*?\((.+):(\d+):(\d+)\)$/m.exec(trace) ?? [];
  writeText(file, `${message}\n${trace}`);
  order(Op.Arg, Number(column));
  return Number(line);
}

function findBot(): typeof Robot {
  const exported = load(host.entry) as Record<string, unknown> | null;
  const candidates = exported?.default ? [exported.default] : [exported, ...Object.values(exported ?? {})];
  const found = candidates.filter((value) => typeof value === "function" && value.prototype instanceof Robot);
  if (found.length !== 1) {
    throw new TypeError(`${host.entry} must export its bot, as in: export default class extends Robot { run() { … } }`);
  }
  const bot = found[0] as typeof Robot;
  for (const name of ["run", ...Object.values(handlerNames)]) {
    if ((bot.prototype as unknown as Handlers)[name]?.constructor.name === "AsyncFunction") {
      throw new TypeError(
        `${name} must not be async: calls such as ahead() block by themselves, so remove async and await`,
      );
    }
  }
  return bot;
}

try {
  for (let seat = 0; seat < words[Layout.Seats]; seat++) {
    ask(Op.GetName, seat);
    names.push(answeredText());
  }
  installGlobals();
  explainMissingCalls();
  watchHandlers();
  keepLayouts(Directive.ScannedRobot);
  Bot = findBot();
  const kind = [AdvancedRobot, TeamRobot].filter((base) => Bot.prototype instanceof base).length;
  serve({ run, describe }, kind, Bot.droid);
} catch (error) {
  ask(Op.Crash, describe(error));
}

import { type Drive, type Input, Key, type Tank } from "gunheat-client";

export interface Point {
  x: number;
  y: number;
}

/** One person's side of the keyboard. Keys are named by their place, so any layout has them under the same fingers. */
interface KeyboardSide {
  keys: Record<string, number>;
  /** These choose a power of 1, 2 and 3. */
  powers: string[];
}

const keyboardSides: KeyboardSide[] = [
  {
    keys: {
      KeyW: Key.ahead,
      KeyS: Key.back,
      KeyA: Key.left,
      KeyD: Key.right,
      KeyQ: Key.gunLeft,
      KeyE: Key.gunRight,
      KeyZ: Key.radarLeft,
      KeyX: Key.radarRight,
      Space: Key.fire,
      ShiftLeft: Key.fine,
    },
    powers: ["Digit1", "Digit2", "Digit3"],
  },
  {
    keys: {
      ArrowUp: Key.ahead,
      ArrowDown: Key.back,
      ArrowLeft: Key.left,
      ArrowRight: Key.right,
      Comma: Key.gunLeft,
      Period: Key.gunRight,
      KeyN: Key.radarLeft,
      KeyM: Key.radarRight,
      Slash: Key.fire,
      ShiftRight: Key.fine,
      MouseLeft: Key.fire,
      MouseRight: Key.radarRight,
    },
    powers: ["Digit8", "Digit9", "Digit0"],
  },
];

const defaultPower = 2;
/** A gun is on a point if a shot would pass this near to it. A gun trails a moving tank's aim by up to 8. */
const aimTolerance = 10;

function pointsAt({ x, y, gunHeading }: Tank, point: Point): boolean {
  const range = Math.hypot(point.x - x, point.y - y);
  const radians = (gunHeading * Math.PI) / 180;
  return Math.hypot(x + range * Math.sin(radians) - point.x, y + range * Math.cos(radians) - point.y) <= aimTolerance;
}

/** What is held down. A lone driver has both sides of the keyboard; of two, the second also has the mouse. */
export class Controls {
  /** The chosen power of each driver at this keyboard. */
  readonly powers = [defaultPower, defaultPower];
  /** The seat of each driver at this keyboard. A battle may have them in another order, since it sorts by team. */
  seats: number[] = [];
  /** The point of the field under the mouse or finger, until the gun is turned by a key. */
  aim: Point | undefined;
  /** A shot that waits for the gun. Frames show its aim from the tick `aimedAt` on. */
  #shot: { aimedAt?: number } | undefined;
  readonly #held = new Set<string>();
  /** Keys that went down since the last tick, so that a tap between two ticks still counts. */
  readonly #tapped = new Set<string>();

  /** Says whether the key is one of the controls. */
  press(code: string): boolean {
    const side = keyboardSides.findIndex(({ keys, powers }) => code in keys || powers.includes(code));
    const hand = keyboardSides[side];
    if (!hand) return false;
    const driver = Math.min(side, this.seats.length - 1);
    const key = hand.keys[code];
    if (key === undefined) {
      this.powers[driver] = hand.powers.indexOf(code) + 1;
      return true;
    }
    if ((key === Key.gunLeft || key === Key.gunRight) && driver === this.seats.length - 1) this.aim = undefined;
    this.#held.add(code);
    this.#tapped.add(code);
    return true;
  }

  /** Says whether the key was held. */
  lift(code: string): boolean {
    return this.#held.delete(code);
  }

  /** A window that has lost the focus is not told when its keys come up. */
  release(): void {
    this.#held.clear();
    this.#tapped.clear();
    this.#shot = undefined;
  }

  /** Aims at a point, and fires once, as soon as the gun has turned and is cool. */
  shootAt(point: Point): void {
    this.aim = point;
    this.#shot = {};
  }

  input(seat: number, drive: Drive): Input {
    const { seats } = this;
    const driver = seats.indexOf(seat);
    const aim = driver === seats.length - 1 ? this.aim : undefined;
    let held = aim ? Key.aim : 0;
    if (aim && this.#takeShot(seat, aim, drive)) held |= Key.fire;
    for (const { keys } of seats.length === 1 ? keyboardSides : keyboardSides.slice(driver, driver + 1)) {
      for (const [code, key] of Object.entries(keys)) {
        if (this.#tapped.delete(code) || this.#held.has(code)) held |= key;
      }
    }
    return { keys: held, power: 10 * (this.powers[driver] ?? defaultPower), ...aim };
  }

  /** Says whether a waiting shot is due now. */
  #takeShot(seat: number, aim: Point, { frame, settings }: Drive): boolean {
    const tank = frame.tanks[seat];
    if (!tank || tank.state === "dead" || frame.decided) this.#shot = undefined;
    if (!tank || !this.#shot) return false;
    this.#shot.aimedAt ??= frame.seq + settings.delay + 1;
    const due = frame.seq >= this.#shot.aimedAt && tank.gunHeat === 0 && pointsAt(tank, aim);
    if (due) this.#shot = undefined;
    return due;
  }
}

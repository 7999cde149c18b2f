import { type Drive, type Input, Key } from "gunheat-client";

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

/** What is held down. A lone driver has both sides of the keyboard; of two, the second also has the mouse. */
export class Controls {
  /** The chosen power of each driver at this keyboard. */
  readonly powers = [defaultPower, defaultPower];
  /** How many people share the keyboard. */
  drivers = 1;
  /** The point of the field under the mouse, until the gun is turned by a key. */
  aim: { x: number; y: number } | undefined;
  readonly #held = new Set<string>();
  /** Keys that went down since the last tick, so that a tap between two ticks still counts. */
  readonly #tapped = new Set<string>();

  /** Says whether the key is one of the controls. */
  press(code: string): boolean {
    const side = keyboardSides.findIndex(({ keys, powers }) => code in keys || powers.includes(code));
    const hand = keyboardSides[side];
    if (!hand) return false;
    const driver = Math.min(side, this.drivers - 1);
    const key = hand.keys[code];
    if (key === undefined) {
      this.powers[driver] = hand.powers.indexOf(code) + 1;
      return true;
    }
    if ((key === Key.gunLeft || key === Key.gunRight) && driver === this.drivers - 1) this.aim = undefined;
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
  }

  input(seat: number, { seats }: Drive): Input {
    const driver = seats.indexOf(seat);
    const aim = driver === seats.length - 1 ? this.aim : undefined;
    let held = aim ? Key.aim : 0;
    for (const { keys } of seats.length === 1 ? keyboardSides : keyboardSides.slice(driver, driver + 1)) {
      for (const [code, key] of Object.entries(keys)) {
        if (this.#tapped.delete(code) || this.#held.has(code)) held |= key;
      }
    }
    return { keys: held, power: 10 * (this.powers[driver] ?? defaultPower), ...aim };
  }
}

import type { Payload } from "./payload.ts";

const maxKeys = 16;
/** These scroll a page, unless they are stopped. */
const scrollingKeys = /^(Arrow|Space$|Page|Home$|End$)/;

/** Follows the keys and the pointer on an element, and sends them as actions. */
export class Mirror {
  readonly #element: HTMLElement;
  readonly #send: (payload: Payload, mayBeLost: boolean) => void;
  readonly #listening = new AbortController();
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #keys = new Set<string>();
  #x = 0;
  #y = 0;
  #buttons = 0;
  /** A moving pointer is sent in actions that may be lost, and where it comes to rest in one that must arrive. */
  #pointer: "moved" | "sent" | "resting" = "resting";

  constructor(element: HTMLElement, stepMs: number, send: (payload: Payload, mayBeLost: boolean) => void) {
    this.#element = element;
    this.#send = send;
    this.#timer = setInterval(() => this.#sendPointer(), stepMs);
    // Only an element with the focus gets keys, so typing in the chat never plays.
    if (element.tabIndex < 0) element.tabIndex = 0;
    element.style.touchAction = "none";
    const options = { signal: this.#listening.signal };
    element.addEventListener("keydown", (event) => this.#keyDown(event), options);
    element.addEventListener("keyup", ({ code }) => this.#keyUp(code), options);
    element.addEventListener("focusout", () => this.#release(), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    element.addEventListener("pointerdown", (event) => this.#grab(event), options);
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      element.addEventListener(type, (event) => this.#point(event), options);
    }
  }

  /** A match begins here, and knows nothing yet of what is held, or only what an earlier page held. */
  begin(): void {
    this.focus();
    this.#sendHeld();
  }

  /** Takes the keyboard, unless the player is in the middle of a line. */
  focus(): void {
    const active = document.activeElement;
    const typing = active instanceof HTMLInputElement && active.type === "text" && !active.readOnly && active.value;
    if (!typing) this.#element.focus({ preventScroll: true });
  }

  stop(): void {
    this.#release();
    this.#listening.abort();
    clearInterval(this.#timer);
  }

  #keyDown(event: KeyboardEvent): void {
    const inField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    // A Mac reports no release of a key that was pressed with Command.
    if (inField || event.metaKey || event.code === "Tab") return;
    if (scrollingKeys.test(event.code)) event.preventDefault();
    if (this.#keys.has(event.code) || this.#keys.size >= maxKeys) return;
    this.#keys.add(event.code);
    this.#sendHeld();
  }

  #keyUp(code: string): void {
    if (this.#keys.delete(code)) this.#sendHeld();
  }

  #release(): void {
    if (this.#keys.size === 0 && this.#buttons === 0) return;
    this.#keys.clear();
    this.#buttons = 0;
    this.#sendHeld();
  }

  #grab({ target, pointerId }: PointerEvent): void {
    // A button or a field inside the element keeps its own clicks.
    if (target instanceof Element && target.closest("a, button, input, label, select, textarea")) return;
    this.#element.focus({ preventScroll: true });
    this.#element.setPointerCapture(pointerId);
  }

  #point(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const element = this.#element;
    const box = element.getBoundingClientRect();
    // A canvas may be shown at any size, and its own pixels are the same for all.
    const isCanvas = element instanceof HTMLCanvasElement;
    const scaleX = isCanvas ? element.width / element.clientWidth : 1;
    const scaleY = isCanvas ? element.height / element.clientHeight : 1;
    const x = Math.round((event.clientX - box.left - element.clientLeft) * scaleX);
    const y = Math.round((event.clientY - box.top - element.clientTop) * scaleY);
    if (event.type !== "pointercancel" && (x !== this.#x || y !== this.#y)) {
      this.#x = x;
      this.#y = y;
      this.#pointer = "moved";
    }
    if (event.buttons === this.#buttons) return;
    this.#buttons = event.buttons;
    this.#sendHeld();
  }

  #sendHeld(): void {
    this.#pointer = "resting";
    this.#send(["k", this.#x, this.#y, this.#buttons, ...this.#keys], false);
  }

  #sendPointer(): void {
    if (this.#pointer === "resting") return;
    const moving = this.#pointer === "moved";
    this.#pointer = moving ? "sent" : "resting";
    this.#send(["p", this.#x, this.#y], moving);
  }
}

import { ApiError, backoffMs, type Line, type Listing, type Room } from "gunheat-client";
import { useEffect, useMemo } from "preact/hooks";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { useRerender, useWindowEvent } from "../ui/hooks.ts";
import { sleep } from "../ui/sleep.ts";
import { Composer } from "./composer.ts";
import { Controls } from "./controls.ts";
import { rooms, seatsAtKeyboard } from "./rooms.ts";

const keptLines = 200;
/** The room's client pings once a second, so a sound link is never silent for this long. */
const noSignalMs = 1500;
const signalCheckMs = 250;

/** What a page holds while it is in a room: its socket, its engine, its keyboard and what has been said. */
export class RoomSession {
  readonly room: Room;
  readonly controls = new Controls();
  readonly composer: Composer;
  lines: Line[] = [];
  engineLoaded = false;
  /** Why the latest attempt to reach the room, or to load the engine, failed. */
  error: string | undefined;
  /** The status with which the server refused to open the room at all. */
  refusal: number | undefined;
  /** Is set if the room is for another game, which this page does not join. */
  otherGame: Listing | undefined;
  /** The socket is open, but nothing comes through it. */
  noSignal = false;
  /** The nickname's dialog is open. It outlasts the page behind it, which changes on admission. */
  choosingNickname = false;
  readonly #changed: () => void;

  constructor(id: string, changed: () => void) {
    this.#changed = changed;
    this.room = rooms.join(id, {
      idle: true,
      input: (seat, drive) => this.controls.input(seat, drive),
      onState: changed,
      onLobby: ({ battle, you }) => {
        this.controls.seats = seatsAtKeyboard(battle?.seats ?? [], you);
        changed();
      },
      onLines: (lines) => {
        this.lines = [...this.lines, ...lines].slice(-keptLines);
        changed();
      },
      onDesync: ({ seq, ours, theirs }) => console.warn(`Desync at tick ${seq}`, ...(ours ? [{ ours, theirs }] : [])),
      onDifference: (seq, fields) => console.warn(`Tick ${seq} differs (server's, ours):\n${fields.join("\n")}`),
    });
    this.composer = new Composer(id, this.room, changed);
    this.room.setAway(document.hidden);
    void this.#join(id);
  }

  setChoosingNickname(choosing: boolean): void {
    this.choosingNickname = choosing;
    this.#changed();
  }

  checkSignal(): void {
    const before = this.noSignal;
    this.noSignal = this.room.state === "connected" && performance.now() - this.room.heardAt > noSignalMs;
    if (this.noSignal !== before) this.#changed();
  }

  async #join(id: string): Promise<void> {
    // The room is looked up first, so that a dead link does not create a guest.
    await this.#retry(async () => {
      const listing = await rooms.get(id);
      if (listing.settings.game) this.otherGame = listing;
      else await server.ensureSignedIn();
    });
    if (this.refusal || this.otherGame) return;
    this.room.connect();
    await this.#retry(async () => {
      this.room.useEngine(await rooms.engine());
      this.engineLoaded = true;
    });
  }

  async #retry(attempt: () => Promise<void>): Promise<void> {
    for (let failures = 0; ; failures++) {
      const error = await attempt().catch((cause: unknown) => cause);
      const status = error instanceof ApiError ? error.status : undefined;
      this.error = error === undefined ? undefined : messageOf(error);
      if (this.room.state === "idle" && (status === 403 || status === 404)) this.refusal = status;
      this.#changed();
      if (this.refusal || status === undefined) return;
      await sleep(backoffMs(failures));
    }
  }
}

/** Joins a room, and renders the component again as the room changes. */
export function useRoomSession(id: string): RoomSession {
  const rerender = useRerender();
  const session = useMemo(() => new RoomSession(id, rerender), [id]);
  const { room, controls } = session;
  useWindowEvent("online", () => room.retryNow());
  // Back may restore the page as it was left, with its socket closed for good.
  useWindowEvent("pageshow", ({ persisted }) => persisted && location.reload());
  useEffect(() => {
    const signalTimer = setInterval(() => session.checkSignal(), signalCheckMs);
    const onVisibility = () => {
      controls.release();
      room.setAway(document.hidden);
    };
    document.addEventListener("visibilitychange", onVisibility);
    // For the browser's console, and for the benchmark.
    Object.assign(globalThis, { room });
    return () => {
      clearInterval(signalTimer);
      document.removeEventListener("visibilitychange", onVisibility);
      room.close();
    };
  }, [session]);
  return session;
}

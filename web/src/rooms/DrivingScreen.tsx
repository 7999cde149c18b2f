import type { Lobby, RoomBattle } from "gunheat-client";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Arena } from "../arena/Arena.tsx";
import { pointUnder } from "../arena/draw.ts";
import { fieldRatio } from "../arena/ground.ts";
import { useRerender, useWindowEvent } from "../ui/hooks.ts";
import { Announcement } from "./Announcement.tsx";
import { Chat } from "./Chat.tsx";
import { Dashboard, TouchPad } from "./Dashboard.tsx";
import { LiveView } from "./liveView.ts";
import { FieldPointer } from "./pointer.ts";
import type { RoomSession } from "./roomSession.ts";
import { shownSeats } from "./rooms.ts";
import { Standings } from "./Standings.tsx";

/** The canvas is drawn at the screen's rate. Text need not be. */
const textIntervalMs = 125;

const takesText = (target: EventTarget | null) =>
  target instanceof Element && target.closest("input:not([type=checkbox]), select, textarea, dialog") !== null;
const isPressable = (target: EventTarget | null) => target instanceof Element && target.closest("button, a") !== null;

/** The driving screen. It takes the keyboard and the mouse. */
export function DrivingScreen({ session, lobby, battle }: { session: RoomSession; lobby: Lobby; battle: RoomBattle }) {
  const { room, controls } = session;
  const { width, height } = lobby.settings;
  const drive = room.drive?.battle === battle.number ? room.drive : undefined;
  const seats = useMemo(() => shownSeats(battle.seats, lobby.you), []);
  const live = useMemo(() => drive && new LiveView(room, drive, seats), [drive]);
  const pointer = useMemo(() => new FieldPointer(controls), []);
  const root = useRef<HTMLDivElement>(null);
  const screen = useRef<HTMLDivElement>(null);
  const focusField = () => screen.current?.focus({ preventScroll: true });
  const rerender = useRerender();

  useEffect(() => {
    controls.aim = undefined;
    scrollTo({ top: 0 });
    focusField();
    const timer = setInterval(rerender, textIntervalMs);
    return () => {
      clearInterval(timer);
      controls.release();
    };
  }, []);
  useWindowEvent("blur", () => controls.release());
  useWindowEvent("keydown", (event) => {
    // macOS does not report a key that comes up while Command is down.
    if (event.ctrlKey || event.metaKey || event.altKey) controls.release();
    else if (takesText(event.target)) return;
    else if (event.key === "Enter" && !isPressable(event.target)) {
      event.preventDefault();
      root.current?.querySelector<HTMLInputElement>("input[name=line]")?.focus();
    } else if (controls.press(event.code)) event.preventDefault();
  });
  // Space must not also press whichever button has the focus.
  useWindowEvent("keyup", (event) => controls.lift(event.code) && event.preventDefault());

  // A clicked button does not keep the focus, or Enter would press it again. One reached by Tab does.
  useWindowEvent("mousedown", (event) => {
    if (!isPressable(event.target) || takesText(event.target)) return;
    event.preventDefault();
    focusField();
  });

  function point(event: PointerEvent) {
    const target = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") target.setPointerCapture(event.pointerId);
    pointer.take(event, pointUnder(event, target.getBoundingClientRect(), { width, height, seats }));
  }

  return (
    <div ref={root} class="viewer cockpit" style={{ "--field-ratio": fieldRatio(width, height) }}>
      <div class="stage night">
        <div
          ref={screen}
          class="screen"
          role="application"
          aria-label="Your tank. The controls are listed below."
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered by the keyboard
          tabIndex={0}
          onPointerDown={point}
          onPointerMove={point}
          onPointerUp={point}
          onPointerCancel={point}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Arena player={live} label="The battlefield. The scoreboard gives each tank's energy and score." />
          <Announcement session={session} battle={battle} drive={drive} seats={seats} />
        </div>
        <Dashboard session={session} drive={drive} seats={seats} />
        <TouchPad controls={controls} />
      </div>
      <div class="sidebar">
        <Standings lobby={lobby} battle={battle} drive={drive} seats={seats} side={live?.side} />
        <Chat session={session} lobby={lobby} onDone={focusField} />
      </div>
    </div>
  );
}

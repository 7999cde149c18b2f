import type { Lobby } from "gunheat-client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRequest } from "../ui/Action.tsx";
import { isUnderWay } from "./rooms.ts";
import type { Visit } from "./visit.ts";

const times = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

interface ChatProps {
  visit: Visit;
  lobby: Lobby;
  /** Is called after a line is sent, and on Escape. */
  onDone?(): void;
}

/** What members say, among the lines of the game's log. */
export function Chat({ visit: { room, lines }, lobby, onDone }: ChatProps) {
  const { alert, attempt } = useRequest();
  const [wantsTeam, setWantsTeam] = useState(false);
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const seats = (isUnderWay(lobby) && lobby.battle?.seats) || lobby.seats;
  const inTeam = seats.some(({ member, team }) => member === lobby.you && team > 0);
  useLayoutEffect(() => {
    if (atEnd.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  async function say(input: HTMLInputElement) {
    const text = input.value.trim();
    input.value = "";
    atEnd.current = true;
    onDone?.();
    // A line that was refused is not lost.
    if (text && !(await attempt(() => room.ask({ type: "chat", text, toTeam: wantsTeam && inTeam }))))
      input.value ||= text;
  }

  return (
    <section class="panel chat" aria-label="Chat">
      <header>
        <h2>Chat and log</h2>
        {inTeam && (
          <label class="hint">
            <input type="checkbox" checked={wantsTeam} onChange={() => setWantsTeam(!wantsTeam)} /> To my team only
          </label>
        )}
      </header>
      <div
        ref={log}
        class="chat-lines"
        role="log"
        aria-label="Lines"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {lines.map(({ seq, kind, from, text, at }) => (
          <p key={seq} class={`said-${kind}`}>
            <time dateTime={at}>{times.format(new Date(at))}</time>
            <span>
              {kind === "team" && <span class="chip good">team</span>}
              {from && (
                <b>
                  <bdi>{from}</bdi>{" "}
                </b>
              )}
              <bdi>{text}</bdi>
            </span>
          </p>
        ))}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void say(event.currentTarget.elements.namedItem("line") as HTMLInputElement);
        }}
      >
        <input
          name="line"
          aria-label="Say something"
          placeholder={onDone ? "Press Enter to chat" : "Say something"}
          maxLength={500}
          autocomplete="off"
          onKeyDown={({ key }) => key === "Escape" && onDone?.()}
        />
        <button type="submit" class="button">
          Send
        </button>
        {alert}
      </form>
    </section>
  );
}

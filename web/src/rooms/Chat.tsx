import { type Lobby, teamOf } from "gunheat-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RoomSession } from "./roomSession.ts";

const times = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

interface ChatProps {
  session: RoomSession;
  lobby: Lobby;
  /** Is called after a line is sent, and on Escape. */
  onDone?(): void;
}

/** What members say, among the lines of the game's log. */
export function Chat({ session: { composer, lines }, lobby, onDone }: ChatProps) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  function say(event: SubmitEvent) {
    event.preventDefault();
    atEnd.current = true;
    onDone?.();
    void composer.send();
  }

  return (
    <section class="panel chat" aria-label="Chat">
      <header>
        <h2>Chat and log</h2>
        {(composer.toTeam || teamOf(lobby).length > 0) && (
          <label class="hint">
            <input type="checkbox" checked={composer.toTeam} onChange={() => composer.setToTeam(!composer.toTeam)} /> To
            my team only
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
      <form onSubmit={say}>
        <input
          name="line"
          aria-label="Say something"
          placeholder={onDone ? "Press Enter to chat" : "Say something"}
          maxLength={500}
          autocomplete="off"
          value={composer.text}
          onInput={(event) => composer.type(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Escape" && onDone?.()}
        />
        <button type="submit" class="button">
          Send
        </button>
        {composer.refusal && (
          <span class="error" role="alert">
            {composer.refusal}
          </span>
        )}
      </form>
    </section>
  );
}

import type { Fault } from "gunheat-client";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { Inspector } from "./Inspector.tsx";
import { Log } from "./Log.tsx";
import type { Player } from "./player.ts";

interface DebuggerProps {
  player: Player;
  /** Shows a fault's line, where there is an editor. */
  onFault?(fault: Fault): void;
}

/** The inside of a bot at the playhead. It is empty for a viewer who may see inside none. */
export function Debugger({ player, onFault }: DebuggerProps) {
  const { inspected: seat, feed } = player;
  const { seats = [], takesMessages } = feed.battle ?? {};
  if (seat === undefined) return null;
  const open = [...seats.keys()].filter((index) => seats[index]?.open);
  return (
    <section class="debugger" aria-label="Debugger">
      <div class="debugger-switches hint">
        {open.length > 1 && (
          <select aria-label="Bot" value={seat} onChange={(event) => player.inspect(Number(event.currentTarget.value))}>
            {open.map((index) => (
              <option key={index} value={index}>{`${index + 1} ${seats[index]?.name}`}</option>
            ))}
          </select>
        )}
        <label>
          <input type="checkbox" checked={player.showPaint} onChange={() => player.togglePaint()} /> Show paint
        </label>
        <label>
          <input type="checkbox" checked={player.onlyKnown} onChange={() => player.toggleKnown()} /> Only what it knows
        </label>
      </div>
      <div class="debugger-panes">
        <Log player={player} seat={seat} onFault={onFault} />
        <Inspector frame={player.scene?.frame} seats={seats} seat={seat} />
      </div>
      {takesMessages && feed.live && seats[seat]?.mine && feed.source.token && (
        <MessageBox token={feed.source.token} seat={seat} />
      )}
    </section>
  );
}

function MessageBox({ token, seat }: { token: string; seat: number }) {
  const [text, setText] = useState("");
  const [status, setStatus] = useState("");

  async function send(event: Event) {
    event.preventDefault();
    setStatus("Sending…");
    try {
      await server.tellBot(token, { seat, text });
      setText((now) => (now === text ? "" : now));
      setStatus("Sent.");
    } catch (error) {
      setStatus(messageOf(error));
    }
  }

  return (
    <form class="message-box" onSubmit={send}>
      <input
        required
        aria-label="Message to your bot"
        placeholder="Message to your bot"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button small">
        Send
      </button>
      <span class="hint" role="status">
        {status}
      </span>
    </form>
  );
}

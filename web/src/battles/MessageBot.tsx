import type { Seat } from "gunheat-client";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { useRequest } from "../ui/Action.tsx";

/** Sends the visitor's running bot a message, if they have one in the battle. */
export function MessageBot({ token, seats }: { token: string; seats: Seat[] }) {
  const mine = seats.flatMap(({ mine, name, driver }, seat) => (mine && !driver ? [{ name, seat }] : []));
  const [seat, setSeat] = useState(mine[0]?.seat);
  const [text, setText] = useState("");
  const [delivered, setDelivered] = useState<string>();
  const { busy, alert, attempt } = useRequest();
  if (mine.length === 0) return null;

  async function send(event: Event) {
    event.preventDefault();
    setDelivered(undefined);
    const worked = await attempt(() => server.tellBot(token, { seat, text }));
    if (!worked) return;
    setDelivered(text);
    // Someone who has begun the next message keeps it.
    setText((now) => (now === text ? "" : now));
  }

  return (
    <form class="panel tell" onSubmit={send}>
      <label for="tell">Message your bot</label>
      {mine.length > 1 && (
        <select aria-label="Which bot" value={seat} onChange={(event) => setSeat(Number(event.currentTarget.value))}>
          {mine.map((own) => (
            <option key={own.seat} value={own.seat}>
              {own.name}
            </option>
          ))}
        </select>
      )}
      <input
        id="tell"
        required
        autocomplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button" aria-disabled={busy}>
        Send
      </button>
      <p class="hint" role="status">
        {alert ||
          (delivered === undefined ? (
            "It arrives as an event."
          ) : (
            <>
              Delivered: <bdi>{delivered}</bdi>
            </>
          ))}
      </p>
    </form>
  );
}

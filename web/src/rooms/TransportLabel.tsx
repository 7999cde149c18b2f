import type { Room } from "gunheat-client";

const labels = {
  datagrams: { name: "UDP", meaning: "Datagrams: a lost packet holds up nothing." },
  socket: { name: "TCP", meaning: "The WebSocket, since datagrams do not get through: a lost packet delays the rest." },
};

/** Says what carries this page's inputs and ticks. */
export function TransportLabel({ room }: { room: Room }) {
  if (room.state !== "connected") return null;
  const { name, meaning } = labels[room.transport];
  return (
    <abbr class="hint" title={meaning} data-testid="transport">
      {name}
    </abbr>
  );
}

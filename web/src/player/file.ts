import type { Outline } from "gunheat-client";
import { server } from "../server.ts";
import { bytes } from "../ui/format.ts";
import { recording } from "./recording.ts";
import type { Source } from "./source.ts";

/** The server's limit, checked here so that nobody waits for an upload that must fail. */
const maxReplayBytes = 16 << 20;

/** Has the server check a replay file. It keeps no copy, so the file goes with every request for frames. */
export async function openReplay(chosen: File): Promise<Source> {
  if (chosen.size > maxReplayBytes) throw new Error(`it is over the limit of ${bytes(maxReplayBytes)} for a replay`);
  // A copy, since a browser refuses to send a file that has since been saved again.
  const file = new Blob([await chosen.arrayBuffer()], { type: "application/octet-stream" });
  const outline = await server.request<Outline>("POST", "/replays/outline", file);
  return recording(outline, (query) => server.request("POST", `/replays/frames?${query}`, file));
}

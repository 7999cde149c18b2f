import { useRef, useState } from "preact/hooks";
import { FileButton } from "../files/FileButton.tsx";
import { useFileDrop } from "../files/useFileDrop.ts";
import { openReplay } from "../player/file.ts";
import { usePlayer } from "../player/hooks.ts";
import { LocalBattle } from "../player/LocalBattle.tsx";
import type { Source } from "../player/source.ts";
import { messageOf } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";

/** Plays a replay file. `dropped` is one that was dropped on another page. */
export function Replay({ dropped }: { dropped?: File }) {
  const [shown, setShown] = useState<{ name: string; source: Source }>();
  const [opening, setOpening] = useState<string>();
  const [error, setError] = useState<string>();
  const latest = useRef<File | undefined>(undefined);
  const dragging = useFileDrop(choose);
  useTitle(shown?.name ?? "Play a replay");
  if (dropped && !latest.current) void choose([dropped]);

  async function choose([file]: File[]) {
    if (!file) return;
    latest.current = file;
    setError(undefined);
    setOpening(file.name);
    const opened = await openReplay(file).catch(messageOf);
    if (latest.current !== file) return;
    setOpening(undefined);
    if (typeof opened === "string") setError(`${file.name} cannot be played. ${opened}`);
    else setShown({ name: file.name, source: opened });
  }

  const status = (
    <>
      <p role="status" class="hint">
        {opening && `Checking ${opening}…`}
      </p>
      <p role="alert" class="error">
        {error}
      </p>
    </>
  );
  if (!shown) {
    return (
      <section class={`drop-zone ${dragging ? "dragging" : ""}`}>
        <Icon name="replay" />
        <h1>Play a replay</h1>
        <p class="hint">
          Drop a <code>.gunheat</code> file here: one that you downloaded from a battle, or saved with{" "}
          <code>gunheat fight --replay</code>. The server checks it and plays it, and keeps no copy.
        </p>
        <FileButton class="button primary large" onFiles={choose}>
          Choose a file
        </FileButton>
        {status}
      </section>
    );
  }
  return (
    <div class="watch">
      <header class="watch-header">
        <div class="watch-title">
          <span class="state">File</span>
          <h1>{shown.name}</h1>
        </div>
        <div class="actions">
          {status}
          <FileButton class="button" onFiles={choose}>
            <Icon name="upload" /> Another file
          </FileButton>
        </div>
      </header>
      <Playing source={shown.source} />
    </div>
  );
}

function Playing({ source }: { source: Source }) {
  return <LocalBattle player={usePlayer(source, {})} />;
}

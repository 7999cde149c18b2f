import type { Bot, Version } from "gunheat-client";
import { useCallback, useState } from "preact/hooks";
import { withVersion } from "../drafts/opening.ts";
import type { ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { type BotFile, languageOf } from "../files/project.ts";
import { languageTitle } from "../files/rules.ts";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { dateAndTime, messageOf } from "../ui/format.ts";
import { useFetched } from "../ui/hooks.ts";
import { Diff } from "./Diff.tsx";

interface VersionsProps {
  draft: Draft;
  remote: ServerBot;
  onClose(): void;
}

interface History {
  versions: Version[];
  next?: string;
}

export function Versions({ draft, remote, onClose }: VersionsProps) {
  const load = useCallback(async () => {
    const { bot } = await remote.check();
    return bot ? server.versions(bot.name) : null;
  }, []);
  const { value, error } = useFetched(load);
  const { bot } = remote;
  return (
    <Dialog title={`Versions of ${draft.name}`} class={value && bot ? "versions" : ""} onClose={onClose}>
      {value && bot ? (
        <VersionBrowser bot={bot} first={value} draft={draft} remote={remote} onClose={onClose} />
      ) : (
        <p class={`dialog-note ${error ? "error" : "hint"}`} role="status">
          {error ?? (value === undefined ? "Loading…" : "There is none yet. Each run of changed code saves one.")}
        </p>
      )}
    </Dialog>
  );
}

/** A version's files, or why it has none to show. */
function useFiles(id: string, number: number | undefined): BotFile[] | string | undefined {
  const load = useCallback(async () => {
    const files = number && (await server.botFiles(id, number).then(({ files }) => files, messageOf));
    return { number, files: files || undefined };
  }, [id, number]);
  const { value } = useFetched(load);
  return value?.number === number ? value?.files : undefined;
}

function VersionBrowser({ bot, first, draft, remote, onClose }: VersionsProps & { bot: Bot; first: History }) {
  const { id, name } = bot;
  const active = bot.active?.number;
  const [{ versions, next }, setHistory] = useState(first);
  const [chosen, setChosen] = useState(versions[0]?.number ?? 1);
  /** "previous", "draft", "none", or a version's number. */
  const [against, setAgainst] = useState("previous");
  const [error, setError] = useState<string>();
  const other = (against === "previous" ? chosen - 1 : Number(against)) || undefined;
  const files = useFiles(id, chosen);
  const otherFiles = useFiles(id, other);
  const built = (number: number | undefined) => versions.some((v) => v.number === number && v.state === "ready");

  async function loadOlder() {
    const page = await server.versions(name, { after: next });
    setHistory({ versions: [...versions, ...page.versions], next: page.next });
  }

  function openInEditor(opened: BotFile[]) {
    draft.update((stored) => withVersion(stored, bot, chosen, opened), `Your draft is now version ${chosen}.`);
    onClose();
  }

  function comparison() {
    if (typeof files === "string") return <p class="error">{files}</p>;
    if (typeof otherFiles === "string") return <p class="error">{otherFiles}</p>;
    if (!files || (other && !otherFiles)) return <p class="hint">Loading…</p>;
    return against === "draft" ? (
      <Diff before={files} after={draft.files} />
    ) : (
      <Diff before={otherFiles} after={files} />
    );
  }

  const rivals = new URLSearchParams({ old: `${id}@${other}`, new: `${id}@${chosen}` });
  return (
    <div class="versions-body">
      <div class="version-list">
        {versions.map(({ number, state, language, createdAt }) => (
          <button key={number} type="button" aria-pressed={number === chosen} onClick={() => setChosen(number)}>
            <b>Version {number}</b>{" "}
            {number === active ? (
              <span class="tag">fights</span>
            ) : (
              state === "failed" && <span class="error">failed</span>
            )}
            <span class="hint">
              {dateAndTime(createdAt)} · {languageTitle(language)}
            </span>
          </button>
        ))}
        {next && (
          <button type="button" onClick={() => loadOlder().catch((failure) => setError(messageOf(failure)))}>
            Older versions {error && <span class="error">{error}</span>}
          </button>
        )}
      </div>
      <div class="version-view">
        <div class="actions">
          <select aria-label="Compare with" value={against} onChange={(event) => setAgainst(event.currentTarget.value)}>
            <option value="previous">Changes from the version before</option>
            <option value="draft">Changes from it to my draft</option>
            <option value="none">Its whole source</option>
            {versions.map(({ number }) => (
              <option key={number} value={number}>{`Changes from version ${number}`}</option>
            ))}
          </select>
          {Array.isArray(files) && languageOf(files) && (
            <button type="button" class="button small" onClick={() => openInEditor(files)}>
              Open in the editor
            </button>
          )}
          {built(chosen) && chosen !== active && (
            <Action run={() => remote.choose(chosen)}>
              {active && chosen < active ? `Roll back to version ${chosen}` : `Make version ${chosen} fight`}
            </Action>
          )}
          {built(chosen) && built(other) && other !== chosen && (
            <a class="button small" href={`/compare?${rivals}`}>
              Does {chosen} beat {other}?
            </a>
          )}
        </div>
        <div class="version-files">{comparison()}</div>
      </div>
    </div>
  );
}

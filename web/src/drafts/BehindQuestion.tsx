// The question that a draft asks when it is behind the server.

import { Diff } from "../studio/Diff.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { withVersion } from "./opening.ts";
import { removeDraft } from "./store.ts";
import { baseOn } from "./sync.ts";
import type { Behind, ServerBot } from "./useBot.ts";
import type { Draft } from "./useDraft.ts";

interface BehindProps {
  draft: Draft;
  remote: ServerBot;
  /** Whether the question is also put in a dialog, with the differences. */
  asking: boolean;
  onAsking(asking: boolean): void;
}

function explain(behind: Behind, { name, stored }: Draft): string {
  const began = `Your draft began from version ${stored.base?.version}.`;
  switch (behind.kind) {
    case "newer":
      return `${began} Version ${behind.version} has been saved since, from somewhere else.`;
    case "chosen":
      return `${began} Version ${behind.version} has been chosen to fight since.`;
    case "unrelated":
      return `You already have a bot named ${name}, and this draft did not begin from it.`;
    case "deleted":
      return `The bot ${name} has been deleted. This draft is all that is left of it.`;
  }
}

export function BehindQuestion({ draft, remote: { bot, behind }, asking, onAsking }: BehindProps) {
  if (!behind) return null;
  const { files } = behind;
  const version = behind.kind === "deleted" ? 0 : behind.version;

  function openVersion(): void {
    if (!bot || !files) return;
    draft.update((stored) => withVersion(stored, bot, version, files), `Your draft is now version ${version}.`);
    onAsking(false);
  }

  /** The draft becomes a change to the version that it had missed. */
  function keepDraft(): void {
    draft.update((stored) => ({
      ...stored,
      base: bot && baseOn(bot, version, stored.language),
      unsaved: [...new Set([...stored.unsaved, stored.language])],
    }));
    onAsking(false);
  }

  function discardDraft(): void {
    removeDraft(draft.userKey, draft.name);
    location.assign(location.pathname);
  }

  const answers = (
    <>
      {files && (
        <button type="button" class="button small" onClick={openVersion}>
          Open version {version}
        </button>
      )}
      {!bot && (
        <button type="button" class="button small" onClick={discardDraft}>
          Discard the draft
        </button>
      )}
      <button type="button" class="button small" onClick={keepDraft}>
        {bot ? "Keep my draft" : "Keep it as a new bot"}
      </button>
    </>
  );
  if (asking) {
    return (
      <Dialog title="This draft is behind" class={`question ${files ? "wide" : ""}`} onClose={() => onAsking(false)}>
        <p>{explain(behind, draft)}</p>
        <div class="actions">{answers}</div>
        {files && (
          <div class="version-files">
            <p class="hint">These are the changes from version {version} to your draft.</p>
            <Diff before={files} after={draft.files} />
          </div>
        )}
      </Dialog>
    );
  }
  return (
    <p class="caution">
      {explain(behind, draft)}
      {answers}
      {files && (
        <button type="button" class="button small" onClick={() => onAsking(true)}>
          Compare them
        </button>
      )}
    </p>
  );
}

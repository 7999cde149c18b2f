// What the studio, the lessons and the upload form say about the open draft.

import { useMemo } from "preact/hooks";
import { Notice } from "../ui/Notice.tsx";
import { BehindQuestion } from "./BehindQuestion.tsx";
import { linkToDraft } from "./opening.ts";
import { draftsOf } from "./store.ts";
import { UnclaimedNotice } from "./UnclaimedNotice.tsx";
import type { ServerBot } from "./useBot.ts";
import type { Draft } from "./useDraft.ts";

interface DraftNoticesProps {
  draft: Draft;
  remote: ServerBot;
  /** Whether a draft that is behind puts its question in a dialog. */
  asking: boolean;
  onAsking(asking: boolean): void;
}

export function DraftNotices({ draft, remote, asking, onAsking }: DraftNoticesProps) {
  const { userKey, name, stored } = draft;
  const displaced = useMemo(() => draftsOf(userKey).find(({ formerName }) => formerName === name), [userKey, name]);
  const dismiss = () => draft.update((before) => ({ ...before, formerName: undefined }));
  return (
    <>
      <BehindQuestion draft={draft} remote={remote} asking={asking} onAsking={onAsking} />
      <UnclaimedNotice name={name} remote={remote} />
      {stored.formerName && (
        <p>
          You have another bot named {stored.formerName}, so this draft is now {name}.
          <button type="button" class="button small" onClick={dismiss}>
            OK
          </button>
        </p>
      )}
      {displaced && (
        <p>
          Another draft of yours had this name, and is now {displaced.name}.
          <a class="button small" href={linkToDraft(displaced.name)}>
            Open it
          </a>
        </p>
      )}
      {draft.undoable && (
        <p>
          {draft.undoable}
          <button type="button" class="button small" onClick={draft.undo}>
            Undo
          </button>
        </p>
      )}
      {!draft.kept && <p class="error">This browser could not keep your draft. Run it, to save it as a version.</p>}
    </>
  );
}

/** Takes the place of a page whose draft must no longer be shown. */
export function DraftClosed() {
  const onward = (
    <a class="button primary" href={location.pathname}>
      Carry on
    </a>
  );
  return (
    <Notice title="This draft is closed" actions={onward}>
      Its author is no longer signed in here, or it was removed in another tab.
    </Notice>
  );
}

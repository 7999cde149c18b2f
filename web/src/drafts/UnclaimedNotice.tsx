import { useState } from "preact/hooks";
import { languageTitle } from "../files/rules.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { list, plural } from "../ui/format.ts";
import { isLessonBot } from "./names.ts";
import { linkToDraft } from "./opening.ts";
import { claimDraft, discardUnclaimed, type Unclaimed, unclaimedDrafts } from "./unclaimed.ts";
import type { ServerBot } from "./useBot.ts";

/** Says that the browser holds drafts with no owner, and lets their author take them. */
export function UnclaimedNotice({ name, remote }: { name: string; remote: ServerBot }) {
  // A lesson offers only its own draft.
  const load = () => unclaimedDrafts().filter(({ draft }) => !isLessonBot(name) || draft.name === name);
  const [drafts, setDrafts] = useState(load);
  const [open, setOpen] = useState(false);
  const [confirming, setConfirming] = useState<string>();
  if (drafts.length === 0) return null;

  async function claim(unclaimed: Unclaimed): Promise<void> {
    const { author } = await remote.check();
    const claimed = claimDraft(author, unclaimed);
    if (claimed === name) location.reload();
    else location.assign(linkToDraft(claimed));
  }

  function discard(unclaimed: Unclaimed): void {
    discardUnclaimed(unclaimed);
    setDrafts(load());
  }

  const row = (unclaimed: Unclaimed) => {
    const { key, draft } = unclaimed;
    const sure = confirming === key;
    return (
      <li key={key}>
        <div class="row-main">
          <bdi class="row-title">{draft.name}</bdi>
          <p class="hint">{list(draft.unsaved.map(languageTitle))}</p>
        </div>
        <Action label={`${draft.name} is mine`} run={() => claim(unclaimed)}>
          It is mine
        </Action>
        <button
          type="button"
          class="button small danger"
          onClick={() => (sure ? discard(unclaimed) : setConfirming(key))}
        >
          {sure ? "Discard for good" : "Discard"}
        </button>
      </li>
    );
  };
  return (
    <>
      <p>
        This browser holds {plural(drafts.length, "earlier draft")} with no known owner.
        <button type="button" class="button small" onClick={() => setOpen(true)}>
          {drafts.length === 1 ? "Is it yours?" : "Are any yours?"}
        </button>
      </p>
      {open && (
        <Dialog title="Drafts with no owner" class="question" onClose={() => setOpen(false)}>
          <p>
            These were written before signing in, or before the server was upgraded. One that you take opens as your
            draft, and replaces none of your bots. Leave other people's for them.
          </p>
          <ul class="rows">{drafts.map(row)}</ul>
        </Dialog>
      )}
    </>
  );
}

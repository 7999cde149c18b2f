import type { Bot } from "gunheat-client";
import { Dialog } from "../ui/Dialog.tsx";

interface ReplaceQuestionProps {
  bot: Bot;
  /** A name that is free. */
  otherName: string;
  onReplace(): void;
  onOtherName(): void;
  onClose(): void;
}

/** Asks before an upload becomes the version that fights for a bot which the form did not last upload. */
export function ReplaceQuestion({ bot, otherName, onReplace, onOtherName, onClose }: ReplaceQuestionProps) {
  return (
    <Dialog title={`Replace ${bot.name}?`} class="question" onClose={onClose}>
      <p>
        You already have a bot named <bdi>{bot.name}</bdi>. This upload would become the version that fights for it
        {bot.active && `, in place of version ${bot.active.number}`}, in its ladders and tournaments too.
      </p>
      <div class="actions">
        <button type="button" class="button small primary" onClick={onOtherName}>
          Upload it as {otherName}
        </button>
        <button type="button" class="button small" onClick={onReplace}>
          Replace {bot.name}
        </button>
      </div>
    </Dialog>
  );
}

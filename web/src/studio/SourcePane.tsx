import type { Language } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { fileNamed, sameFiles } from "../files/project.ts";
import { languageTitle } from "../files/rules.ts";
import { useFileDrop } from "../files/useFileDrop.ts";
import { server } from "../server.ts";
import { useFetched } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { MissingLanguages } from "../ui/MissingLanguages.tsx";
import { isError } from "../upload/Diagnostics.tsx";
import { FileEditor, type Focus, openFile } from "./FileEditor.tsx";
import { FileTabs } from "./FileTabs.tsx";
import { type Problem, Problems } from "./Problems.tsx";
import { Versions } from "./Versions.tsx";

interface SourcePaneProps {
  heading: ComponentChildren;
  draft: Draft;
  remote: ServerBot;
  languages: string[];
  focus: Focus;
  problems: Problem[];
  /** Shown above the editor. */
  notices: ComponentChildren;
  onFocus(focus: Focus): void;
  onProblem(problem: Problem): void;
  onFiles(files: File[]): void;
}

const loadLanguages = () => server.languages();
/** Workers report their languages a moment after they start. */
const refreshLanguages = (languages: Language[]) => (languages.some(({ ready }) => ready) ? undefined : 1000);

export function SourcePane(props: SourcePaneProps) {
  const { heading, draft, remote, languages, focus, problems, notices, onFocus, onProblem, onFiles } = props;
  const { files, language } = draft;
  const [browsing, setBrowsing] = useState(false);
  const dragging = useFileDrop(onFiles);
  const missing = useFetched(loadLanguages, refreshLanguages).value?.filter(({ ready }) => !ready) ?? [];
  const lacking = missing.filter((support) => support.language === language);
  const open = openFile(files, focus);
  const pathOf = ({ file }: Problem) => fileNamed(files, file)?.path ?? "";
  const faulty = problems.filter(isError).map(pathOf);

  return (
    <section class={`panel source-pane source ${dragging ? "dragging" : ""}`} aria-label="Source">
      <header>
        {heading}
        <div class="actions">
          <select aria-label="Language" value={language} onChange={(e) => draft.chooseLanguage(e.currentTarget.value)}>
            {[...new Set([...languages, language])].map((id) => (
              <option key={id} value={id}>
                {`${languageTitle(id)}${missing.some((support) => support.language === id) ? " (not ready)" : ""}`}
              </option>
            ))}
          </select>
          <button type="button" class="button small" onClick={() => setBrowsing(true)}>
            <Icon name="history" /> Versions
          </button>
        </div>
      </header>
      <FileTabs draft={draft} open={open} faulty={faulty} onOpen={(path) => onFocus({ path })} onFiles={onFiles} />
      <div role="status" class="notices">
        {notices}
        {lacking.length > 0 && <MissingLanguages languages={lacking} />}
      </div>
      <FileEditor draft={draft} open={open} problems={problems} jump={focus.jump} />
      <div role="alert">{problems.length > 0 && <Problems problems={problems} onChoose={onProblem} />}</div>
      <footer class="hint">
        <span id="code-keys">
          <kbd>Ctrl Space</kbd> completes · <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
        </span>
        {draft.starter.length > 0 && !sameFiles(files, draft.starter) && (
          <button
            type="button"
            class="reset-draft"
            onClick={() => draft.replace(draft.starter, "Your draft is the starter again.")}
          >
            Reset to the starter
          </button>
        )}
      </footer>
      {browsing && <Versions draft={draft} remote={remote} onClose={() => setBrowsing(false)} />}
    </section>
  );
}

import type { Language } from "gunheat-client";
import starters from "gunheat-starters";
import type { ComponentChildren, RefObject } from "preact";
import { bytes, languageTitle, list } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { MissingLanguages } from "../ui/MissingLanguages.tsx";
import { extensions, otherLanguage } from "./draft.ts";
import { useFileDrop } from "./drop.ts";
import { FileButton } from "./FileButton.tsx";

interface SourcePanelProps {
  languages: Language[];
  language: string;
  code: string;
  /** A chosen file is sent in place of the code. */
  file: File | undefined;
  area: RefObject<HTMLTextAreaElement | null>;
  /** The editor. */
  children: ComponentChildren;
  /** With code, the language's own draft is replaced by it. */
  onLanguage(language: string, code?: string): void;
  onFiles(files: File[]): void;
}

export function SourcePanel({
  languages,
  language,
  code,
  file,
  area,
  children,
  onLanguage,
  onFiles,
}: SourcePanelProps) {
  const dragging = useFileDrop(onFiles);
  const missing = languages.filter(({ ready }) => !ready);
  const isMissing = (id: string) => missing.some((support) => support.language === id);
  const looksLike = otherLanguage(code, language);

  // Typed in, so that Ctrl-Z brings the old code back.
  function restoreStarter() {
    area.current?.focus();
    area.current?.select();
    document.execCommand("insertText", false, starters[language]);
    area.current?.setSelectionRange(0, 0);
  }

  return (
    <div class={`panel source ${dragging ? "dragging" : ""}`}>
      <header>
        {file ? (
          <span class="hint">The file's name gives its language.</span>
        ) : (
          <label class="inline-field">
            Language
            <select value={language} onChange={(event) => onLanguage(event.currentTarget.value)}>
              {Object.keys(extensions).map((id) => (
                <option key={id} value={id}>
                  {`${languageTitle(id)}${isMissing(id) ? " (not ready)" : ""}`}
                </option>
              ))}
            </select>
          </label>
        )}
        <div class="actions">
          {!file && code !== starters[language] && (
            <button type="button" class="button small" title="Ctrl-Z undoes this" onClick={restoreStarter}>
              Reset to the starter
            </button>
          )}
          <FileButton class="button small" onFiles={onFiles}>
            <Icon name="upload" /> Choose a file
          </FileButton>
        </div>
      </header>
      {file ? (
        <div class="attachment">
          <Icon name="file" />
          <p>
            <bdi>{file.name}</bdi> <span class="hint">{bytes(file.size)}</span>
          </p>
          <button type="button" class="button small" onClick={() => onFiles([])}>
            Remove it, and go back to the editor
          </button>
        </div>
      ) : (
        children
      )}
      {!file && looksLike && (
        <p class="suggestion" role="status">
          This looks like {languageTitle(looksLike)}.
          <button type="button" class="button small" onClick={() => onLanguage(looksLike, code)}>
            Make it my {languageTitle(looksLike)} draft
          </button>
        </p>
      )}
      <footer class="hint">
        <span>Or drop a source file, a zip or a .wasm anywhere on this page.</span>
        <span id="code-keys" hidden={file !== undefined}>
          <kbd>Tab</kbd> indents; <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves.
        </span>
      </footer>
      {missing.length > 0 && (
        <details class="not-ready" open={isMissing(language)}>
          <summary>
            {list(missing.map(({ title }) => title))} {missing.length === 1 ? "is" : "are"} not ready on this server
          </summary>
          <MissingLanguages languages={missing} />
        </details>
      )}
    </div>
  );
}

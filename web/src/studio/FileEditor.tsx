import type { Diagnostic } from "gunheat-client";
import type { Draft } from "../drafts/useDraft.ts";
import { type BotFile, fileNamed, mainFile } from "../files/project.ts";
import { isHeader, languageOfPath } from "../files/rules.ts";
import { bytes } from "../ui/format.ts";
import { Editor, type Place } from "./Editor.tsx";

/** The file that is open, and where in it the caret was last sent. */
export interface Focus {
  path?: string;
  jump?: Place;
}

export function openFile(files: BotFile[], focus: Focus): BotFile {
  return files.find(({ path }) => path === focus.path) ?? mainFile(files) ?? { path: "bot.js", text: "" };
}

interface FileEditorProps {
  draft: Draft;
  open: BotFile;
  /** Those of all the draft's files. */
  problems: Diagnostic[];
  jump: Place | undefined;
}

/** Edits one of a draft's files. */
export function FileEditor({ draft, open, problems, jump }: FileEditorProps) {
  const { files, language } = draft;
  const { path } = open;
  if (open.text === undefined) {
    const size = bytes(atob(open.base64 ?? "").length);
    return <p class="attachment hint">This is {size} of data, which your bot can read.</p>;
  }
  const write = (text: string) => draft.edit((all) => all.map((file) => (file.path === path ? { path, text } : file)));
  return (
    <Editor
      id={`${language}/${path}`}
      text={open.text}
      language={isHeader(path) ? language : languageOfPath(path)}
      diagnostics={problems.filter(({ line, file }) => line > 0 && fileNamed(files, file)?.path === path)}
      jump={jump}
      onInput={write}
    />
  );
}

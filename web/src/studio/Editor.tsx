import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightActiveLineGutter, keymap } from "@codemirror/view";
import type { Diagnostic } from "gunheat-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { completionAndHelp } from "./completion.ts";
import { editorStyle, parserFor, shadowOf } from "./editorStyle.ts";

/** A place in the open file. Both count from 1, and column 0 is the whole line. */
export interface Place {
  line: number;
  column: number;
}

interface EditorProps {
  /** Each id has its own caret and undo history. */
  id: string;
  text: string;
  language: string | undefined;
  /** Underlines follow later edits, so they are placed again only when they change. */
  diagnostics: Diagnostic[];
  /** The caret goes to each new value. */
  jump: Place | undefined;
  onInput(text: string): void;
}

const parser = new Compartment();

/**
 * Replaces a selection with what is typed. Chromium would do that by adding styled spans,
 * which the Content Security Policy reports as a violation.
 */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || from === to || view.composing) return false;
    const typed = view.state.update(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    const handlers = view.state.facet(EditorView.inputHandler);
    if (!handlers.some((handle) => handle(view, from, to, data, () => typed))) view.dispatch(typed);
    return true;
  },
});

const editing: Extension = [
  [history(), drawSelection(), highlightActiveLine(), highlightActiveLineGutter(), highlightSelectionMatches()],
  [indentOnInput(), bracketMatching(), closeBrackets(), autocompletion(), lintGutter(), typeOverSelection],
  EditorState.allowMultipleSelections.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Your bot's code", tabindex: "0" }),
  keymap.of([
    // The page takes Ctrl-Enter, which would otherwise also add a line.
    { key: "Mod-Enter", run: () => true, shift: () => true },
    { key: "Ctrl-Enter", run: () => true, shift: () => true },
    { key: "Tab", run: acceptCompletion },
    ...[closeBracketsKeymap, defaultKeymap, searchKeymap, historyKeymap, lintKeymap, [indentWithTab]].flat(),
  ]),
];

export function Editor({ id, text, language, diagnostics, jump, onInput }: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const states = useRef(new Map<string, EditorState>());
  const underlined = useRef(new Map<string, string>());
  const listener = useRef(onInput);
  listener.current = onInput;

  useLayoutEffect(() => {
    const created = new EditorView(shadowOf(host.current as HTMLElement));
    view.current = created;
    return () => created.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const report = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions.some((change) => change.isUserEvent("outside"))) {
        listener.current(String(state.doc));
      }
    });
    const extensions = [editorStyle, editing, parser.of([]), language ? completionAndHelp(language) : [], report];
    editor.setState(states.current.get(id) ?? EditorState.create({ doc: text, extensions }));
    let open = true;
    void parserFor(language).then((loaded) => open && editor.dispatch({ effects: parser.reconfigure(loaded) }));
    return () => {
      open = false;
      states.current.set(id, editor.state);
    };
  }, [id]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    if (String(doc) !== text) {
      editor.dispatch({ changes: { from: 0, to: doc.length, insert: text }, userEvent: "outside" });
    }
    const signature = JSON.stringify(diagnostics);
    if (underlined.current.get(id) === signature) return;
    underlined.current.set(id, signature);
    const ranges = diagnostics.map(({ severity, message, ...place }) => ({
      severity,
      message,
      ...rangeAt(editor.state, place),
    }));
    editor.dispatch(setDiagnostics(editor.state, ranges));
  });

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    if (!jump) return;
    const { from } = rangeAt(editor.state, jump);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    editor.focus();
  }, [jump]);

  return <div ref={host} class="editor night" />;
}

/** The word at a place, or else the character there, or else the line's text. */
function rangeAt(state: EditorState, { line, column }: Place): { from: number; to: number } {
  const { from, to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
  const at = from + [...text].slice(0, column - 1).join("").length;
  if (column === 0 || at >= to) return { from: to - text.trimStart().length, to };
  const word = state.wordAt(at + 1);
  return { from: at, to: word?.from === at ? word.to : at + 1 };
}

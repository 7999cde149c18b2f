// How code looks, in the editor and in a comparison.

import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** Each parser is a file of its own, fetched when its language is first shown. */
const parsers: Record<string, () => Promise<Extension>> = {
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  typescript: async () => (await import("@codemirror/lang-javascript")).javascript({ typescript: true }),
  python: async () => [(await import("@codemirror/lang-python")).python(), indentUnit.of("    ")],
  java: async () => [(await import("@codemirror/lang-java")).java(), indentUnit.of("    ")],
  c: async () => (await import("@codemirror/lang-cpp")).cpp(),
  cpp: async () => (await import("@codemirror/lang-cpp")).cpp(),
  go: async () => [(await import("@codemirror/lang-go")).go(), indentUnit.of("\t")],
  rust: async () => [(await import("@codemirror/lang-rust")).rust(), indentUnit.of("    ")],
};

/** Text of no language, or whose parser cannot be fetched, is still edited as plain text. */
export const parserFor = async (language: string | undefined) =>
  (await parsers[language ?? ""]?.().catch(() => [])) ?? [];

/**
 * The Content Security Policy forbids style elements, which CodeMirror would add to a document.
 * In a shadow root it uses constructed style sheets instead.
 */
export function shadowOf(host: HTMLElement): { parent: ShadowRoot; root: ShadowRoot } {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  return { parent: root, root };
}

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "#97a5b5" },
  { tag: [tags.string, tags.regexp], color: "#9ddc8f" },
  { tag: [tags.keyword, tags.processingInstruction, tags.self], color: "#ff9d63" },
  { tag: [tags.number, tags.bool, tags.null], color: "#f2d46b" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], color: "#86c8f5" },
  { tag: [tags.definition(tags.propertyName), tags.function(tags.definition(tags.variableName))], color: "#86c8f5" },
  { tag: [tags.typeName, tags.className, tags.namespace], color: "#6fdbc4" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--page)", fontSize: "14px" },
    "&.cm-focused": { outline: "1px solid var(--edge)" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "21px", fontVariantLigatures: "none" },
    ".cm-content": { padding: "10px 0" },
    ".cm-gutters": { border: "none", color: "#8795a6", backgroundColor: "var(--page)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px" },
    ".cm-activeLine": { backgroundColor: "#ffffff08" },
    ".cm-activeLineGutter": { color: "var(--text)", backgroundColor: "transparent" },
    ".cm-cursor": { borderLeft: "2px solid var(--ember)" },
    "& > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#56b4f040 !important" },
    ".cm-selectionMatch": { backgroundColor: "#56b4f020" },
    ".cm-lintRange-error": { backgroundColor: "#ff5a4d24" },
    ".cm-panels": { backgroundColor: "var(--panel)", color: "var(--text)" },
    ".cm-tooltip": { border: "1px solid var(--edge)", borderRadius: "4px", backgroundColor: "var(--raised)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", fontSize: "13px", maxHeight: "15em" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px 3px 4px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { backgroundColor: "#7a3510", color: "#fff" },
    ".cm-completionDetail": { marginLeft: "0", fontStyle: "normal", opacity: "0.8" },
    ".cm-tooltip.cm-completionInfo": { padding: "0" },
    ".cm-diagnostic": { maxWidth: "480px" },
    ".help": { maxWidth: "340px", padding: "8px 10px", fontFamily: "Barlow, sans-serif", whiteSpace: "normal" },
    ".help code": { color: "#86c8f5", font: "13px var(--mono)" },
    ".help p": { margin: "4px 0 0" },
    ".help small": { color: "var(--caution)" },
    ".cm-collapsedLines": { background: "var(--raised) !important" },
    ".cm-collapsedLines::before, .cm-collapsedLines::after": { content: '"⋯" !important' },
    ".cm-deletedChunk": { backgroundColor: "#ff5a4d20" },
    ".cm-deletedLine": { textDecoration: "line-through #ff857880" },
  },
  { dark: true },
);

export const editorStyle: Extension = [theme, syntaxHighlighting(colors), lineNumbers(), highlightSpecialChars()];

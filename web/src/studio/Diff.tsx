import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "preact/hooks";
import { type BotFile, contentOf } from "../files/project.ts";
import { languageOfPath } from "../files/rules.ts";
import { editorStyle, parserFor, shadowOf } from "./editorStyle.ts";

/** Every file of `after`. With `before`, only those that differ, with their changes marked. */
export function Diff({ before, after }: { before: BotFile[] | undefined; after: BotFile[] }) {
  const paths = [...new Set([...after, ...(before ?? [])].map(({ path }) => path))];
  const pairs = paths
    .map((path) => ({ path, old: before?.find((f) => f.path === path), now: after.find((f) => f.path === path) }))
    .filter(({ old, now }) => contentOf(old) !== contentOf(now));
  if (pairs.length === 0) return <p class="hint">They are the same.</p>;
  return pairs.map(({ path, old, now }) => (
    <section key={path} class="diff" aria-label={path}>
      <h3>
        <code>{path}</code> {before && <span class="hint">{kindOfChange(old, now)}</span>}
      </h3>
      {(now ?? old)?.text === undefined ? (
        <p class="hint">It is not text.</p>
      ) : (
        <Listing path={path} original={before && (old?.text ?? "")} text={now?.text ?? ""} />
      )}
    </section>
  ));
}

function kindOfChange(old: BotFile | undefined, now: BotFile | undefined): string {
  if (!old) return "added";
  return now ? "changed" : "removed";
}

function Listing({ path, original, text }: { path: string; original: string | undefined; text: string }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const changes =
      original === undefined
        ? []
        : unifiedMergeView({ original, mergeControls: false, collapseUnchanged: { margin: 3 } });
    const label = EditorView.contentAttributes.of({ "aria-label": path });
    const place = shadowOf(host.current as HTMLElement);
    const shown = parserFor(languageOfPath(path)).then((parser) => {
      const extensions = [editorStyle, parser, changes, label, EditorView.lineWrapping, EditorState.readOnly.of(true)];
      return new EditorView({ ...place, doc: text, extensions });
    });
    return () => void shown.then((view) => view.destroy());
  }, [path, original, text]);
  return <div ref={host} class="night" />;
}

import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { Code } from "../ui/Code.tsx";

interface CodeBoxProps {
  code: string;
  /** Lines to mark, from 1. */
  faultyLines: number[];
  area: RefObject<HTMLTextAreaElement | null>;
  onInput(code: string): void;
}

/** A plain text area, laid over a coloured and numbered copy of its text. */
export function CodeBox({ code, faultyLines, area, onInput }: CodeBoxProps) {
  const escaped = useRef(false);

  function keyDown(event: KeyboardEvent) {
    const box = event.currentTarget as HTMLTextAreaElement;
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const before = box.value.slice(0, box.selectionStart);
    const unit = /^(\t| +)\S/m.exec(box.value)?.[1] ?? "  ";
    if (plain && event.key === "Tab" && !escaped.current && box.selectionStart === box.selectionEnd) type(event, unit);
    if (plain && event.key === "Enter") {
      const line = before.slice(before.lastIndexOf("\n") + 1);
      type(event, `\n${/^[ \t]*/.exec(line)?.[0]}${/[{:(]$/.test(line) ? unit : ""}`);
    }
    escaped.current = event.key === "Escape";
  }

  const lineCount = code.split("\n").length;
  return (
    <div class="code-box night">
      <div class="code-sheet">
        {faultyLines.map((line) => (
          <div key={line} class="code-fault" style={{ "--row": line - 1 }} />
        ))}
        <pre class="code-numbers" aria-hidden="true">
          {Array.from({ length: lineCount }, (_, index) => index + 1).join("\n")}
        </pre>
        <pre class="code-text" aria-hidden="true">
          <Code text={`${code}\n`} />
        </pre>
        <textarea
          ref={area}
          aria-label="Your bot's code"
          aria-describedby="code-keys"
          value={code}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onKeyDown={keyDown}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}

/** Types text in place of a key. No newer call keeps the browser's undo history. */
function type(event: KeyboardEvent, text: string): void {
  if (document.execCommand("insertText", false, text)) event.preventDefault();
}

export function moveCaret(area: HTMLTextAreaElement, line: number, column: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  const offset = start + [...(lines[line - 1] ?? "")].slice(0, Math.max(0, column - 1)).join("").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(offset, offset);
  const box = area.closest(".code-box") as HTMLElement;
  box.scrollTop = (line - 0.5) * Number.parseFloat(getComputedStyle(area).lineHeight) - box.clientHeight / 2;
  box.scrollIntoView({ block: "nearest" });
}

import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Quoted } from "./quote.ts";

/** Minified code is one long line, so a quote shows only this much on each side of the column. */
const quoteReach = 100;

interface DiagnosticsProps {
  diagnostics: Quoted[];
  /** Moves the caret to a diagnostic, if its file is in the editor. */
  onChoose?(diagnostic: Quoted): void;
}

export function Diagnostics({ diagnostics, onChoose }: DiagnosticsProps) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return (
    <section class={`diagnostics ${errors > 0 ? "failed" : ""}`} aria-labelledby="diagnostics-title">
      <h2 id="diagnostics-title">
        <Icon name="warning" />
        {errors > 0
          ? `The build failed with ${plural(errors, "error")}`
          : `It builds, with ${plural(diagnostics.length, "warning")}`}
      </h2>
      <ol>
        {diagnostics.map((diagnostic, index) => {
          const { file, line, column, severity, message, source } = diagnostic;
          const place = [file, line, line && column].filter(Boolean).join(":");
          return (
            <li key={index} class={severity}>
              <p>
                {onChoose && source !== undefined ? (
                  <button type="button" class="place" title="Go to this line" onClick={() => onChoose(diagnostic)}>
                    {place}
                  </button>
                ) : (
                  <span class="place">{place}</span>
                )}{" "}
                <b>{severity}:</b> {message}
              </p>
              {source !== undefined && <Quote source={source} line={line} column={column} />}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Quote({ source, line, column }: { source: string; line: number; column: number }) {
  const characters = [...source];
  const at = Math.max(0, column - 1);
  const part = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  return (
    <pre class="quote">
      <span class="hint">{line} │ </span>
      {part(at - quoteReach, at)}
      {column > 0 ? <mark>{part(at, at + 1) || " "}</mark> : part(at, at + 1)}
      {part(at + 1, at + quoteReach)}
    </pre>
  );
}

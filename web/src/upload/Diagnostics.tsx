import type { Diagnostic } from "gunheat-client";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";

interface DiagnosticsProps {
  diagnostics: Diagnostic[];
  /** Returns a function that moves the caret to a diagnostic, if its line is in the editor. */
  jumpTo?(diagnostic: Diagnostic): (() => void) | undefined;
}

/** How a build went, as in "The build failed with 2 errors". */
export function buildHeadline(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(isError).length;
  if (errors > 0) return `The build failed with ${plural(errors, "error")}`;
  return `It builds, with ${plural(diagnostics.length, "warning")}`;
}

export const isError = ({ severity }: Diagnostic): boolean => severity === "error";

/** As much of file:line:column as is known. */
export const placeOf = ({ file, line, column }: Diagnostic): string =>
  [file, line, line && column].filter(Boolean).join(":");

export function Diagnostics({ diagnostics, jumpTo }: DiagnosticsProps) {
  return (
    <section class={`diagnostics ${diagnostics.some(isError) ? "failed" : ""}`} aria-labelledby="diagnostics-title">
      <h2 id="diagnostics-title">
        <Icon name="warning" />
        {buildHeadline(diagnostics)}
      </h2>
      <ol>
        {diagnostics.map((diagnostic, index) => {
          const { severity, message } = diagnostic;
          const jump = jumpTo?.(diagnostic);
          return (
            <li key={index} class={severity}>
              <p>
                {jump ? (
                  <button type="button" class="place" title="Go to this line" onClick={jump}>
                    {placeOf(diagnostic)}
                  </button>
                ) : (
                  <span class="place">{placeOf(diagnostic)}</span>
                )}{" "}
                <b>{severity}:</b> {message}
              </p>
              <Quote diagnostic={diagnostic} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** The line that the server has quoted, with the column marked. */
function Quote({ diagnostic }: { diagnostic: Diagnostic }) {
  const { source, sourceOffset = 0, line, column } = diagnostic;
  if (!source) return null;
  const characters = [...source];
  const at = Math.max(0, column - 1 - sourceOffset);
  const marked = characters[at] ?? "";
  return (
    <pre class="quote">
      <span class="hint">{line} │ </span>
      {characters.slice(0, at).join("")}
      {column > 0 ? <mark>{marked || " "}</mark> : marked}
      {characters.slice(at + 1).join("")}
    </pre>
  );
}

import type { Language } from "gunheat-client";
import { sentence } from "./format.ts";

/** Says what each language that is not ready lacks, and the command that installs it. */
export function MissingLanguages({ languages }: { languages: Language[] }) {
  return (
    <dl class="missing-languages">
      {languages.map(({ language, title, problem, install }) => (
        <div key={language}>
          <dt>{title}</dt>
          <dd>
            {problem && sentence(problem)}
            {install && <code>{install}</code>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

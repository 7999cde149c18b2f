import type { BotFiles } from "gunheat-client";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { Code } from "../ui/Code.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Loaded, refusal } from "../ui/load.tsx";
import { Section } from "../ui/Page.tsx";

/** A version's files, or else those of the version that fights. */
export function Source({ id, version }: { id: string; version: number | undefined }) {
  const download = (
    <a class="button small" href={server.sourceUrl(id, version)} download>
      <Icon name="download" /> Download
    </a>
  );
  return (
    <Section title={version ? `Source of version ${version}` : "Source"} actions={download}>
      <Loaded load={() => server.botFiles(id, version).catch(refusal)}>
        {(found) => (typeof found === "string" ? <p class="blank">{found}</p> : <Files {...found} />)}
      </Loaded>
    </Section>
  );
}

function Files({ files, entry }: BotFiles) {
  const [path, setPath] = useState(entry);
  const file = files.find((candidate) => candidate.path === path) ?? files[0];
  return (
    <>
      {files.length > 1 && (
        <div class="form">
          <select aria-label="File" value={file?.path} onChange={(event) => setPath(event.currentTarget.value)}>
            {files.map((each) => (
              <option key={each.path} value={each.path}>
                {each.path}
              </option>
            ))}
          </select>
        </div>
      )}
      {file?.text === undefined ? (
        <p class="blank">This file is not text. It is in the download.</p>
      ) : (
        <Listing label={file.path} text={file.text} />
      )}
    </>
  );
}

export function Listing({ label, text }: { label: string; text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="source-listing night" aria-label={label} tabIndex={0}>
      <pre>
        <Code text={text} />
      </pre>
    </section>
  );
}

import type { BotFiles, PublicBot } from "gunheat-client";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { Code } from "../ui/Code.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Loaded, refusal } from "../ui/load.tsx";
import { Section } from "../ui/Page.tsx";
import { Changes } from "./Changes.tsx";

/** The versions that an owner can compare one with: the one before it, and the one that fights. */
function baselines(bot: PublicBot, version: number): number[] {
  const numbers = bot.mine ? new Set([version - 1, bot.version]) : [];
  return [...numbers].filter((number) => number > 0 && number !== version);
}

/** A version's files, or its changes from another. With no version, it shows the one that fights. */
export function Source({ bot, version }: { bot: PublicBot; version: number | undefined }) {
  const [from, setFrom] = useState(0);
  const others = baselines(bot, version ?? 0);
  const actions = (
    <>
      {others.length > 0 && (
        <select aria-label="What to show" value={from} onChange={(event) => setFrom(Number(event.currentTarget.value))}>
          <option value={0}>Its whole source</option>
          {others.map((number) => (
            <option key={number} value={number}>
              {`Changes from version ${number}${number === bot.version ? ", which fights" : ""}`}
            </option>
          ))}
        </select>
      )}
      <a class="button small" href={server.sourceUrl(bot.id, version)} download>
        <Icon name="download" /> Download
      </a>
    </>
  );
  return (
    <Section title={version ? `Source of version ${version}` : "Source"} actions={actions}>
      {version && others.includes(from) ? (
        <Changes id={bot.id} from={from} to={version} />
      ) : (
        <Loaded load={() => server.botFiles(bot.id, version).catch(refusal)}>
          {(found) => (typeof found === "string" ? <p class="blank">{found}</p> : <Files {...found} />)}
        </Loaded>
      )}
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

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTitle } from "./hooks.ts";

interface FrameProps {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A heading above a column of sections. */
export function Page({
  title,
  lead,
  narrow,
  actions,
  children,
}: FrameProps & { lead?: ComponentChildren; narrow?: boolean }) {
  useTitle(title);
  return (
    <div class={`sheet ${narrow ? "narrow" : ""}`}>
      <header class="sheet-header">
        <div>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, actions, children }: FrameProps) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** A section that can be searched by name. Its content is made anew for each search. */
export function SearchSection({ title, children }: { title: string; children(query?: string): ComponentChildren }) {
  const [query, setQuery] = useState("");
  const search = (
    <form
      class="actions search"
      onSubmit={(event) => {
        event.preventDefault();
        setQuery(String(new FormData(event.currentTarget).get("query")).trim());
      }}
    >
      <input
        type="search"
        name="query"
        aria-label={`Search ${title.toLowerCase()}`}
        placeholder="Part of a name"
        onInput={({ currentTarget }) => currentTarget.value === "" && setQuery("")}
      />
      <button type="submit" class="button small">
        Search
      </button>
    </form>
  );
  return (
    <Section title={title} actions={search}>
      <div key={query}>{children(query || undefined)}</div>
    </Section>
  );
}

interface PanelProps {
  title: string;
  id?: string;
  /** Shown beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A titled box. Unlike a Section, it is not a landmark for screen readers. */
export function Panel({ title, id, aside, children }: PanelProps) {
  return (
    <section class="panel" id={id}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

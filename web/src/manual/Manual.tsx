import { type ComponentChild, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { NotFound } from "../pages/NotFound.tsx";
import { Code } from "../ui/Code.tsx";
import { useTitle } from "../ui/hooks.ts";

interface Link {
  title: string;
  href: string;
}

/** What the gateway makes of one Markdown file. */
interface Page {
  title: string;
  html: string;
  sections: Link[];
  chapters: { title: string; pages: Link[] }[];
}

export async function manualPage(path: string): Promise<ComponentChild> {
  const answer = await fetch(`${path}.json`);
  if (answer.status === 404) return <NotFound />;
  return <Manual page={await answer.json()} />;
}

function Manual({ page }: { page: Page }) {
  useTitle(page.title);
  const order = page.chapters.flatMap((chapter) => chapter.pages);
  const place = order.findIndex(({ href }) => href === location.pathname);
  const previous = order[place - 1];
  const next = order[place + 1];
  return (
    <div class="manual">
      <Contents page={page} />
      <div>
        <Prose html={page.html} />
        <nav class="manual-turn" aria-label="Neighbouring pages">
          {previous && (
            <a href={previous.href} rel="prev">
              ← {previous.title}
            </a>
          )}
          {next && (
            <a href={next.href} rel="next">
              {next.title} →
            </a>
          )}
        </nav>
      </div>
    </div>
  );
}

/** Every page, with the sections of this one. It is folded away where there is no room beside the text. */
function Contents({ page }: { page: Page }) {
  const list = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (current) list.current?.scrollTo(0, current.offsetTop - innerHeight / 3);
  }, []);
  return (
    <details class="manual-contents" ref={list} open={matchMedia("(min-width: 901px)").matches}>
      <summary>Contents</summary>
      <nav aria-label="Manual">
        {page.chapters.map(({ title, pages }) => (
          <div key={title}>
            <b>{title}</b>
            <Links links={pages} sections={page.sections} />
          </div>
        ))}
      </nav>
    </details>
  );
}

function Links({ links, sections = [] }: { links: Link[]; sections?: Link[] }) {
  return (
    <ul>
      {links.map(({ title, href }) => {
        const current = href === location.pathname;
        return (
          <li key={href}>
            <a href={href} aria-current={current ? "page" : undefined}>
              {title}
            </a>
            {current && <Links links={sections} />}
          </li>
        );
      })}
    </ul>
  );
}

const colouredCode = ["js", "ts", "python", "c", "cpp", "go", "rust", "java", "json"]
  .map((language) => `code.language-${language}`)
  .join();

/** The HTML is made from gunheat's own files, and holds nothing that a user wrote. */
function Prose({ html }: { html: string }) {
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const root = article.current as HTMLElement;
    root.innerHTML = html;
    for (const code of root.querySelectorAll(colouredCode)) {
      const block = code.parentElement as HTMLElement;
      code.remove();
      render(<Code text={code.textContent ?? ""} />, block);
    }
    for (const block of root.querySelectorAll("pre")) block.className = "night";
    // A keyboard must be able to scroll whatever is too wide.
    for (const wide of root.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
    // The browser looked for the section before it was there. Fonts move it, so wait for them.
    void document.fonts.ready.then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
  }, [html]);
  return <article class="prose" ref={article} />;
}

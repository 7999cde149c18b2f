import type { ComponentChildren } from "preact";
import { useOnline } from "./hooks.ts";
import { IconButton } from "./Icon.tsx";
import { recall, remember } from "./storage.ts";
import { currentIf, Visitor } from "./Visitor.tsx";

const links = [
  { href: "/studio", title: "Studio" },
  { href: "/learn", title: "Learn" },
  { href: "/bots", title: "Bots" },
  { href: "/battles", title: "Battles" },
  { href: "/rooms", title: "Rooms" },
  { href: "/ladders", title: "Ladders" },
  { href: "/compare", title: "Compare" },
  { href: "/tournaments", title: "Tournaments" },
  { href: "/manual", title: "Manual" },
];

const root = document.documentElement;
const systemTheme = matchMedia("(prefers-color-scheme: light)");

// The style sheet follows the system until the visitor chooses otherwise.
root.dataset.theme = recall("theme") ?? "";

function switchTheme(): void {
  const current = root.dataset.theme || (systemTheme.matches ? "light" : "dark");
  root.dataset.theme = current === "light" ? "dark" : "light";
  remember("theme", root.dataset.theme);
}

export function Layout({ children }: { children: ComponentChildren }) {
  const online = useOnline();
  return (
    <>
      <header class="masthead">
        <a class="wordmark" href="/">
          <svg viewBox="3 3 26 26" aria-hidden="true">
            <g transform="rotate(40 16 16)">
              <path class="wordmark-treads" d="M6.5 10h4.5v17H6.5zM21 10h4.5v17H21z" />
              <path class="wordmark-hull" d="M12 12h8v13h-8z" />
              <path class="wordmark-gun" d="M14.5 1h3v14.3a4 4 0 1 1-3 0z" />
            </g>
          </svg>
          <span>
            gun<em>heat</em>
          </span>
        </a>
        <nav aria-label="Site">
          {links.map(({ href, title }) => (
            <a key={href} href={href} aria-current={currentIf(href)}>
              {title}
            </a>
          ))}
        </nav>
        <nav class="corner" aria-label="You">
          <Visitor />
          <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
        </nav>
      </header>
      <div role="status">
        {!online && <p class="offline">You are offline. This page will carry on when the network is back.</p>}
      </div>
      <main>{children}</main>
      <footer class="colophon">
        <a href="/upload">Upload form</a>
        <a href="/replay">Replay files</a>
        <a href="/status">Server status</a>
        <a href="/api/v1/docs">API reference</a>
      </footer>
    </>
  );
}

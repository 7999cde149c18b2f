import type { ComponentChildren } from "preact";
import { useTitle } from "./hooks.ts";

interface NoticeProps {
  title: string;
  children: ComponentChildren;
  actions?: ComponentChildren;
}

const defaultActions = (
  <>
    <a class="button primary" href="/upload">
      Upload a bot
    </a>
    <a class="button" href="/">
      Front page
    </a>
  </>
);

/** A whole page that explains why there is nothing to show. */
export function Notice({ title, children, actions = defaultActions }: NoticeProps) {
  useTitle(title);
  return (
    <section class="notice">
      <Radar />
      <h1>{title}</h1>
      <p>{children}</p>
      <div class="actions">{actions}</div>
    </section>
  );
}

/** A sweeping radar screen: the sign for waiting, and for finding nothing. */
export function Radar() {
  return <div class="radar" aria-hidden="true" />;
}

import { type ComponentChild, render } from "preact";
import { Home } from "./pages/Home.tsx";
import { NotFound } from "./pages/NotFound.tsx";
import { Replay } from "./pages/Replay.tsx";
import { Watch } from "./pages/Watch.tsx";
import { Layout } from "./ui/Layout.tsx";
import { Notice } from "./ui/Notice.tsx";

/** Links are ordinary page loads. A page behind import() costs nothing until it is opened. */
async function pageFor(path: string): Promise<ComponentChild> {
  const token = /^\/watch\/([^/]+)\/?$/.exec(path)?.[1];
  if (token) return <Watch token={token} />;
  if (/^\/(ladders|compare|tournaments|join)\b/.test(path))
    return import("./league/pages.tsx").then(({ leaguePage }) => leaguePage(path));
  switch (path) {
    case "/":
      return <Home />;
    case "/studio":
      return import("./studio/Studio.tsx").then(({ studioPage }) => studioPage());
    case "/replay":
      return <Replay />;
    case "/upload":
      return import("./pages/Upload.tsx").then(({ Upload }) => <Upload />);
    case "/status":
      return import("./pages/Status.tsx").then(({ Status }) => <Status />);
    default:
      return <NotFound />;
  }
}

const page = await pageFor(location.pathname).catch(() => (
  <Notice
    title="This page did not load"
    actions={
      <a class="button primary" href={location.href}>
        Try again
      </a>
    }
  >
    The connection dropped, or the server has just been upgraded.
  </Notice>
));
render(<Layout>{page}</Layout>, document.getElementById("app") as HTMLElement);

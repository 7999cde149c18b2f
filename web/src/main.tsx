import type { ComponentChild } from "preact";
import { Home } from "./pages/Home.tsx";
import { NotFound } from "./pages/NotFound.tsx";
import { Replay } from "./pages/Replay.tsx";
import { Watch } from "./pages/Watch.tsx";
import { Layout } from "./ui/Layout.tsx";
import { mount } from "./ui/mount.ts";
import { Notice } from "./ui/Notice.tsx";
import { followSessions } from "./ui/storage.ts";

/** Links are ordinary page loads. A page behind import() costs nothing until it is opened. */
async function pageFor(path: string): Promise<ComponentChild> {
  const token = /^\/watch\/([^/]+)\/?$/.exec(path)?.[1];
  if (token) return <Watch token={token} />;
  if (/^\/(ladders|compare|tournaments|join)\b/.test(path)) {
    return import("./league/pages.tsx").then(({ leaguePage }) => leaguePage(path));
  }
  if (/^\/manual(\/[\w-]+)?$/.test(path)) {
    return import("./manual/Manual.tsx").then(({ manualPage }) => manualPage(path));
  }
  const [, area, id, name, ...rest] = path.split("/").map(decodeURIComponent);
  if (area === "learn" && id && name === undefined) {
    return import("./learn/Lesson.tsx").then(({ LessonPage }) => <LessonPage id={id} />);
  }
  if (area === "battles" && id && name === undefined) {
    return import("./battles/Battle.tsx").then(({ BattlePage }) => <BattlePage id={id} />);
  }
  if (area === "rooms" && id && name === undefined) {
    return import("./rooms/RoomPage.tsx").then(({ RoomPage }) => <RoomPage id={id} />);
  }
  if (area === "bots" && id && name && rest.length === 0) {
    return import("./bots/Bot.tsx").then(({ BotPage }) => <BotPage owner={id} name={name} />);
  }
  switch (path) {
    case "/":
      return <Home />;
    case "/studio":
      return import("./studio/Studio.tsx").then(({ studioPage }) => studioPage());
    case "/replay":
      return <Replay />;
    case "/upload":
      return import("./upload/Upload.tsx").then(({ Upload }) => <Upload />);
    case "/status":
      return import("./pages/Status.tsx").then(({ Status }) => <Status />);
    case "/learn":
      return import("./learn/Course.tsx").then(({ Course }) => <Course />);
    case "/bots":
      return import("./bots/Bots.tsx").then(({ Bots }) => <Bots />);
    case "/house":
      return import("./house/House.tsx").then(({ House }) => <House />);
    case "/battles":
      return import("./battles/Battles.tsx").then(({ Battles }) => <Battles />);
    case "/rooms":
      return import("./rooms/RoomList.tsx").then(({ RoomList }) => <RoomList />);
    case "/signin":
      return import("./account/SignIn.tsx").then(({ SignIn }) => <SignIn />);
    case "/signup":
      return import("./account/SignIn.tsx").then(({ SignUp }) => <SignUp />);
    case "/setup":
      return import("./account/SignIn.tsx").then(({ Setup }) => <Setup />);
    case "/reset":
      return import("./account/SignIn.tsx").then(({ Reset }) => <Reset />);
    case "/account":
      return import("./account/Account.tsx").then(({ Account }) => <Account />);
    case "/mailbox":
      return import("./account/Mailbox.tsx").then(({ Mailbox }) => <Mailbox />);
    case "/admin":
      return import("./account/Admin.tsx").then(({ Admin }) => <Admin />);
    case "/admin/load":
      return import("./load/Load.tsx").then(({ Load }) => <Load />);
    default:
      return <NotFound />;
  }
}

followSessions();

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
mount(<Layout>{page}</Layout>);

import type { Me, Message } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { linkToBattle, linkToBot } from "../bots/links.ts";
import { server } from "../server.ts";
import { sentence } from "../ui/format.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { Paged } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { When } from "../ui/When.tsx";
import { SignedIn } from "./Entrance.tsx";

const pageSize = 50;

export function Mailbox() {
  return <SignedIn to="read your messages">{(me) => <Letters me={me} />}</SignedIn>;
}

/** The page that ends at a seq, newest first. Read messages expire from the oldest, so a short page is the last. */
async function pageUpTo(last: number) {
  const after = Math.max(0, last - pageSize);
  const items = (await server.messages(after, pageSize)).filter(({ seq }) => seq <= last).reverse();
  return { items, next: after > 0 && items.length === pageSize ? String(after) : undefined };
}

function Letters({ me: { mailbox: opened } }: { me: Me }) {
  const [arrived, setArrived] = useState<Message[]>([]);
  useEffect(() => {
    const onMessages = (messages: Message[]) => setArrived((earlier) => [...messages.toReversed(), ...earlier]);
    const mailbox = server.mailbox({ after: opened.newest, onMessages });
    return () => mailbox.close();
  }, [opened]);

  const newest = arrived[0]?.seq ?? opened.newest;
  useEffect(() => {
    // What arrives in a hidden tab has not been read. If marking fails, the messages only stay unread.
    const mark = () => void (!document.hidden && newest > opened.read && server.markRead(newest).catch(() => {}));
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [newest, opened]);

  const letters = (messages: Message[]) => (
    <ul class="rows letters">
      {messages.map((message) => (
        <Letter key={message.seq} message={message} fresh={message.seq > opened.read} />
      ))}
    </ul>
  );
  return (
    <Page title="Mailbox" lead="Results, builds and whatever your bots have to tell you wait here while you are away.">
      <Section title="Newest first">
        <div aria-live="polite">{arrived.length > 0 && letters(arrived)}</div>
        {(opened.newest > 0 || arrived.length === 0) && (
          <Paged load={(last) => pageUpTo(Number(last ?? opened.newest))} empty="There are no messages.">
            {letters}
          </Paged>
        )}
      </Section>
    </Page>
  );
}

function Letter({ message, fresh }: { message: Message; fresh: boolean }) {
  const { icon, href, title } = summary(message);
  const { reason, text, data } = message;
  const written = text ?? (data === undefined ? undefined : JSON.stringify(data));
  return (
    <li class={fresh ? "fresh" : ""}>
      <Icon name={icon} />
      <div class="row-main">
        {href ? <a href={href}>{title}</a> : title} {fresh && <span class="chip">New</span>}
        {reason && <p class="hint">{sentence(reason)}</p>}
        {written !== undefined && <pre>{written}</pre>}
      </div>
      <span class="hint">
        <When at={message.at} />
      </span>
    </li>
  );
}

function summary(message: Message): { icon: IconName; href?: string; title: ComponentChildren } {
  const { type, battle = "", bot = "", version, state, ladder = "", comparison = "", tournament = "" } = message;
  const about = (words: string) => [<bdi key="bot">{bot.split("/").at(-1) || "Your bot"}</bdi>, words];
  switch (type) {
    case "result":
      return { icon: "trophy", href: linkToBattle(battle), title: "Your battle has its result" };
    case "failed":
      return { icon: "warning", href: linkToBattle(battle), title: "Your battle failed" };
    case "build":
      return state === "ready"
        ? { icon: "check", href: linkToBot(bot), title: about(`, version ${version}, is built`) }
        : { icon: "warning", href: linkToBot(bot), title: about(`, version ${version}, did not build`) };
    case "message":
      return { icon: "mail", href: linkToBattle(battle), title: about(" wrote to you") };
    case "parked":
      return { icon: "warning", href: `/ladders/${ladder}`, title: about(` was set aside by the ${ladder} ladder`) };
    case "comparison":
      return { icon: "target", href: `/compare/${comparison}`, title: "Your comparison has ended" };
    case "tournament":
      return { icon: "trophy", href: `/tournaments/${tournament}`, title: "A tournament has ended" };
    default:
      return { icon: "mail", title: `A message of the type ${type}` };
  }
}

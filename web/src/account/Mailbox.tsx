import type { Me, Message } from "gunheat-client";
import { useEffect, useState } from "preact/hooks";
import { server } from "../server.ts";
import { sentence } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Paged } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { When } from "../ui/When.tsx";
import { SignedIn } from "./SignIn.tsx";
import { summary, wordsAndNames } from "./summary.ts";

const pageSize = 50;

export function Mailbox() {
  return <SignedIn to="read your messages">{(me) => <MessageList me={me} />}</SignedIn>;
}

/** The page that ends at a seq, newest first. Read messages expire from the oldest, so a short page is the last. */
async function pageUpTo(last: number) {
  const after = Math.max(0, last - pageSize);
  const items = (await server.messages(after, pageSize)).filter(({ seq }) => seq <= last).reverse();
  return { items, next: after > 0 && items.length === pageSize ? String(after) : undefined };
}

function MessageList({ me: { mailbox: opened } }: { me: Me }) {
  const [arrived, setArrived] = useState<Message[]>([]);
  useEffect(() => {
    const onMessages = (messages: Message[]) => setArrived((earlier) => [...messages.toReversed(), ...earlier]);
    const mailbox = server.mailbox({ after: opened.newest, onMessages });
    return () => mailbox.close();
  }, [opened]);

  const newest = arrived[0]?.seq ?? opened.newest;
  useEffect(() => {
    // What arrives in a hidden tab has not been read. If marking fails, the messages only stay unread.
    function mark() {
      if (!document.hidden && newest > opened.read) server.markRead(newest).catch(() => {});
    }
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [newest, opened]);

  const listOf = (messages: Message[]) => (
    <ul class="rows letters">
      {messages.map((message) => (
        <MessageRow key={message.seq} message={message} fresh={message.seq > opened.read} />
      ))}
    </ul>
  );
  return (
    <Page title="Mailbox" lead="Results, builds and whatever your bots have to tell you wait here while you are away.">
      <Section title="Newest first">
        <div aria-live="polite">{arrived.length > 0 && listOf(arrived)}</div>
        {(opened.newest > 0 || arrived.length === 0) && (
          <Paged load={(last) => pageUpTo(Number(last ?? opened.newest))} empty="There are no messages.">
            {listOf}
          </Paged>
        )}
      </Section>
    </Page>
  );
}

function MessageRow({ message, fresh }: { message: Message; fresh: boolean }) {
  const { icon, href, title, detail } = summary(message);
  const { reason, text, data } = message;
  const written = text ?? (data === undefined ? undefined : JSON.stringify(data));
  return (
    <li class={fresh ? "fresh" : ""}>
      <Icon name={icon} />
      <div class="row-main">
        {href ? <a href={href}>{withNames(title)}</a> : withNames(title)} {fresh && <span class="chip">New</span>}
        {detail && <p class="hint">{withNames(detail)}</p>}
        {reason && <p class="hint">{sentence(reason)}</p>}
        {written !== undefined && <pre>{written}</pre>}
      </div>
      <span class="hint">
        <When at={message.at} />
      </span>
    </li>
  );
}

function withNames(text: string) {
  return wordsAndNames(text).map((piece, i) => (i % 2 === 1 ? <bdi key={i}>{piece}</bdi> : piece));
}

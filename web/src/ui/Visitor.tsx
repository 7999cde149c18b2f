import { ApiError, type MailboxMarks, type Me } from "gunheat-client";
import { useEffect, useState } from "preact/hooks";
import { markShownAsRead } from "../account/autoRead.ts";
import { adoptVisitorDrafts } from "../drafts/store.ts";
import { server, session } from "../server.ts";
import { useFetched } from "./hooks.ts";
import { Icon } from "./Icon.tsx";

/** The address of a page that signs someone in, and then comes back here. */
export function linkBack(path: "/signin" | "/signup"): string {
  const entering = ["/signin", "/signup", "/setup", "/reset"].includes(location.pathname);
  return entering ? path + location.search : `${path}?next=${encodeURIComponent(location.pathname + location.search)}`;
}

export const currentIf = (href: string) =>
  location.pathname === href || location.pathname.startsWith(`${href}/`) ? "page" : undefined;

/** For catch(): treats a banned user as signed out, so that they still get the link to sign in. */
export function undefinedIfBanned(error: unknown): undefined {
  if (error instanceof ApiError && error.status === 403) return undefined;
  throw error;
}

/** Each call makes a new function, which has useFetched ask the server again. */
const asker = () => async () => {
  const me = await server.me().catch(undefinedIfBanned);
  if (me) adoptVisitorDrafts(me.key);
  return me ?? null;
};

/** The header's corner: a way to sign in, or the mailbox and the account. */
export function Visitor() {
  const [ask, setAsk] = useState(asker);
  const me = useFetched(ask).value;
  useEffect(() => {
    const askAgain = () => setAsk(asker);
    session.addEventListener("change", askAgain);
    return () => session.removeEventListener("change", askAgain);
  }, []);
  if (me === undefined) return null;
  if (me === null) return <a href={linkBack("/signin")}>Sign in</a>;
  return (
    <>
      <MailboxLink me={me} />
      <a class="visitor" href="/account" aria-current={currentIf("/account")}>
        <span class="unseen">Account: </span>
        <bdi>{me.guest ? "Guest" : me.name}</bdi>
      </a>
    </>
  );
}

function MailboxLink({ me }: { me: Me }) {
  const [marks, setMarks] = useState<MailboxMarks>(me.mailbox);
  useEffect(() => {
    const onFailed = () => session.dispatchEvent(new Event("change"));
    let inTurn = Promise.resolve();
    const onMarks = (heard: MailboxMarks) => {
      inTurn = inTurn.then(() => markShownAsRead(heard)).then(setMarks, () => setMarks(heard));
    };
    const mailbox = server.mailbox({ after: me.mailbox.newest, onMarks, onFailed });
    return () => mailbox.close();
  }, [me.mailbox.newest]);
  const unread = marks.newest - marks.read;
  const label = unread > 0 ? `Mailbox, ${unread} unread` : "Mailbox";
  return (
    <a class="mailbox-link" href="/mailbox" aria-label={label} title={label} aria-current={currentIf("/mailbox")}>
      <Icon name="mail" />
      {unread > 0 && <span class="unread">{unread > 99 ? "99+" : unread}</span>}
    </a>
  );
}

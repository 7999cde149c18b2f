import { type Account, type Belongings, Client, type Me, type Merged, type User } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { forgetDrafts, moveDrafts, unsavedDrafts } from "../drafts/store.ts";
import { server } from "../server.ts";
import { Form } from "../ui/Form.tsx";
import { list, messageOf, plural, whole } from "../ui/format.ts";
import { Loaded } from "../ui/load.tsx";
import { endSession } from "../ui/storage.ts";
import { undefinedIfBanned } from "../ui/Visitor.tsx";

type Fields = (name: string) => string;

interface SignInFormProps {
  /** The words on its button. */
  submit: string;
  /** Signs in through the account that it is given, which may not be the page's own. */
  enter(account: Account, field: Fields): Promise<User>;
  /** Turns the guest into the account, which then needs no merge. */
  convertGuest?(field: Fields): Promise<User>;
  /** Is said if entering worked, but the guest's things could not be brought along. */
  ifMergeFails?: string;
  onEntered(): void;
  children: ComponentChildren;
}

/** A client that can sign in while the page's cookie stays the guest's. */
export const secondClient = () => new Client(location.origin, { cookie: false });

/** A form that signs in to an account or makes one, and offers a guest to bring everything along. */
export function SignInForm(props: SignInFormProps) {
  return <Loaded load={loadVisitor}>{(visitor) => <LoadedForm {...props} {...visitor} />}</Loaded>;
}

async function loadVisitor(): Promise<{ me?: Me; things: string[] }> {
  const me = await server.me().catch(undefinedIfBanned);
  if (!me?.guest) return { me, things: [] };
  return { me, things: describe(await server.account.belongings(), unsavedDrafts(me.key).length) };
}

function describe(has: Belongings, drafts: number): string[] {
  const counted: [number, string][] = [
    [has.bots, plural(has.bots, "bot")],
    [drafts, plural(drafts, "unsaved draft")],
    [has.battles, plural(has.battles, "battle")],
    [has.ladderEntries, `${whole(has.ladderEntries)} ladder ${has.ladderEntries === 1 ? "entry" : "entries"}`],
    [has.comparisons, plural(has.comparisons, "comparison")],
    [has.tournaments, plural(has.tournaments, "tournament")],
    [has.lessons, plural(has.lessons, "passed lesson")],
    [has.rooms, plural(has.rooms, "room")],
    [has.messages, plural(has.messages, "message")],
  ];
  return counted.filter(([count]) => count > 0).map(([, words]) => words);
}

function LoadedForm({ me, things, ...props }: SignInFormProps & { me?: Me; things: string[] }) {
  const [bring, setBring] = useState(true);
  const [renamed, setRenamed] = useState<Merged["renamedBots"]>();

  async function enterAndBring(guest: Me, field: Fields) {
    if (props.convertGuest) return props.convertGuest(field).then(props.onEntered);
    const second = secondClient();
    await props.enter(second.account, field);
    const merged = await server.account.merge(second.token ?? "").catch((error) => {
      throw new Error(`${messageOf(error)} ${props.ifMergeFails ?? "You are still the guest."}`);
    });
    endSession("changed", () => moveDrafts(guest.key, merged.key));
    if (merged.renamedBots.length > 0) setRenamed(merged.renamedBots);
    else props.onEntered();
  }

  async function enterAlone(field: Fields) {
    const user = await props.enter(server.account, field);
    // Nobody can be the guest again, so their drafts would stay in the browser for ever.
    if (me && me.key !== user.key) endSession("changed", () => me.guest && forgetDrafts(me.key));
    props.onEntered();
  }

  if (renamed) return <Renamed bots={renamed} onDone={props.onEntered} />;
  const send = (field: Fields) => (me?.guest && bring ? enterAndBring(me, field) : enterAlone(field));
  return (
    <Form submit={props.submit} tone="primary" onSubmit={send}>
      {props.children}
      {things.length > 0 && (
        <div class="setting">
          <input
            id="bring"
            type="checkbox"
            aria-describedby="bring-hint"
            checked={bring}
            onChange={(event) => setBring(event.currentTarget.checked)}
          />
          <div>
            <label for="bring">
              <b>Bring along what I have as a guest</b>
            </label>
            <span id="bring-hint" class="hint">
              {list(things)}. {!props.convertGuest && "Nothing in the account is replaced. "}Untick this if the guest
              was someone else.
            </span>
          </div>
        </div>
      )}
      {!bring && (
        <p class="callout" role="status">
          It all stays with the guest, whom nobody can be again, and is deleted when the guest expires. You could no
          longer run the guest's tournaments or change its entries, and its drafts leave this browser now.
        </p>
      )}
    </Form>
  );
}

function Renamed({ bots, onDone }: { bots: Merged["renamedBots"]; onDone(): void }) {
  return (
    <Form submit="Continue" tone="primary" onSubmit={async () => onDone()}>
      <p role="status">Everything has come along. Your account already had some of the bots' names, so:</p>
      <ul>
        {bots.map(({ from, to }) => (
          <li key={from}>
            The guest's <bdi>{from}</bdi> is now <bdi>{to}</bdi>.
          </li>
        ))}
      </ul>
    </Form>
  );
}

// Signing out and deleting the account, which both take the user's drafts out of the browser.

import type { Me } from "gunheat-client";
import { useState } from "preact/hooks";
import { forgetDrafts, unsavedDrafts } from "../drafts/store.ts";
import { unclaimedDrafts } from "../drafts/unclaimed.ts";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { DialogButton, Field, Form } from "../ui/Form.tsx";
import { list } from "../ui/format.ts";
import { endSession, forgetAllBut } from "../ui/storage.ts";

/** The theme is the computer's. Another user's drafts wait for that user, and nobody else is shown them. */
const stays = (key: string) => key === "theme" || (key.startsWith("user/") && !key.startsWith("user/visitor-"));

function leaveBrowser(me: Me): void {
  endSession("left", () => {
    forgetDrafts(me.key);
    forgetAllBut(stays);
  });
  location.replace("/");
}

async function signOut(me: Me): Promise<void> {
  await server.account.signOut();
  leaveBrowser(me);
}

/** A draft with no known owner may well be this user's, so it goes with theirs. */
function draftsAtRisk(me: Me): string[] {
  return [...new Set([...unsavedDrafts(me.key), ...unclaimedDrafts().map(({ draft }) => draft.name)])];
}

function UnsavedWork({ me }: { me: Me }) {
  const names = draftsAtRisk(me);
  if (names.length === 0) return null;
  return (
    <p class="callout">
      Only this browser has the latest changes to <bdi>{list(names)}</bdi>, and they will be removed from it. To keep
      them, go to the <a href="/studio">studio</a> first.
    </p>
  );
}

export function SignOut({ me }: { me: Me }) {
  const [asking, setAsking] = useState(false);
  async function begin() {
    if (me.guest || draftsAtRisk(me).length > 0) setAsking(true);
    else await signOut(me);
  }
  const title = me.guest ? "Sign out for good?" : "Lose your unsaved work?";
  const submit = me.guest ? "Sign out for good" : "Remove it and sign out";
  return (
    <>
      <Action run={begin}>Sign out</Action>
      {asking && (
        <Dialog title={title} class="ask" onClose={() => setAsking(false)}>
          <Form tone="danger" submit={submit} onSubmit={() => signOut(me)}>
            {me.guest && <p>A guest has no password, so you could never get back to your bots and battles.</p>}
            <UnsavedWork me={me} />
            {!me.guest && <p>Running a draft saves it to your account.</p>}
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function DeleteAccount({ me }: { me: Me }) {
  async function erase(password: string) {
    await server.account.delete(password || undefined);
    leaveBrowser(me);
  }
  return (
    <DialogButton
      opener="Delete my account"
      title="Delete your account?"
      submit="Delete it for good"
      tone="danger"
      onSubmit={(field) => erase(field("password"))}
    >
      <p>
        Your bots, drafts, battles, lessons, tokens and messages go with it. Battles and tournaments in which others
        took part keep their results. This cannot be undone.
      </p>
      <UnsavedWork me={me} />
      {!me.guest && (
        <Field label="Your password" name="password" type="password" autocomplete="current-password" autofocus />
      )}
    </DialogButton>
  );
}

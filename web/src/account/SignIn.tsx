// The pages for signing in, signing up, becoming the first admin and resetting a password.

import { type Account, ApiError, type Me, type User } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { server } from "../server.ts";
import { Field } from "../ui/Form.tsx";
import { isFinal } from "../ui/hooks.ts";
import { Loaded } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Page } from "../ui/Page.tsx";
import { RefusedPage, SignInLinks } from "../ui/Refused.tsx";
import { linkBack, undefinedIfBanned } from "../ui/Visitor.tsx";
import { SignInForm, secondClient } from "./SignInForm.tsx";

/** Goes back to where the visitor came from, if that is on this server. */
function returnToPage(): void {
  const next = new URL(location.origin);
  const asked = new URLSearchParams(location.search).get("next") ?? "/bots";
  const target = URL.canParse(asked, next) ? new URL(asked, next) : next;
  location.replace(target.origin === next.origin ? target : next);
}

const NameField = () => (
  <Field label="Name" name="name" autocomplete="username" autocapitalize="none" spellcheck={false} autofocus />
);

export function NewPassword({ label = "Password" }: { label?: string }) {
  const hint = "At least 8 characters. There is no e-mail: if you forget it, only an admin can let you in.";
  return <Field label={label} name="password" type="password" autocomplete="new-password" minLength={8} hint={hint} />;
}

function FormPage({ title, lead, children }: { title: string; lead?: ComponentChildren; children: ComponentChildren }) {
  return (
    <Page narrow title={title} lead={lead}>
      <div class="panel">{children}</div>
    </Page>
  );
}

/** Shows a page to whoever is signed in, and to others the way in. */
export function SignedIn({ to, children }: { to: string; children(me: Me): ComponentChildren }) {
  const load = () => server.me().catch((error) => (isFinal(error) ? error : Promise.reject(error)));
  function show(me: Me | ApiError | undefined) {
    if (me instanceof ApiError) return <RefusedPage by={me} />;
    if (me) return children(me);
    return (
      <Notice title="You are not signed in" actions={<SignInLinks />}>
        Sign in to {to}.
      </Notice>
    );
  }
  return <Loaded load={load}>{show}</Loaded>;
}

export function SignIn() {
  return (
    <Loaded load={() => server.policy()}>
      {(policy) => (
        <FormPage title="Sign in">
          <SignInForm
            submit="Sign in"
            enter={(account, field) => account.signIn(field("name").trim(), field("password"))}
            onEntered={returnToPage}
          >
            <NameField />
            <Field label="Password" name="password" type="password" autocomplete="current-password" />
          </SignInForm>
          <footer class="hint">
            <p>
              {policy.registration ? (
                <a href={linkBack("/signup")}>Make an account</a>
              ) : (
                "This server takes no new accounts"
              )}
              . If you have forgotten your password, ask an admin for a link.
            </p>
          </footer>
        </FormPage>
      )}
    </Loaded>
  );
}

/** Makes an account with nothing in it. Sent with a guest's cookie, the request would turn the guest into the account. */
async function registerApart(account: Account, name: string, password: string): Promise<User> {
  const second = secondClient().account;
  await second.register(name, password);
  await second.signOut();
  return account.signIn(name, password);
}

export function SignUp() {
  const signIn = (
    <a class="button primary" href={linkBack("/signin")}>
      Sign in
    </a>
  );
  const lead = (me: Me | undefined) =>
    me?.guest
      ? "You keep your bots, battles, lessons and drafts, and can reach them from any browser."
      : "A name and a password are all that it takes.";
  return (
    <Loaded load={() => Promise.all([server.me().catch(undefinedIfBanned), server.policy()])}>
      {([me, policy]) =>
        policy.registration ? (
          <FormPage title="Make an account" lead={lead(me)}>
            <SignInForm
              submit="Make my account"
              enter={(account, field) =>
                me?.guest
                  ? registerApart(account, field("name").trim(), field("password"))
                  : account.register(field("name").trim(), field("password"))
              }
              convertGuest={(field) => server.account.register(field("name").trim(), field("password"))}
              onEntered={returnToPage}
            >
              <NameField />
              <NewPassword />
            </SignInForm>
            <footer class="hint">
              <p>
                Have one already? <a href={linkBack("/signin")}>Sign in</a>.
              </p>
            </footer>
          </FormPage>
        ) : (
          <Notice title="Registration is closed" actions={signIn}>
            This server takes no new accounts.{" "}
            {policy.guests ? "You can still play as a guest." : "Ask whoever runs it."}
          </Notice>
        )
      }
    </Loaded>
  );
}

/** A one-time link has its secret after the #, which no log or referrer gets. */
function WithLinkSecret({ children }: { children(secret: string): ComponentChildren }) {
  const secret = location.hash.slice(1);
  if (secret) return children(secret);
  return <Notice title="This link is not whole">It needs the part after the #. Copy all of it, and try again.</Notice>;
}

export function Setup() {
  return (
    <WithLinkSecret>
      {(secret) => (
        <FormPage title="Become the admin" lead="Make an account, or give the name and password of one that you have.">
          <SignInForm
            submit="Become the admin"
            enter={async (account, field) => {
              // Sent with a guest's cookie, this would turn the guest into the account, even if they chose
              // not to bring their things. So a client with no cookie makes the account.
              const second = secondClient().account;
              const { name } = await second.becomeAdmin(secret, field("name").trim(), field("password"));
              await second.signOut();
              return account.signIn(name, field("password"));
            }}
            ifMergeFails="The account is an admin now, so use the page Sign in from here on."
            onEntered={() => location.replace("/admin")}
          >
            <NameField />
            <NewPassword />
          </SignInForm>
        </FormPage>
      )}
    </WithLinkSecret>
  );
}

export function Reset() {
  return (
    <WithLinkSecret>
      {(secret) => (
        <FormPage title="Choose a new password" lead="This link works once.">
          <SignInForm
            submit="Set it and sign in"
            enter={(account, field) => account.resetPassword(secret, field("password"))}
            ifMergeFails="Your new password is set, so use the page Sign in from here on."
            onEntered={() => location.replace("/account")}
          >
            <NewPassword label="New password" />
          </SignInForm>
        </FormPage>
      )}
    </WithLinkSecret>
  );
}

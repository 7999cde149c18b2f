import type { Me } from "gunheat-client";
import { useState } from "preact/hooks";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { DialogButton, Field, Form } from "../ui/Form.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Paged } from "../ui/load.tsx";
import { Page, Section } from "../ui/Page.tsx";
import { linkBack } from "../ui/Visitor.tsx";
import { When } from "../ui/When.tsx";
import { ClearHistory, Quotas } from "./Quotas.tsx";
import { NewPassword, SignedIn } from "./SignIn.tsx";
import { DeleteAccount, SignOut } from "./SignOut.tsx";

export function Account() {
  return (
    <SignedIn to="see your account">{(me) => (me.guest ? <Guest me={me} /> : <AccountHolder me={me} />)}</SignedIn>
  );
}

function Guest({ me }: { me: Me }) {
  return (
    <Page title="You are a guest" lead={`Others see you as ${me.name}.`} actions={<SignOut me={me} />}>
      <Section title="Keep your work">
        <div class="form">
          <p>
            A guest lives in one browser, and expires when idle. An account keeps your bots, battles and lessons, and
            needs no e-mail. If you have one already, sign in and bring it all along.
          </p>
          <div class="actions">
            <a class="button primary" href={linkBack("/signup")}>
              Make an account
            </a>
            <a class="button" href={linkBack("/signin")}>
              Sign in
            </a>
          </div>
        </div>
      </Section>
      <div class="columns">
        <Tokens />
        <Data me={me} />
      </div>
    </Page>
  );
}

function AccountHolder({ me }: { me: Me }) {
  const actions = (
    <>
      {me.admin && (
        <a class="button small" href="/admin">
          Run this server
        </a>
      )}
      <SignOut me={me} />
    </>
  );
  return (
    <Page title={me.name} lead={me.admin ? "Your account. You are an admin." : "Your account."} actions={actions}>
      <div class="columns">
        <Section title="Password">
          <Form
            submit="Change my password"
            done="It is changed."
            onSubmit={(field) => server.account.changePassword(field("current"), field("password"))}
          >
            <input hidden readOnly autocomplete="username" value={me.name} />
            <Field label="Current password" name="current" type="password" autocomplete="current-password" />
            <NewPassword label="New password" />
          </Form>
        </Section>
        <Data me={me} />
      </div>
      <Tokens />
    </Page>
  );
}

function Tokens() {
  const [fresh, setFresh] = useState<{ id: string; token: string }>();
  const [changes, setChanges] = useState(0);
  async function add(name: string) {
    setFresh(await server.account.addToken(name));
    setChanges((count) => count + 1);
  }
  async function revoke(id: string) {
    await server.account.revokeToken(id);
    if (id === fresh?.id) setFresh(undefined);
    setChanges((count) => count + 1);
  }
  const actions = (
    <DialogButton
      opener="New token"
      title="New API token"
      submit="Make it"
      onSubmit={(field) => add(field("name").trim())}
    >
      <Field label="What is it for?" name="name" placeholder="laptop" autofocus />
    </DialogButton>
  );
  return (
    <Section title="API tokens" actions={actions}>
      {fresh && (
        <div class="form fresh" role="status">
          <p>Copy the token now. It is never shown again.</p>
          <CopyField label="Your new token" value={fresh.token} verb="Copy token" />
        </div>
      )}
      <Paged
        key={changes}
        load={(after) => server.account.tokens({ after }).then(({ tokens, next }) => ({ items: tokens, next }))}
        empty={
          <>
            A token lets a script use <a href="/api/v1/docs">the API</a> as you. You have none.
          </>
        }
      >
        {(tokens) => (
          <ul class="rows">
            {tokens.map(({ id, name, createdAt, usedAt }) => (
              <li key={id}>
                <div class="row-main">
                  <bdi class="row-title">{name}</bdi>
                  <p class="hint">
                    Made <When at={createdAt} /> · last used <When at={usedAt} />
                  </p>
                </div>
                <Action label={`Revoke ${name}`} run={() => revoke(id)}>
                  Revoke
                </Action>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}

function Data({ me }: { me: Me }) {
  const [clearings, setClearings] = useState(0);
  return (
    <Section title="Your data">
      <Quotas key={clearings} />
      <footer>
        <a class="button small" href={server.account.exportUrl()} download>
          <Icon name="download" /> Export it all
        </a>
        <ClearHistory cleared={() => setClearings(clearings + 1)} />
        <DeleteAccount me={me} />
      </footer>
    </Section>
  );
}

import type { Me, Member, Policy } from "gunheat-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { OrphanedTournaments } from "../league/OrphanedTournaments.tsx";
import { server } from "../server.ts";
import { Action } from "../ui/Action.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { DialogButton, Field, Setting } from "../ui/Form.tsx";
import { Loaded, Paged } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { Page, SearchSection, Section } from "../ui/Page.tsx";
import { When } from "../ui/When.tsx";
import { SignedIn } from "./SignIn.tsx";

export function Admin() {
  return <ForAdmins>{(me) => <AdminPage me={me} />}</ForAdmins>;
}

export function ForAdmins({ children }: { children(me: Me): JSX.Element }) {
  return (
    <SignedIn to="run this server">
      {(me) =>
        me.admin ? (
          children(me)
        ) : (
          <Notice title="This page is for admins">
            The first admin comes from a link that the server prints when it starts, and can make others.
          </Notice>
        )
      }
    </SignedIn>
  );
}

function AdminPage({ me }: { me: Me }) {
  const links = (
    <>
      <a class="button small" href="/admin/load">
        Battles, CPU and disk
      </a>
      <a class="button small" href="/ladders">
        Edit the ladders
      </a>
      <a class="button small" href="/house">
        House bots
      </a>
      <a class="button small" href="/status">
        Workers and queues
      </a>
    </>
  );
  return (
    <Page title="Run this server" actions={links}>
      <Section title="Who may join">
        <Loaded load={() => server.policy()}>{(policy) => <JoinPolicy initial={policy} />}</Loaded>
      </Section>
      <OrphanedTournaments />
      <SearchSection title="Users">
        {(q) => (
          <Paged
            load={(after) => server.admin.users({ q, after }).then(({ users, next }) => ({ items: users, next }))}
            empty="Nobody has such a name."
          >
            {(users) => (
              <ul class="rows">
                {users.map((user) => (
                  <UserRow key={user.name} initial={user} self={user.name === me.name} />
                ))}
              </ul>
            )}
          </Paged>
        )}
      </SearchSection>
    </Page>
  );
}

function JoinPolicy({ initial }: { initial: Policy }) {
  const [policy, setPolicy] = useState(initial);
  const change = (to: Partial<Policy>) => server.admin.changePolicy(to).then(setPolicy);
  return (
    <div class="form">
      <Setting
        label="Open registration"
        hint="Anyone can make an account."
        checked={policy.registration}
        onChange={(registration) => change({ registration })}
      />
      <Setting
        label="Let guests play"
        hint="Anyone can run bots without an account."
        checked={policy.guests}
        onChange={(guests) => change({ guests })}
      />
    </div>
  );
}

function UserRow({ initial, self }: { initial: Member; self: boolean }) {
  const [user, setUser] = useState(initial);
  const [resetLink, setResetLink] = useState<string>();
  const [deleted, setDeleted] = useState(false);
  if (deleted) return null;
  const { name, guest, admin, banned } = user;
  const change = (to: Partial<Member>) => server.admin.changeUser(name, to).then(setUser);
  return (
    <li>
      <div class="row-main">
        <bdi class="row-title">{name}</bdi> {admin && <span class="chip">Admin</span>}{" "}
        {banned && <span class="chip bad">Banned</span>}
        <p class="hint">
          {guest ? "A guest who came" : "Joined"} <When at={user.createdAt} />
        </p>
      </div>
      <div class="actions">
        {!guest && (
          <>
            <DialogButton
              opener="Rename"
              title="Rename a user"
              submit="Rename them"
              onSubmit={(field) => change({ name: field("name").trim() })}
            >
              <Field
                label="New name"
                name="name"
                defaultValue={name}
                hint="Their bots' ids change with it."
                autofocus
              />
            </DialogButton>
            <Action run={() => server.admin.resetLink(name).then(setResetLink)}>Reset password</Action>
          </>
        )}
        {!guest && !self && (
          <DialogButton
            opener={admin ? "Demote" : "Make admin"}
            title={admin ? "Demote an admin?" : "Make an admin?"}
            submit={admin ? "Demote them" : "Make them an admin"}
            onSubmit={() => change({ admin: !admin })}
          >
            <p>
              <bdi>{name}</bdi> will {admin && "no longer"} be able to ban anyone, and to reset anyone's password.
            </p>
          </DialogButton>
        )}
        {!self && banned && <Action run={() => change({ banned: false })}>Lift the ban</Action>}
        {banned && (
          <DialogButton
            opener="Delete"
            title="Delete a user?"
            submit="Delete them for good"
            tone="danger"
            onSubmit={() => server.admin.deleteUser(name).then(() => setDeleted(true))}
          >
            <p>
              The bots, battles and mail of <bdi>{name}</bdi> go, and their name becomes free. Battles and tournaments
              that others took part in stay.
            </p>
          </DialogButton>
        )}
        {!self && !banned && (
          <DialogButton
            opener="Ban"
            title="Ban a user?"
            submit="Ban them"
            tone="danger"
            onSubmit={() => change({ banned: true })}
          >
            <p>
              <bdi>{name}</bdi> is shut out, and their bots fight no more. Nothing is deleted, and you can lift the ban.
            </p>
          </DialogButton>
        )}
      </div>
      {resetLink && (
        <div class="row-extra" role="status">
          <p class="hint">Give them this link. It works once, within a day.</p>
          <CopyField label="Password reset link" value={resetLink} />
        </div>
      )}
    </li>
  );
}

import type { Me, Policy } from "gunheat-client";
import { server } from "../server.ts";
import { dateAndTime, sentence } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { Notice } from "../ui/Notice.tsx";
import { Panel } from "../ui/Page.tsx";
import { linkBack } from "../ui/Visitor.tsx";
import { formatTitles, organiserName } from "./format.ts";
import { JoinForm } from "./JoinForm.tsx";
import { ErrorMessage, Placeholder } from "./parts.tsx";
import { tournaments, useAction, useResource } from "./state.ts";

/** The page of a join link. A visitor says who they are first, so that nobody becomes a guest by accident. */
export function Join({ code }: { code: string }) {
  const resource = useResource(() => Promise.all([server.me(), server.policy()]), []);
  if (!resource.value) return <Placeholder resource={resource} noun="page" />;
  const [me, policy] = resource.value;
  return me ? <Invitation code={code} me={me} /> : <SignInLinks policy={policy} signedIn={resource.reload} />;
}

function SignInLinks({ policy, signedIn }: { policy: Policy; signedIn: () => void }) {
  const action = useAction(signedIn);
  const ways = (
    <>
      <a class="button primary" href={linkBack("/signin")}>
        Sign in
      </a>
      {policy.registration && (
        <a class="button" href={linkBack("/signup")}>
          Make an account
        </a>
      )}
      {policy.guests && (
        <button
          type="button"
          class="button"
          disabled={action.busy}
          onClick={() => action.run(() => server.ensureSignedIn())}
        >
          Go on as a guest
        </button>
      )}
      <ErrorMessage of={action} />
    </>
  );
  return (
    <Notice title="Join a tournament" actions={ways}>
      If you have an account, sign in, so that your entry is yours on any computer.
      {policy.guests && " A guest's entry stays with this browser."}
    </Notice>
  );
}

function Invitation({ code, me }: { code: string; me: Me }) {
  const resource = useResource(async () => {
    const invitation = await tournaments.invitation(code);
    // Until they have joined, only the invitation gives the visitor the code.
    return { ...(await tournaments.get(invitation.id)), code: invitation.code };
  }, [code]);
  useTitle("Join a tournament");
  const tournament = resource.value;
  if (!tournament) return <Placeholder resource={resource} noun="join code" />;
  const page = `/tournaments/${tournament.id}`;
  const open = tournament.state === "open";
  return (
    <div class="league">
      <header class="page-header">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="hint">
          {formatTitles[tournament.format]} by <bdi>{organiserName(tournament)}</bdi>.{" "}
          {open && `The deadline is ${dateAndTime(tournament.deadline)}. `}
          <a href={page}>{open ? "See who has joined" : "See how it stands"}</a>.
        </p>
      </header>
      {tournament.refusal ? (
        <Panel title={tournament.state === "done" ? "This tournament has finished" : "Entries are closed"}>
          <p class="league-body">
            {sentence(tournament.refusal)} They will need your user name, which is <b>{me.name}</b>.
          </p>
        </Panel>
      ) : (
        <JoinForm tournament={tournament} done={() => location.assign(page)} />
      )}
      {me.guest && (
        <p class="hint">
          You are a guest. If you have an account, <a href={linkBack("/signin")}>sign in</a>.
        </p>
      )}
    </div>
  );
}

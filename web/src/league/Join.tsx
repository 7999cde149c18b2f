import type { Entrant, TournamentSummary } from "gunheat-client";
import { server } from "../server.ts";
import { useTitle } from "../ui/hooks.ts";
import { formatTitles, when } from "./format.ts";
import { Absent, BotOptions, Field, Panel, Submit, Trouble } from "./parts.tsx";
import { submitted, tournaments, useAction, useBots, useResource } from "./state.ts";

export function Join({ code }: { code: string }) {
  const resource = useResource(async () => {
    await server.ensureSignedIn();
    const invitation = await tournaments.invitation(code);
    return { invitation, me: (await tournaments.get(invitation.id)).entrants.find((entrant) => entrant.mine) };
  }, [code]);
  useTitle("Join a tournament");
  if (!resource.value) return <Absent resource={resource} noun="join code" />;
  const { invitation, me } = resource.value;
  const page = `/tournaments/${invitation.id}`;
  return (
    <div class="league">
      <header class="page-header">
        <h1>
          <bdi>{invitation.name}</bdi>
        </h1>
        <p class="hint">
          {formatTitles[invitation.format]} by <bdi>{invitation.organiser}</bdi>. Uploads count until{" "}
          {when(invitation.deadline)}. <a href={page}>See who has joined</a>.
        </p>
      </header>
      <Entering tournament={invitation} me={me} done={() => location.assign(page)} />
    </div>
  );
}

interface EnteringProps {
  tournament: TournamentSummary;
  me: Entrant | undefined;
  done: () => void;
}

/** Joins a tournament, or changes the visitor's name and bot in it. */
export function Entering({ tournament, me, done }: EnteringProps) {
  const bots = useBots();
  const action = useAction(done);
  const join = submitted(action, (field) =>
    tournaments.join(tournament.code ?? "", { name: field("name"), bot: field("bot") || undefined }),
  );
  if (!bots) return null;
  const chosen = me?.nextBot ?? me?.bot ?? bots.mine.at(-1)?.id;
  const botless = me && !me.bot;
  const verb = me?.offered ? "Accept the extension" : botless && chosen ? "Enter this bot" : me ? "Save" : "Join";
  return (
    <Panel title={me ? "Your entry" : "Join"}>
      {botless && (
        <p class="callout">
          No bot is entered yet. {chosen ? "Choose one here" : "Write one, and then come back to choose it"}, or you
          will forfeit.
        </p>
      )}
      <form class="league-form" onSubmit={join}>
        <Field label="Your name on the roster">
          <input name="name" required maxLength={40} defaultValue={me?.name} />
        </Field>
        <Field label="Your bot">
          <select name="bot">
            <BotOptions label="Yours" bots={bots.mine.toSorted((a, b) => +(b.id === chosen) - +(a.id === chosen))} />
            <option value="">I will choose later</option>
          </select>
        </Field>
        <Submit action={action}>{verb}</Submit>
        <Trouble of={action} />
        <p class="league-row hint">
          Keep improving it in the <a href="/studio">studio</a>: the last version that arrives by the deadline, and
          builds, is the one that fights. {tournament.terms}
        </p>
      </form>
    </Panel>
  );
}

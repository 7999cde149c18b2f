import type { Bot, Tournament } from "gunheat-client";
import { server } from "../server.ts";
import { dateAndTime } from "../ui/format.ts";
import { Panel } from "../ui/Page.tsx";
import { ActionButton, BotOptions, ErrorMessage, Field, Submit } from "./parts.tsx";
import { type Action, submitted, suggestedBot, tournaments, useAction, useResource } from "./state.ts";

interface JoinFormProps {
  tournament: Tournament;
  done: () => void;
}

/** Joins a tournament, or changes the visitor's name and bot in it. */
export function JoinForm({ tournament, done }: JoinFormProps) {
  // A bot may be written in another tab while this is open.
  const mine = useResource(
    () => server.myBots(),
    [],
    () => 5000,
  );
  const action = useAction(() => {
    mine.reload();
    done();
  });
  const join = submitted(action, (field) =>
    tournaments.join(tournament.code ?? "", { name: field("name"), bot: field("bot") || undefined }),
  );
  if (!mine.value) return null;
  const bots = mine.value.filter((bot) => !bot.retired);
  const me = tournament.entrants.find((entrant) => entrant.mine);
  const entered = bots.find((bot) => bot.id === (me?.nextBot ?? me?.bot));
  const chosen = entered ?? suggestedBot(bots);
  const chosenFirst = chosen ? [chosen, ...bots.filter((bot) => bot !== chosen)] : bots;
  const botless = me && !entered;
  const extension = me?.extension ?? tournament.invitations?.find((invitation) => invitation.mine)?.until;
  function verb(): string {
    if (!me) return "Join";
    if (me.offered) return "Accept the extension";
    return botless && chosen ? "Enter this bot" : "Save";
  }
  return (
    <Panel title={me ? "Your entry" : "Join"}>
      {extension && (
        <p class="callout">
          {me?.offered ? "You are offered" : "You have"} an extension until {dateAndTime(extension)}.
          {tournament.state !== "open" && " What it lets in counts when the organiser reruns."}
        </p>
      )}
      {botless && (
        <p class="callout">
          No bot is entered yet. {chosen ? "Choose one here" : "Write one, and then come back to choose it"}, or you
          will forfeit.
        </p>
      )}
      {entered && <NewerVersionNotice bot={entered} action={action} />}
      <form class="league-form" onSubmit={join}>
        <Field label="Your name on the roster">
          <input name="name" required maxLength={40} defaultValue={me?.name} />
        </Field>
        <Field label="Your bot">
          <select name="bot" key={chosen?.id}>
            <BotOptions label="Yours" bots={chosenFirst} />
            <option value="" selected={!chosen}>
              I will choose later
            </option>
          </select>
        </Field>
        <Submit action={action}>{verb()}</Submit>
        <ErrorMessage of={action} />
        <p class="league-row hint">
          Keep improving it in the <a href="/studio">studio</a>. A run there is practice: the version that you have
          chosen to fight at the deadline is the one that plays. {tournament.terms}
        </p>
      </form>
    </Panel>
  );
}

/** Says when the entered bot has a newer version than the one that its owner has chosen. */
function NewerVersionNotice({ bot: { name, version, active }, action }: { bot: Bot; action: Action }) {
  if (version.state !== "ready" || version.number === active?.number) return null;
  return (
    <p class="callout">
      {active
        ? `You have chosen v${active.number} to fight, and v${version.number} is newer.`
        : "No version is chosen."}{" "}
      <ActionButton action={action} work={() => server.changeBot(name, { active: version.number })}>
        Choose v{version.number}
      </ActionButton>
    </p>
  );
}

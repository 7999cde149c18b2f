import type { Entrant, Tournament } from "gunheat-client";
import { plural, sentence } from "../ui/format.ts";
import { Table } from "../ui/Table.tsx";
import { localTime, when } from "./format.ts";
import { Act, BotOptions, Field, Panel, Submit } from "./parts.tsx";
import { type Action, submitted, tournaments, useBots } from "./state.ts";

interface RosterProps {
  tournament: Tournament;
  action: Action;
}

function condition({ state, version, absence, failedVersion, nextVersion, nextBot }: Entrant): string {
  if (nextVersion) return `${nextBot ? `${nextBot} ` : ""}v${nextVersion} is ready, and counts after a rerun.`;
  if (state === "absent") return sentence(absence ?? "");
  if (state === "building") return `v${version} is building…`;
  return failedVersion ? `v${version} is ready. v${failedVersion} did not build.` : `v${version} is ready.`;
}

export function Roster({ tournament, action }: RosterProps) {
  const { id, entrants, mine, state } = tournament;
  const ready = entrants.filter((entrant) => entrant.state === "ready").length;
  const consequence = state === "open" ? "" : " It forfeits the matches not yet scheduled.";
  return (
    <Panel title="Roster" aside={<span class="hint">{`${plural(entrants.length, "entrant")}, ${ready} ready`}</span>}>
      {entrants.length > 0 && (
        <Table label="Roster" words={["Entrant", "Bot", "State", "Extension"]} numbers={["Entry"]}>
          {entrants.map((entrant) => (
            <tr key={entrant.id} class={entrant.mine ? "league-mine" : ""}>
              <th scope="row" class="text">
                <bdi>{entrant.name}</bdi>
              </th>
              <td class="text hint">
                <bdi>{entrant.bot ?? "–"}</bdi>
              </td>
              <td class={entrant.state === "absent" || entrant.failedVersion ? "text league-worse" : "text"}>
                {condition(entrant)}
              </td>
              <td class="text hint">
                {entrant.extension ? when(entrant.extension) : "–"}
                {entrant.offered && ", not yet accepted"}
              </td>
              <td>
                {(mine || entrant.mine) && state !== "done" && entrant.absence !== "withdrew" && (
                  <Act
                    action={action}
                    work={() => tournaments.withdraw(id, entrant.id)}
                    label={`Withdraw ${entrant.name}`}
                    confirm={`Withdraw ${entrant.name}?${consequence}`}
                  >
                    Withdraw
                  </Act>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {mine && state === "open" && <AddBot tournament={tournament} action={action} />}
      {mine && entrants.length > 0 && <Extend tournament={tournament} action={action} />}
    </Panel>
  );
}

function AddBot({ tournament, action }: RosterProps) {
  const bots = useBots();
  return (
    <form class="league-form" onSubmit={submitted(action, (field) => tournaments.addBot(tournament.id, field("bot")))}>
      <Field label="Add a bot to measure against">
        <select name="bot">
          <BotOptions label="Samples" bots={bots?.samples ?? []} />
          <BotOptions label="Yours" bots={bots?.mine ?? []} />
        </select>
      </Field>
      <Submit action={action}>Add</Submit>
    </form>
  );
}

function Extend({ tournament: { id, entrants, deadline, state }, action }: RosterProps) {
  const extend = submitted(action, (field) =>
    tournaments.extend(id, field("entrant"), field("until") ? new Date(field("until")).toISOString() : undefined),
  );
  return (
    <form class="league-form" onSubmit={extend}>
      <Field label="Give more time to">
        <select name="entrant">
          <BotOptions label="Entrants" bots={entrants} />
        </select>
      </Field>
      <Field label="Until">
        <input name="until" type="datetime-local" min={localTime(new Date(deadline))} />
      </Field>
      <Submit action={action}>Extend</Submit>
      <span class="hint">
        To take an extension away, leave the time empty.
        {state !== "open" && " Once the entrant has accepted it, a late upload counts when you rerun a round."}
      </span>
    </form>
  );
}

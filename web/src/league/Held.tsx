import { sentence, whole } from "../ui/format.ts";
import { Panel } from "../ui/Page.tsx";
import { pairingOf } from "./Bracket.tsx";
import type { PartProps } from "./Organiser.tsx";
import { ActionButton } from "./parts.tsx";
import { tournaments } from "./state.ts";

function whatFailed(heldMatches: number): string {
  if (heldMatches === 0) return "build a bot";
  return heldMatches === 1 ? "play a match" : `play ${whole(heldMatches)} matches`;
}

/** What the server has failed to play or to build, with the organiser's ways to try again. */
export function Held({ tournament, action }: PartProps) {
  const { id, state, mine, held = 0, heldMatches = [], entrants } = tournament;
  if (state !== "held" && held === 0) return null;
  const retryAll = (
    <ActionButton action={action} work={() => tournaments.retry(id)}>
      Try everything again
    </ActionButton>
  );

  return (
    <Panel title="Held" aside={mine && retryAll}>
      <p class="league-body">
        The server could not {whatFailed(held)}. That counts against nobody, and all other results stand.{" "}
        {mine
          ? "Try again once the cause is mended. If one entrant is the cause, you can withdraw it, and it forfeits."
          : "The organiser can have it tried again."}
      </p>
      <ul class="league-list">
        {entrants
          .filter((entrant) => entrant.state === "unbuilt")
          .map((entrant) => (
            <li key={entrant.id}>
              <bdi>{entrant.name}</bdi>
              <span class="hint">The server failed to build v{entrant.version}.</span>
            </li>
          ))}
        {heldMatches.map((match) => {
          const pairing = pairingOf(tournament, match);
          return (
            <li key={`${match.round} ${match.number}`}>
              <bdi>{pairing}</bdi>
              <span class="hint">{sentence(match.note ?? "")}</span>
              {mine && (
                <ActionButton action={action} work={() => tournaments.retry(id, match)} label={`Try again: ${pairing}`}>
                  Try again
                </ActionButton>
              )}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

import type { BattleOutcome } from "gunheat-client";
import { sentence } from "../ui/format.ts";
import { Section } from "../ui/Page.tsx";

/** All that the server knows of a match of another game. */
export function GameScores({ battle: { bots, result, failure } }: { battle: BattleOutcome }) {
  return (
    <Section title="Players">
      {failure && <p class="callout">{sentence(failure)}</p>}
      <ul class="rows">
        {bots.map((name, seat) => (
          <li key={seat}>
            <bdi class="row-main">{name}</bdi>
            {result?.bots[seat]?.rank ? result.bots[seat].score.total : ""}
          </li>
        ))}
      </ul>
    </Section>
  );
}

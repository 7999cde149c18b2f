import { Paged } from "../ui/load.tsx";
import { Section } from "../ui/Page.tsx";
import { tournaments } from "./state.ts";

/** For the admin's page: the tournaments that wait to be handed over. */
export function OrphanedTournaments() {
  return (
    <Section title="Tournaments with no organiser">
      <Paged
        load={(after) => tournaments.orphaned({ after }).then((page) => ({ items: page.tournaments, next: page.next }))}
        empty="Every tournament has its organiser."
      >
        {(orphans) => (
          <ul class="rows">
            {orphans.map(({ id, name, state, hidden }) => (
              <li key={id}>
                <div class="row-main">
                  <a class="row-title" href={`/tournaments/${id}`}>
                    <bdi>{name}</bdi>
                  </a>
                  <p class="hint">
                    It is {state}
                    {hidden && ", with its results hidden"}. Open it to hand it over.
                  </p>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}

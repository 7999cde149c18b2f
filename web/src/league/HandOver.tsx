import { server } from "../server.ts";
import { Panel } from "../ui/Page.tsx";
import { undefinedIfBanned } from "../ui/Visitor.tsx";
import type { PartProps } from "./Organiser.tsx";
import { Field, Submit } from "./parts.tsx";
import { submitted, tournaments, useResource } from "./state.ts";

/** Lets an admin give a tournament another organiser. Anyone else learns only that it needs one. */
export function HandOver({ tournament: { id, orphaned }, action }: PartProps) {
  const me = useResource(() => server.me().catch(undefinedIfBanned), []).value;
  const handOver = submitted(action, async (field) => {
    const question = `${field("organiser")} will be able to read the entrants' source, and the entrants will be told.`;
    if (confirm(question)) await tournaments.handOver(id, field("organiser"));
  });
  if (!me?.admin) {
    return orphaned ? <p class="callout">Its organiser has gone. An admin can hand it to someone else.</p> : null;
  }
  return (
    <Panel title="Admin" aside={orphaned && <span class="hint">Its organiser has gone.</span>}>
      <form class="league-form" onSubmit={handOver}>
        <Field label="New organiser">
          <input name="organiser" required placeholder="Their user name" autocomplete="off" autocapitalize="none" />
        </Field>
        <Submit action={action}>Hand it over</Submit>
      </form>
    </Panel>
  );
}

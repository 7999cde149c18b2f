import { server } from "../server.ts";
import { Loaded, refusal } from "../ui/load.tsx";

interface ChangesProps {
  id: string;
  from: number;
  to: number;
}

/** The editor that draws a diff is large, so it is fetched only now. */
async function load({ id, from, to }: ChangesProps) {
  const [{ Diff }, before, after] = await Promise.all([
    import("../studio/Diff.tsx"),
    server.botFiles(id, from),
    server.botFiles(id, to),
  ]);
  return <Diff before={before.files} after={after.files} />;
}

/** What differs between two versions of one of the visitor's bots. */
export function Changes(props: ChangesProps) {
  return (
    <Loaded key={`${props.from} ${props.to}`} load={() => load(props).catch(refusal)}>
      {(diff) => (typeof diff === "string" ? <p class="blank">{diff}</p> : <div class="version-files">{diff}</div>)}
    </Loaded>
  );
}

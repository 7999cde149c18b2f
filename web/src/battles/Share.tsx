import type { Battle, BattleOutcome, Visibility } from "gunheat-client";
import { useState } from "preact/hooks";
import { linkTo } from "../player/link.ts";
import { server } from "../server.ts";
import { Action, useRequest } from "../ui/Action.tsx";
import { CopyField } from "../ui/CopyField.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";

const audiences: [Visibility, string, string][] = [
  ["public", "Public", "It is listed for everyone."],
  ["unlisted", "Unlisted", "Whoever has the link can watch."],
  ["private", "Private", "Only whoever started it and its bots' owners can watch, link or no link."],
];

interface SharingProps {
  token: string;
  /** The battle's id, if the visitor started it. */
  id: string | undefined;
  visibility: Visibility | undefined;
  onChanged(battle: BattleOutcome): void;
}

/** A battle's link, and for its owner who can use it. */
export function Sharing({ token, id, visibility, onChanged }: SharingProps) {
  const [chosen, setChosen] = useState(visibility);
  const { busy, alert, attempt } = useRequest();
  async function choose(battleId: string, wanted: Visibility) {
    setChosen(wanted);
    const worked = await attempt(() => server.setVisibility(battleId, wanted).then(onChanged));
    if (!worked) setChosen(chosen);
  }
  return (
    <div class="form">
      <CopyField label="Link to share" value={linkTo(token)} />
      {id ? (
        <>
          <fieldset class="audiences" aria-label="Who can watch" aria-busy={busy}>
            {audiences.map(([value, title, hint]) => (
              <label key={value} class="setting">
                <input type="radio" name="audience" checked={chosen === value} onChange={() => choose(id, value)} />
                <span>
                  <b>{title}</b> <span class="hint">{hint}</span>
                </span>
              </label>
            ))}
          </fieldset>
          {alert}
          <div class="actions">
            <Action run={() => server.replaceWatchToken(id).then(onChanged)}>Replace the link</Action>
            <span class="hint">The old one stops working.</span>
          </div>
        </>
      ) : (
        <p class="hint">{audiences.find(([value]) => value === visibility)?.[2]}</p>
      )}
    </div>
  );
}

/** Opens the sharing of the battle on the watch page. */
export function Share({ token, battle }: { token: string; battle: Battle }) {
  const [open, setOpen] = useState(false);
  const [visibility, setVisibility] = useState(battle.visibility);
  function follow(changed: BattleOutcome) {
    setVisibility(changed.visibility);
    if (changed.watchToken && changed.watchToken !== token) location.replace(linkTo(changed.watchToken));
  }
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        <Icon name="link" /> Share
      </button>
      {open && (
        <Dialog title="Share this battle" class="ask" onClose={() => setOpen(false)}>
          <Sharing token={token} id={battle.id} visibility={visibility} onChanged={follow} />
        </Dialog>
      )}
    </>
  );
}

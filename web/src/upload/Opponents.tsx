import { languageTitle } from "../files/rules.ts";
import { list } from "../ui/format.ts";

export interface Opponent {
  id: string;
  name: string;
  about: string;
  language: string;
  ready: boolean;
}

interface OpponentsProps {
  opponents: Opponent[] | undefined;
  chosen: string[];
  onChange(chosen: string[]): void;
}

export function Opponents({ opponents, chosen, onChange }: OpponentsProps) {
  const names = (opponents ?? []).filter(({ id }) => chosen.includes(id)).map(({ name }) => name);
  return (
    <fieldset class="opponents">
      <legend>
        Opponents <span class="hint">{names.length > 0 ? list(names) : "choose one, or several for a melee"}</span>
      </legend>
      <div class="opponent-list">
        {!opponents && <p class="hint">Loading…</p>}
        {opponents?.map(({ id, name, about, language, ready }) => (
          <label key={id} class="opponent">
            <input
              type="checkbox"
              aria-label={name}
              aria-description={about}
              checked={chosen.includes(id)}
              disabled={!ready && !chosen.includes(id)}
              onChange={(event) =>
                onChange(event.currentTarget.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
              }
            />
            <bdi>{name}</bdi>
            <span class="hint">{languageTitle(language)}</span>
            <span class="hint about">{ready ? about : "No worker can build this one yet."}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

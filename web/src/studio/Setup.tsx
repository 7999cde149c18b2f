import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { PaceField } from "../upload/PaceField.tsx";
import { Catalog } from "./Catalog.tsx";
import { Lineup } from "./Lineup.tsx";
import { type Mode, type Plan, summaryOf, tidy } from "./plan.ts";

const modes: [Mode, string][] = [
  ["duel", "Duel"],
  ["melee", "Melee"],
  ["teams", "Teams"],
];

/** The server's limits, checked here so that the form can point at the field. */
const numbers = [
  { name: "rounds", title: "Rounds", min: 1, max: 10_000 },
  { name: "width", title: "Field width", min: 400, max: 5000 },
  { name: "height", title: "Field height", min: 400, max: 5000 },
  { name: "seed", title: "Seed", min: 0, max: Number.MAX_SAFE_INTEGER },
] as const;

interface SetupProps {
  plan: Plan;
  botName: string;
  onChange(plan: Plan): void;
}

/** A button that says what the next battle is, and opens the form that changes it. */
export function Setup({ plan, botName, onChange }: SetupProps) {
  const [open, setOpen] = useState(false);
  const change = (changes: Partial<Plan>) => onChange(tidy({ ...plan, ...changes }));

  function setNumber(name: (typeof numbers)[number]["name"], input: HTMLInputElement) {
    if (input.validity.valid) change({ [name]: input.value === "" ? undefined : input.valueAsNumber });
  }

  function done(event: Event) {
    event.preventDefault();
    setOpen(false);
  }

  return (
    <>
      <button type="button" class="button setup-button" title="Set up the battle" onClick={() => setOpen(true)}>
        <Icon name="sliders" />
        <span class="unseen">Set up the battle: </span>
        <span>{summaryOf(plan)}</span>
      </button>
      {open && (
        <Dialog title="Battle set-up" class="setup-dialog" onClose={() => setOpen(false)}>
          <div class="setup-body">
            <form class="setup-form" onSubmit={done}>
              <fieldset class="modes" aria-label="Kind of battle">
                {modes.map(([mode, title]) => (
                  <label key={mode}>
                    <input type="radio" name="mode" checked={plan.mode === mode} onChange={() => change({ mode })} />
                    {title}
                  </label>
                ))}
              </fieldset>
              <Lineup plan={plan} botName={botName} onChange={(entrants) => change({ entrants })} />
              <label class="check">
                <input
                  type="checkbox"
                  checked={plan.fixedStarts}
                  onChange={() => change({ fixedStarts: !plan.fixedStarts })}
                />
                Choose the start positions
              </label>
              <div class="setup-numbers">
                {numbers.map(({ name, title, min, max }) => (
                  <label key={name} class="field">
                    {title}
                    <input
                      type="number"
                      min={min}
                      max={max}
                      required={name !== "seed"}
                      placeholder={name === "seed" ? "random" : undefined}
                      defaultValue={plan[name]}
                      onInput={(event) => setNumber(name, event.currentTarget)}
                    />
                  </label>
                ))}
                <PaceField pace={plan.pace} onChange={(pace) => change({ pace })} />
              </div>
              <button type="submit" class="button primary">
                Done
              </button>
            </form>
            <Catalog
              verb={plan.mode === "duel" ? "Fight" : "Add"}
              onChoose={(id) => change({ entrants: [...plan.entrants, { id, team: 2 }] })}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

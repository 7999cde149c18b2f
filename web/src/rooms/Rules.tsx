import type { RoomSettings } from "gunheat-client";
import { useRequest } from "../ui/Action.tsx";
import { Setting } from "../ui/Form.tsx";
import { plural } from "../ui/format.ts";
import { Section } from "../ui/Page.tsx";

type Choice = [value: string | number, words: string];

const counted = (values: number[], noun: string) => values.map((value): Choice => [value, plural(value, noun)]);

const fields = [
  [600, 400],
  [800, 600],
  [1000, 1000],
  [1600, 1200],
].map(([width, height]): Choice => [`${width}x${height}`, `${width} × ${height}`]);

type Switch = [name: "fog" | "logStates" | "listed" | "approval", label: string, hint: string];

const battleSwitches: Switch[] = [
  ["fog", "Radar only", "You see only what your team's radars find."],
  ["logStates", "Log desyncs", "Both sides log their states if a checksum differs."],
];

/** These are not rules of the battle, so they can change during one. */
const doorSwitches: Switch[] = [
  ["listed", "Listed", "Anyone can find the room. Otherwise it takes the link."],
  ["approval", "Ask the host", "Newcomers wait until the host lets them in."],
];

interface RulesProps {
  settings: RoomSettings;
  underWay: boolean;
  /** Only the host has it. */
  change?(settings: Partial<RoomSettings>): Promise<void>;
}

/** The room's settings. Each change is saved at once. */
export function Rules({ settings, underWay, change }: RulesProps) {
  const { alert, attempt } = useRequest();
  const { pace, delay, width, height } = settings;
  const save = (changed: Partial<RoomSettings>) => attempt(async () => change?.(changed));
  const choose = (
    label: string,
    value: string | number,
    choices: Choice[],
    read: (value: string) => Partial<RoomSettings>,
  ) => (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => save(read(currentTarget.value))}>
        {/* The API allows values between those offered here. */}
        {!choices.some(([offered]) => offered === value) && <option>{value}</option>}
        {choices.map(([offered, words]) => (
          <option key={offered} value={offered}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
  const number = (label: string, name: "rounds" | "pace" | "randomTeams", choices: Choice[]) =>
    choose(label, settings[name], choices, (value) => ({ [name]: Number(value) }));
  const delays = [0, 1, 2, 3, 4, 6, 8, 12].map(
    (ticks): Choice => [ticks, `${plural(ticks, "tick")}, ${Math.round((1000 * ticks) / pace)} ms`],
  );
  const toggle = ([name, label, hint]: Switch) => (
    <Setting
      key={name}
      label={label}
      hint={hint}
      checked={settings[name]}
      onChange={async (on) => change?.({ [name]: on })}
    />
  );
  const fixedBy = change ? underWay && "The battle's rules are fixed until it ends" : "The host sets these";
  return (
    <Section title="Rules" actions={alert || (fixedBy && <span class="hint">{fixedBy}</span>)}>
      <fieldset class="room-rules" disabled={!change || underWay} aria-label="Rules">
        {number("Rounds", "rounds", counted([1, 3, 5, 10], "round"))}
        {choose("Field", `${width}x${height}`, fields, (size) => {
          const [width, height] = size.split("x").map(Number);
          return { width, height };
        })}
        {number("Teams", "randomTeams", [[0, "As chosen"], ...counted([2, 3, 4], "random team")])}
        {number(
          "Ticks a second",
          "pace",
          [10, 15, 20, 30, 45, 60].map((value) => [value, `${value}`]),
        )}
        {choose(
          "Keeping in step",
          settings.sync,
          [
            ["rollback", "Rollback"],
            ["lockstep", "Lockstep"],
          ],
          (sync) => ({ sync: sync as RoomSettings["sync"] }),
        )}
        {choose("Input delay", delay, delays, (value) => ({ delay: Number(value) }))}
        <p class="hint">
          {settings.sync === "rollback"
            ? "Rollback never waits: your browser guesses what others do, and corrects itself."
            : "Lockstep waits for every driver, and shows only what is certain. Choose a delay above the highest ping."}
        </p>
        <div class="room-switches">{battleSwitches.map(toggle)}</div>
      </fieldset>
      <fieldset class="room-switches room-door" disabled={!change} aria-label="Who can come">
        {doorSwitches.map(toggle)}
      </fieldset>
    </Section>
  );
}

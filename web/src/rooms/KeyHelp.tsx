import { Section } from "../ui/Page.tsx";
import { Table } from "../ui/Table.tsx";

const rows: [does: string, left: string, right: string, mouse: string][] = [
  ["Ahead, back", "W S", "↑ ↓", ""],
  ["Turn", "A D", "← →", ""],
  ["Turn the gun", "Q E", ", .", "Point"],
  ["Fire", "Space", "/", "Left button"],
  ["Power 1, 2, 3", "1 2 3", "8 9 0", ""],
  ["Sweep the radar", "Z X", "N M", "Right button"],
  ["Turn slowly", "Shift", "Shift", ""],
];

/** The keys with which the first or the second person at a keyboard drives. */
export function DriverKeys({ driver }: { driver: number }) {
  return <Keys of={driver === 0 ? "W A S D" : "↑ ← ↓ →"} />;
}

export function Keys({ of }: { of: string }) {
  return (
    <span class="keys">
      {of.split(" ").map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </span>
  );
}

/** `shared` says that two people are at this keyboard. */
export function KeyHelp({ shared }: { shared: boolean }) {
  const hands = shared ? ["First driver", "Second driver", "Second's mouse"] : ["Keys", "Or", "Mouse"];
  return (
    <div class="key-help">
      <Section title="Controls" actions={<span class="hint">Each shot costs energy, and a hit wins some back</span>}>
        <Table label="Keys" words={["To do this", ...hands]} numbers={[]}>
          {rows.map(([does, left, right, mouse]) => (
            <tr key={does}>
              <th scope="row">{does}</th>
              <td>
                <Keys of={left} />
              </td>
              <td>
                <Keys of={right} />
              </td>
              <td>{mouse}</td>
            </tr>
          ))}
        </Table>
      </Section>
    </div>
  );
}

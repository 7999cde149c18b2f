import { shortcuts } from "./keys.ts";

const follow = { keys: { "1–9": "" }, does: "Follow that tank; 0 shows the whole field" };

export function Shortcuts({ open }: { open?: boolean }) {
  return (
    <details class="shortcuts" open={open}>
      <summary>Keyboard shortcuts</summary>
      <dl>
        {[...shortcuts, follow].map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {Object.keys(keys).map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

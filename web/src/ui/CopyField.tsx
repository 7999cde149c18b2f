import { useRef, useState } from "preact/hooks";
import { Icon } from "./Icon.tsx";

/** A link, shown in full, with a button that copies it. */
export function CopyField({ label, value, verb = "Copy link" }: { label: string; value: string; verb?: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // A server on a classroom's network is plain HTTP, where there is no navigator.clipboard.
      if (!document.execCommand("copy")) return;
    }
    setCopied(value);
  }

  return (
    <div class="copy-field">
      <input ref={input} readOnly aria-label={label} value={value} onFocus={(event) => event.currentTarget.select()} />
      <button type="button" class="button" onClick={copy} onBlur={() => setCopied(undefined)}>
        <Icon name={copied === value ? "check" : "link"} />
        <span aria-live="polite">{copied === value ? "Copied" : verb}</span>
      </button>
    </div>
  );
}

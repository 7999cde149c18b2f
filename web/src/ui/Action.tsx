import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "./format.ts";

/**
 * Makes one request at a time, and keeps why the last one failed. `attempt` says whether it succeeded.
 * The reason is dropped when `circumstances` changes, since it may then be untrue.
 */
export function useRequest(circumstances?: string) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  useLayoutEffect(() => setError(undefined), [circumstances]);
  async function attempt(request: () => Promise<unknown>): Promise<boolean> {
    if (busy) return false;
    setBusy(true);
    setError(undefined);
    const failure = await request().then(() => undefined, messageOf);
    setError(failure);
    setBusy(false);
    return failure === undefined;
  }
  const alert = error && (
    <span class="error" role="alert">
      {error}
    </span>
  );
  return { busy, alert, attempt };
}

interface ActionProps {
  run(): Promise<unknown>;
  /** Tells apart buttons that read the same. */
  label?: string;
  children: ComponentChildren;
}

/** A button for one request, which shows why if that fails. */
export function Action({ run, label, children }: ActionProps) {
  const { busy, alert, attempt } = useRequest();
  return (
    <>
      {alert}
      <button type="button" class="button small" aria-label={label} aria-disabled={busy} onClick={() => attempt(run)}>
        {children}
      </button>
    </>
  );
}

import { ApiError } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import { Action } from "./Action.tsx";
import { messageOf } from "./format.ts";
import { useFetched } from "./hooks.ts";
import { Radar } from "./Notice.tsx";
import { Refused } from "./Refused.tsx";

/** For catch(): turns a 404 into null, so that the request is not retried. */
export function nullIfMissing(error: unknown): null {
  if (error instanceof ApiError && error.status === 404) return null;
  throw error;
}

/** For catch(): turns a final refusal into the server's message, to be shown in place of the data. */
export function refusal(error: unknown): string {
  if (error instanceof ApiError && [403, 404, 409, 410, 422].includes(error.status)) return messageOf(error);
  throw error;
}

interface LoadedProps<T> {
  /** Is called until it succeeds or is refused for good. Give the component a `key` to load something else. */
  load(): Promise<T>;
  /** How soon to load it again, if at all. It must be a stable function. */
  refreshMs?(value: T): number | undefined;
  children(value: T, reload: () => void): ComponentChildren;
}

/** Shows that something is on its way, or why it has not come, and then the thing. */
export function Loaded<T>({ load, refreshMs, children }: LoadedProps<T>) {
  const latest = useRef(load);
  latest.current = load;
  // A new function makes useFetched start over.
  const renewed = useCallback(() => () => latest.current().then((loaded) => ({ loaded })), []);
  const [fetch, setFetch] = useState(renewed);
  const refresh = useCallback(({ loaded }: { loaded: T }) => refreshMs?.(loaded), [refreshMs]);
  const { value, error, refusal: refused } = useFetched(fetch, refresh);
  const failure = error && (
    <p class="error blank" role="alert">
      {error}
    </p>
  );
  return (
    <>
      {refused ? <Refused by={refused} /> : failure}
      {value && children(value.loaded, () => setFetch(renewed))}
      {!value && !failure && (
        <div class="blank waiting" role="status">
          <Radar /> Loading…
        </div>
      )}
    </>
  );
}

interface Page<T> {
  items: T[];
  next?: string;
}

interface PagedProps<T> {
  load(after: string | undefined): Promise<Page<T>>;
  /** What to say if there is nothing. */
  empty: ComponentChildren;
  children(items: T[]): ComponentChildren;
}

/** A list that the server gives a page at a time. */
export function Paged<T>({ load, empty, children }: PagedProps<T>) {
  const [later, setLater] = useState<Page<T>[]>([]);
  return (
    <Loaded load={() => load(undefined)}>
      {(first) => {
        const items = [first, ...later].flatMap((page) => page.items);
        const { next } = later.at(-1) ?? first;
        return (
          <>
            {items.length > 0 ? children(items) : <p class="blank">{empty}</p>}
            {next && (
              <div class="actions more">
                <Action run={async () => setLater([...later, await load(next)])}>Show more</Action>
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

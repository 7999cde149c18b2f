import { ApiError, backoffMs } from "gunheat-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./format.ts";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · gunheat`;
  }, [title]);
}

/** Listens on the window for as long as the component is shown. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    const relay = (event: WindowEventMap[K]) => latest.current(event);
    addEventListener(type, relay);
    return () => removeEventListener(type, relay);
  }, [type]);
}

export function useOnline(): boolean {
  const [online, setOnline] = useState(navigator.onLine);
  useWindowEvent("online", () => setOnline(true));
  useWindowEvent("offline", () => setOnline(false));
  return online;
}

interface Fetched<T> {
  value?: T;
  /** Why the latest attempt failed, and whether there will be another. */
  error?: string;
  /** The answer that ended the attempts. */
  refusal?: ApiError;
}

/** Whether the server has refused a request for a reason that waiting will not change. */
export function isFinal(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status >= 400 && error.status < 500 && ![408, 429].includes(error.status);
}

/**
 * Calls load until it succeeds or is refused for good, and again after whatever wait refreshMs gives for its value.
 * Both must be stable functions.
 */
export function useFetched<T>(load: () => Promise<T>, refreshMs?: (value: T) => number | undefined): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let stopped = false;
    async function attempt(failures: number) {
      try {
        const value = await load();
        if (stopped) return;
        setFetched({ value });
        const wait = refreshMs?.(value);
        if (wait !== undefined) timer = setTimeout(attempt, wait, 0);
      } catch (error) {
        if (stopped) return;
        if (isFinal(error)) {
          setFetched(({ value }) => ({ value, error: messageOf(error), refusal: error }));
          return;
        }
        setFetched(({ value }) => ({ value, error: `${messageOf(error)} Trying again…` }));
        timer = setTimeout(attempt, backoffMs(failures), failures + 1);
      }
    }
    void attempt(0);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [load, refreshMs]);
  return fetched;
}

/** Returns a function that renders the component again, for state that is kept outside Preact. */
export function useRerender(): () => void {
  const [, setRenders] = useState(0);
  return () => setRenders((count) => count + 1);
}

/** Calls back on Ctrl-Enter or Command-Enter, unless a dialog is open. */
export function useRunShortcut(run: (event: KeyboardEvent) => void): void {
  useWindowEvent("keydown", (event) => {
    const pressed = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (pressed && !document.querySelector("dialog[open]")) run(event);
  });
}

import { type ApiError, type Bot, Comparisons, Ladders, Tournaments } from "gunheat-client";
import { useCallback, useState } from "preact/hooks";
import { isLessonBot } from "../drafts/names.ts";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { useFetched } from "../ui/hooks.ts";
import { nullIfMissing } from "../ui/load.tsx";

export const ladders = new Ladders(server);
export const comparisons = new Comparisons(server);
export const tournaments = new Tournaments(server);

export interface Resource<T> {
  value?: T;
  error?: string;
  /** The answer after which there is no further attempt. */
  refusal?: ApiError;
  /** The server says that there is no such thing. */
  missing: boolean;
  reload(): void;
}

/** Loads something again when a key changes, after the wait that refreshMs gives, and on request. */
export function useResource<T>(
  load: () => Promise<T>,
  keys: unknown[],
  refreshMs?: (value: T) => number | undefined,
): Resource<T> {
  const [reloads, setReloads] = useState(0);
  const loadOrNull = useCallback(() => load().catch(nullIfMissing), [reloads, ...keys]);
  const wait = useCallback((value: T | null) => (value === null ? undefined : refreshMs?.(value)), keys);
  const { value, error, refusal } = useFetched(loadOrNull, wait);
  return {
    value: value ?? undefined,
    error,
    refusal,
    missing: value === null,
    reload: () => setReloads((count) => count + 1),
  };
}

export interface Action {
  busy: boolean;
  error?: string;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs requests for the buttons and forms of one page, and tracks whether one is under way or has failed. */
export function useAction(after?: () => void): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  async function run(work: () => Promise<unknown>) {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
      after?.();
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, run };
}

/** The visitor's own bots that can fight, and the samples. */
export function useBots() {
  const { value } = useResource(async () => {
    const [me, samples] = await Promise.all([server.me(), server.samples()]);
    const mine = me ? await server.myBots() : [];
    return { mine: lessonsLast(mine.filter((bot) => !bot.retired)), samples: samples.filter((sample) => sample.ready) };
  }, []);
  return value;
}

function lessonsLast(bots: Bot[]): Bot[] {
  return bots.toSorted((a, b) => Number(isLessonBot(a.name)) - Number(isLessonBot(b.name)));
}

/** The bot that a form suggests: the newest that no lesson made. */
export const suggestedBot = (bots: Bot[]): Bot | undefined => bots.findLast((bot) => !isLessonBot(bot.name));

/** A form's submit handler, which gets the form's fields. */
export function submitted(action: Action, work: (field: (name: string) => string, all: FormData) => Promise<unknown>) {
  return (event: Event) => {
    event.preventDefault();
    const all = new FormData(event.currentTarget as HTMLFormElement);
    void action.run(() => work((name) => String(all.get(name) ?? "").trim(), all));
  };
}

export const parameter = (name: string) => new URLSearchParams(location.search).get(name) ?? undefined;

import type { LessonVerdict } from "gunheat-client";
import { useCallback, useEffect, useState } from "preact/hooks";
import { settingsKey } from "../drafts/store.ts";
import { server } from "../server.ts";
import { useFetched } from "../ui/hooks.ts";
import { refusal } from "../ui/load.tsx";
import { forget, recall, remember } from "../ui/storage.ts";

/** A verdict, or the reason why there will be none. */
export type Outcome = LessonVerdict | string;

export interface Attempt {
  /** There is a battle whose outcome has not come. */
  playing: boolean;
  outcome: Outcome | undefined;
  /** Why the server could not be asked just now. */
  trouble: string | undefined;
  /** Follows a new battle, or none. */
  follow(battleId: string | undefined): void;
  /** Asks for the outcome without waiting for the next poll. */
  hurry(): void;
}

interface Report {
  battleId?: string;
  outcome?: Outcome;
}

const pollMs = 1000;
const whilePlaying = ({ battleId, outcome }: Report) => (battleId && !outcome ? pollMs : undefined);

async function outcomeOf(battleId: string): Promise<Outcome | undefined> {
  const { state } = await server.battle(battleId);
  if (state === "queued" || state === "running") return undefined;
  if (state !== "done") return "The battle was not played to its end. Press Run to try again.";
  return server.lessons.judge(battleId);
}

/** The latest attempt at a lesson. One whose outcome was never shown is followed again after a reload. */
export function useAttempt(userKey: string, lessonId: string): Attempt {
  const key = settingsKey(userKey, `lesson-attempt/${lessonId}`);
  const [battleId, setBattleId] = useState(() => recall(key));
  const [hurried, setHurried] = useState(0);
  const load = useCallback(async (): Promise<Report> => {
    if (!battleId) return {};
    return { battleId, outcome: await outcomeOf(battleId).catch(refusal) };
  }, [battleId, hurried]);
  const { value, error } = useFetched(load, whilePlaying);
  const outcome = value?.battleId === battleId ? value?.outcome : undefined;
  useEffect(() => {
    if (outcome) forget(key);
  }, [outcome]);

  function follow(next: string | undefined) {
    if (next) remember(key, next);
    else forget(key);
    setBattleId(next);
  }

  function hurry() {
    if (!outcome) setHurried((count) => count + 1);
  }

  const playing = battleId !== undefined && !outcome;
  return { playing, outcome, trouble: playing ? error : undefined, follow, hurry };
}

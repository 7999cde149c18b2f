import type { Bot, Diagnostic, StartedBattle } from "gunheat-client";
import { useRef, useState } from "preact/hooks";
import { showBattle, showBuilds } from "../account/seen.ts";
import type { Moment } from "../player/player.ts";
import { type Source, serverBattle } from "../player/source.ts";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { type BotFile, sameFiles, toUpload } from "./project.ts";

/** Starts a battle for a built bot. With no seed it draws one, and may say which. */
export type Start = (botId: string, seed: number | undefined) => Promise<StartedBattle & { seed?: number }>;

/** A battle on the stage. */
export interface Showing {
  source: Source;
  seed?: number;
  /** Where it opens, paused. */
  at?: Moment;
}

/** Builds files as a version of the author's bot, and starts its battle. */
export function useRunner(botName: string, start: Start) {
  const [step, setStep] = useState<string>();
  const [error, setError] = useState<string>();
  const [diagnostics, setDiagnostics] = useState<Diagnostic[]>([]);
  const [showing, setShowing] = useState<Showing>();
  const built = useRef<{ files: BotFile[]; number: number } | undefined>(undefined);
  const busy = useRef(false);

  async function build(files: BotFile[]): Promise<Bot> {
    // Unchanged code makes no new version, unless another has taken its place on the server.
    if (built.current && sameFiles(built.current.files, files)) {
      const bot = await server.myBot(botName).catch(() => undefined);
      if (bot?.active?.number === built.current.number && bot.version.number === bot.active.number) return bot;
    }
    showBuilds(botName);
    await server.ensureSignedIn();
    const bot = await server.uploadBot(botName, files.map(toUpload));
    built.current = { files, number: bot.version.number };
    return bot;
  }

  /** Resolves to the build's first error, if it has one. */
  async function run(files: BotFile[], seed?: number, at?: Moment): Promise<Diagnostic | undefined> {
    if (busy.current) return undefined;
    busy.current = true;
    setError(undefined);
    setDiagnostics([]);
    setStep("Building…");
    try {
      const { id, version } = await build(files);
      setDiagnostics(version.diagnostics);
      if (version.state === "failed") return version.diagnostics.find(({ severity }) => severity === "error");
      setStep("Starting…");
      const starting = start(id, seed);
      showBattle(starting);
      const started = await starting;
      setShowing({ source: serverBattle(started.watchToken), seed: started.seed ?? seed, at });
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      busy.current = false;
      setStep(undefined);
    }
    return undefined;
  }

  return { step, error, diagnostics, showing, run, setError, setDiagnostics, setShowing };
}

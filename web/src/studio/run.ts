import type { Bot, Diagnostic, StartedBattle, Version } from "gunheat-client";
import { useRef, useState } from "preact/hooks";
import { noteBattleShown, noteBuildsShown } from "../account/autoRead.ts";
import type { StoredDraft } from "../drafts/store.ts";
import { recordUpload, type ServerBot } from "../drafts/useBot.ts";
import type { Draft } from "../drafts/useDraft.ts";
import { type BotFile, keptRobot, sameFiles, toUpload } from "../files/project.ts";
import type { Moment } from "../player/player.ts";
import { type Source, serverBattle } from "../player/source.ts";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";

/** Starts a battle for a built version, given as owner/name@N. With no seed it draws one, and may say which. */
export type Start = (
  botId: string,
  seed: number | undefined,
  language: string,
) => Promise<StartedBattle & { seed?: number }>;

/** The battle that is shown beside the editor. */
export interface Showing {
  source: Source;
  /** A replay file has none. */
  battleId?: string;
  seed?: number;
  /** Where it opens, paused. */
  at?: Moment;
}

/** The built version that holds just these files, if the draft knows of one. */
function versionOf(stored: StoredDraft, bot: Bot, language: string, files: BotFile[]): Version | undefined {
  const { base, unsaved, projects } = stored;
  const unchanged = !unsaved.includes(language) && sameFiles(files, projects[language] ?? []);
  if (base?.language !== language || !unchanged) return undefined;
  return [bot.version, bot.active].find((version) => version?.number === base.version && version.state === "ready");
}

/** Builds the draft as a practice version of the author's bot, and starts its battle. */
export function useRunner(draft: Draft, remote: ServerBot, start: Start) {
  const [step, setStep] = useState<string>();
  const [error, setError] = useState<string>();
  const [diagnostics, setDiagnostics] = useState<Diagnostic[]>([]);
  const [showing, setShowing] = useState<Showing>();
  /** The latest run stopped because the draft is behind the server. */
  const [held, setHeld] = useState(false);
  const busy = useRef(false);

  async function build(bot: Bot | undefined): Promise<{ id: string; version: Version }> {
    const { language, files } = draft;
    const { stored } = draft.current();
    const built = bot && versionOf(stored, bot, language, files);
    if (built) return { id: bot.id, version: built };
    noteBuildsShown(stored.name);
    if (!bot) draft.update((before) => ({ ...before, sent: true }));
    const options = { practice: true, after: bot?.version.number ?? 0, robot: keptRobot(files, bot?.version.robot) };
    return remote.change(
      () => server.uploadBot(stored.name, files.map(toUpload), options),
      (uploaded) => recordUpload(draft, uploaded, language, files),
    );
  }

  /** Resolves to the build's first error, if it has one. */
  async function run(seed?: number, at?: Moment): Promise<Diagnostic | undefined> {
    if (busy.current) return undefined;
    busy.current = true;
    setError(undefined);
    setDiagnostics([]);
    setStep("Building…");
    try {
      const { bot, behind } = await remote.prepare();
      setHeld(behind !== undefined);
      if (behind) return undefined;
      const { id, version } = await build(bot);
      setDiagnostics(version.diagnostics);
      if (version.state === "failed") return version.diagnostics.find(({ severity }) => severity === "error");
      setStep("Starting…");
      const starting = start(`${id}@${version.number}`, seed, version.language);
      noteBattleShown(starting);
      const started = await starting;
      setShowing({ source: serverBattle(started.watchToken), battleId: started.id, seed: started.seed ?? seed, at });
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      busy.current = false;
      setStep(undefined);
    }
    return undefined;
  }

  return { step, error, diagnostics, showing, held, run, setError, setDiagnostics, setShowing, setHeld };
}

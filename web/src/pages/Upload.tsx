import { useEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../player/link.ts";
import { server } from "../server.ts";
import { messageOf } from "../ui/format.ts";
import { useFetched, useTitle, useWindowEvent } from "../ui/hooks.ts";
import { attach } from "../upload/attach.ts";
import { CodeBox, moveCaret } from "../upload/CodeBox.tsx";
import { Diagnostics } from "../upload/Diagnostics.tsx";
import {
  extensions,
  recallCode,
  recallSettings,
  rememberCode,
  rememberSettings,
  type Settings,
} from "../upload/draft.ts";
import { type Opponent, Opponents } from "../upload/Opponents.tsx";
import { PaceField } from "../upload/PaceField.tsx";
import { type Quoted, quote } from "../upload/quote.ts";
import { SourcePanel } from "../upload/SourcePanel.tsx";

async function loadChoices() {
  const [languages, samples, me] = await Promise.all([server.languages(), server.samples(), server.me()]);
  const mine = (me ? await server.myBots() : []).flatMap<Opponent>(({ id, name, active }) =>
    active
      ? [{ id, name, about: "Your own bot, in its last good version.", language: active.language, ready: true }]
      : [],
  );
  return { languages, opponents: [...samples, ...mine] };
}

/** Workers report their languages a moment after they start, and an operator may install a missing one. */
const refreshChoices = ({ languages }: Awaited<ReturnType<typeof loadChoices>>) =>
  languages.some(({ ready }) => ready) ? 30_000 : 1000;

export function Upload() {
  useTitle("Upload a bot");
  const choices = useFetched(loadChoices, refreshChoices);
  const [settings, setSettings] = useState(() => {
    const recalled = recallSettings();
    return { ...recalled, name: new URLSearchParams(location.search).get("name") ?? recalled.name };
  });
  const [code, setCode] = useState(() => recallCode(settings.language));
  const [kept, setKept] = useState(true);
  const [file, setFile] = useState<File>();
  const [diagnostics, setDiagnostics] = useState<Quoted[]>([]);
  /** The code that the diagnostics are about, if its only fault is warnings. */
  const [warned, setWarned] = useState<string | File>();
  const [error, setError] = useState<string>();
  const [step, setStep] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const report = useRef<HTMLDivElement>(null);

  const offered = choices.value?.opponents;
  const opponents = settings.opponents.filter((id) => offered?.some((opponent) => opponent.id === id) ?? true);
  const acceptsWarnings = warned === (file ?? code);

  function change(changes: Partial<Settings>) {
    setSettings({ ...settings, ...changes });
    rememberSettings({ ...settings, ...changes });
  }

  function edit(text: string, language = settings.language) {
    setCode(text);
    setKept(rememberCode(language, text));
  }

  function chooseLanguage(language: string, text = recallCode(language)) {
    change({ language });
    edit(text, language);
    setDiagnostics([]);
  }

  async function chooseFiles(files: File[]) {
    setError(undefined);
    setDiagnostics([]);
    await attach(files).then(setFile, (failure) => setError(messageOf(failure)));
  }

  async function fight() {
    if (opponents.length === 0) throw new Error("Choose at least one opponent.");
    setStep("Building…");
    const upload = file ?? new File([code], `bot.${extensions[settings.language]}`);
    await server.ensureSignedIn();
    const { id, version } = await server.uploadBot(settings.name.trim(), upload);
    setDiagnostics(await quote(version.diagnostics, upload));
    if (version.state === "failed") return;
    // The battle's page would take the warnings away unread, so they stop the first attempt.
    if (version.diagnostics.length > 0 && !acceptsWarnings) return setWarned(file ?? code);
    setStep("Starting the battle…");
    const { watchToken } = await server.startBattle({
      bots: [id, ...opponents],
      rounds: settings.rounds,
      pace: settings.pace,
    });
    location.assign(linkTo(watchToken));
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (step) return;
    setError(undefined);
    await fight().catch((failure) => setError(messageOf(failure)));
    setStep(undefined);
  }

  useWindowEvent("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.current?.requestSubmit();
  });
  useEffect(() => {
    if (diagnostics.length > 0) report.current?.scrollIntoView({ block: "nearest" });
  }, [diagnostics]);

  const faultyLines = diagnostics.filter(
    ({ source, line, severity }) => severity === "error" && source === code.split("\n", line)[line - 1],
  );
  const problem = error ?? choices.error;
  return (
    <form ref={form} class="upload" onSubmit={submit}>
      <header class="page-header">
        <h1>Upload a bot</h1>
        <p class="hint">
          {kept
            ? "The starter fights as it is. Change it or paste your own: this browser keeps your draft."
            : "This browser could not keep your draft, so copy it before you leave."}
        </p>
      </header>
      <div class="upload-source">
        <SourcePanel
          languages={choices.value?.languages ?? []}
          language={settings.language}
          code={code}
          file={file}
          area={area}
          onLanguage={chooseLanguage}
          onFiles={chooseFiles}
        >
          <CodeBox
            code={code}
            area={area}
            faultyLines={[...new Set(faultyLines.map(({ line }) => line))]}
            onInput={edit}
          />
        </SourcePanel>
        <div ref={report} role="alert">
          {diagnostics.length > 0 && (
            <Diagnostics
              diagnostics={diagnostics}
              onChoose={file ? undefined : ({ line, column }) => area.current && moveCaret(area.current, line, column)}
            />
          )}
        </div>
      </div>
      <div class="panel setup">
        <label class="field">
          Name
          <input
            required
            value={settings.name}
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <Opponents opponents={offered} chosen={opponents} onChange={(chosen) => change({ opponents: chosen })} />
        <div class="field-row">
          <label class="field">
            Rounds
            <input
              type="number"
              required
              min={1}
              value={settings.rounds || ""}
              onInput={(event) => change({ rounds: event.currentTarget.valueAsNumber || 0 })}
            />
          </label>
          <PaceField pace={settings.pace} onChange={(pace) => change({ pace })} />
        </div>
        <div role="alert">{problem && <p class="error">{problem}</p>}</div>
        <button type="submit" class="button primary large" aria-disabled={step !== undefined}>
          {step ?? (acceptsWarnings ? "Fight anyway" : "Fight")}
          {!step && <kbd>Ctrl Enter</kbd>}
        </button>
      </div>
    </form>
  );
}

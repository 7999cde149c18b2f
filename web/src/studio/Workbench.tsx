import type { Fault, Result } from "gunheat-client";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Arena } from "../arena/Arena.tsx";
import { openReplay } from "../player/file.ts";
import { Card } from "../player/Overlay.tsx";
import type { Player } from "../player/player.ts";
import { list, messageOf } from "../ui/format.ts";
import { useWindowEvent } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { type Starters, useDraft } from "./draft.ts";
import { withDropped } from "./dropped.ts";
import { faultProblems, type Problem, problemOf } from "./Problems.tsx";
import { type BotFile, fileNamed } from "./project.ts";
import { type Panel, Ringside } from "./Ringside.tsx";
import { type Start, useRunner } from "./run.ts";
import { type Focus, SourcePane } from "./SourcePane.tsx";

export interface WorkbenchProps {
  /** Names the draft in this browser. Give the component a `key` if it can change. */
  draftKey: string;
  /** The bot whose versions the runs become. */
  botName: string;
  starters: Starters;
  /** The language of a new draft. */
  firstLanguage?: string;
  onLanguage?(language: string): void;
  start: Start;
  /** Stands in for the field until the first run, and is then the first tab below it. */
  panel?: Panel;
  onResult?(result: Result, watchToken: string): void;
  /** Above the editor, in place of the bot's name. */
  heading?: ComponentChildren;
  /** Beside the Run button. */
  setup?: ComponentChildren;
  /** Files that the author may take in place of the draft, and what they are. */
  offer?: { title: string; files: BotFile[] };
}

/** An editor beside an arena: write, run and debug one bot. It fills the page. */
export function Workbench(props: WorkbenchProps) {
  const { draftKey, botName, starters, start, panel, onResult, heading, setup } = props;
  const draft = useDraft(draftKey, starters, props.firstLanguage);
  const runner = useRunner(botName, start);
  const [offer, setOffer] = useState(props.offer);
  const [focus, setFocus] = useState<Focus>({});
  const [faults, setFaults] = useState<Problem[]>([]);
  const [resultSeed, setResultSeed] = useState<number>();
  const player = useRef<Player | undefined>(undefined);
  const files = useRef(draft.files);
  files.current = draft.files;
  const bar = useRef<HTMLDivElement>(null);
  const seed = runner.showing?.seed ?? resultSeed;

  function forgetProblems() {
    runner.setDiagnostics([]);
    setFaults([]);
  }
  useEffect(forgetProblems, [draft.language]);
  useEffect(() => props.onLanguage?.(draft.language), [draft.language]);

  function goTo({ file, line, column, fault }: Problem) {
    const path = fileNamed(files.current, file)?.path;
    if (path) setFocus({ path, jump: { line, column } });
    if (fault) void player.current?.show({ round: fault.round, tick: Math.max(1, fault.tick) });
  }

  async function run(sameSeed: boolean) {
    const sent = draft.files;
    setFaults([]);
    const error = await (sameSeed ? runner.run(sent, seed, player.current?.pausedAt) : runner.run(sent));
    // Someone who has gone on typing keeps their caret.
    if (error && sent.every((file, index) => file.text === files.current[index]?.text)) goTo(error);
  }

  function hear(latest: Player) {
    player.current = latest;
    const { result, battle, source } = latest.feed;
    setResultSeed(result?.seed);
    // Where the arena is below the editor, it would play out of sight.
    if (!result) bar.current?.scrollIntoView({ block: "nearest" });
    if (!result || !source.token) return;
    const seats = battle?.seats ?? [];
    const bot = seats.find((seat) => seat.mine && seat.bot.toLowerCase().endsWith(`/${botName.toLowerCase()}`))?.bot;
    setFaults(faultProblems(result.bots.flatMap((outcome, seat) => (seats[seat]?.bot === bot ? outcome.faults : []))));
    onResult?.(result, source.token);
  }

  async function take(dropped: File[]) {
    runner.setError(undefined);
    const [first] = dropped;
    if (!first) return;
    if (/\.gunheat$/i.test(first.name)) return runner.setShowing({ source: await openReplay(first) });
    const merged = await withDropped(draft.files, dropped);
    draft.replace(merged, `Opened ${list(dropped.map(({ name }) => name))}.`);
    forgetProblems();
    setFocus({ path: first.name });
  }

  useWindowEvent("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) void run(event.shiftKey);
  });

  const notices = (
    <>
      {runner.error && <p class="error">{runner.error}</p>}
      {offer && (
        <p>
          Your draft in this browser differs from {offer.title}.
          <button
            type="button"
            class="button small"
            onClick={() => {
              draft.replace(offer.files, `Your draft is now ${offer.title}.`);
              setOffer(undefined);
            }}
          >
            Open that instead
          </button>
          <button type="button" class="button small" onClick={() => setOffer(undefined)}>
            Keep my draft
          </button>
        </p>
      )}
    </>
  );
  return (
    <div class="workbench">
      <SourcePane
        botName={botName}
        heading={heading ?? <h2>{botName}</h2>}
        draft={draft}
        languages={Object.keys(starters)}
        focus={focus}
        problems={[...faults, ...runner.diagnostics]}
        notices={notices}
        onFocus={setFocus}
        onProblem={goTo}
        onFiles={(dropped) => take(dropped).catch((error) => runner.setError(messageOf(error)))}
      />
      <section class="ringside" aria-label="Battle">
        <div ref={bar} class="run-bar">
          <button type="button" class="button primary" aria-disabled={!!runner.step} onClick={() => run(false)}>
            <Icon name="play" /> {runner.step ?? "Run"} {!runner.step && <kbd>Ctrl Enter</kbd>}
          </button>
          {seed !== undefined && (
            <button
              type="button"
              class="button"
              title={`Run with seed ${seed} again, from the tick where you have paused (Ctrl Shift Enter)`}
              onClick={() => run(true)}
            >
              <Icon name="replay" /> Same seed
            </button>
          )}
          {setup}
        </div>
        {runner.showing ? (
          <Ringside showing={runner.showing} panel={panel} onPlayer={hear} onFault={(f: Fault) => goTo(problemOf(f))} />
        ) : (
          <BeforeFirstRun panel={panel} />
        )}
      </section>
    </div>
  );
}

function BeforeFirstRun({ panel }: { panel: Panel | undefined }) {
  if (panel) {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      <section class="panel briefing scrolls" aria-label={panel.title} tabIndex={0}>
        {panel.content}
      </section>
    );
  }
  return (
    <div class="stage night">
      <div class="screen">
        <Arena player={undefined} label="An empty battlefield" />
        <Card title="Press Run, and your bot fights here">
          <p>The starter works as it is. Then change a number, and run it again.</p>
          <p class="hint">Point at any call to learn what it does. You need no account.</p>
        </Card>
      </div>
    </div>
  );
}

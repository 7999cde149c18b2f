import type { Editions, Lesson, LessonVerdict } from "gunheat-client";
import { useRef, useState } from "preact/hooks";
import { Listing } from "../bots/Source.tsx";
import { server } from "../server.ts";
import { Dialog } from "../studio/Dialog.tsx";
import { type Opening, openNamed } from "../studio/opening.ts";
import { Workbench } from "../studio/Workbench.tsx";
import { Action } from "../ui/Action.tsx";
import { useTitle } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { Loaded, nullIfMissing, refusal } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { recall, remember } from "../ui/storage.ts";
import { loadCourse, type Steps } from "./Course.tsx";
import { spell } from "./spelling.ts";

export function LessonPage({ id }: { id: string }) {
  const course = (
    <a class="button primary" href="/learn">
      All lessons
    </a>
  );
  return (
    <Loaded load={() => Promise.all([server.lessons.get(id).catch(nullIfMissing), loadCourse()])}>
      {([lesson, steps]) =>
        lesson ? (
          <Loaded load={() => openNamed(`lesson-${lesson.id}`)}>
            {(opening) => <Classroom lesson={lesson} steps={steps} opening={opening} />}
          </Loaded>
        ) : (
          <Notice title="There is no such lesson" actions={course}>
            The course has none named <bdi>{id}</bdi>.
          </Notice>
        )
      }
    </Loaded>
  );
}

function Classroom({ lesson, steps, opening }: { lesson: Lesson; steps: Steps; opening: Opening }) {
  const index = steps.findIndex(({ id }) => id === lesson.id);
  const next = steps[index + 1];
  const [language, setLanguage] = useState(recall("lesson.language"));
  /** The id of the latest attempt, once it is done. */
  const [finished, setFinished] = useState<string>();
  const [playing, setPlaying] = useState(false);
  const battleIds = useRef(new Map<string, string>());
  useTitle(`Lesson ${index + 1}: ${lesson.title}`);

  async function start(botId: string, seed: number | undefined) {
    const started = await server.lessons.attempt(lesson.id, botId, seed);
    battleIds.current.set(started.watchToken, started.id);
    setFinished(undefined);
    setPlaying(true);
    return started;
  }

  function follow(chosen: string) {
    setLanguage(chosen);
    remember("lesson.language", chosen);
  }

  const onward = (tone: string) => (
    <a class={`button small ${tone}`} href={next ? `/learn/${next.id}` : "/ladders"}>
      {next ? `Next: ${next.title}` : "Enter a ladder"} <Icon name="stepForward" />
    </a>
  );
  const text = (
    <div class="lesson-text">
      {lesson.text.map((paragraph) => (
        <p key={paragraph}>
          {paragraph.split("`").map((part, n) => (n % 2 ? <code key={n}>{spell(part, language)}</code> : part))}
        </p>
      ))}
      <div class="actions">
        <b>Change the code to reach the goal, and press Run.</b>
        <Solution id={lesson.id} language={language ?? "javascript"} />
      </div>
    </div>
  );
  return (
    <div class="lesson">
      <header class="lesson-bar">
        <div class="lesson-title">
          <a href="/learn">
            Lesson {index + 1} of {steps.length}
          </a>
          <h1>{lesson.title}</h1>
        </div>
        <div class="lesson-goal" role="status" aria-label="Goal">
          <p>
            <Icon name="target" /> {lesson.goal}
          </p>
          {finished ? (
            <Loaded key={finished} load={() => server.lessons.judge(finished).catch(refusal)}>
              {(verdict) => (
                <>
                  <Verdict verdict={verdict} />
                  {onward(typeof verdict !== "string" && verdict.passed && !verdict.practice ? "primary" : "")}
                </>
              )}
            </Loaded>
          ) : (
            <>
              <p class="verdict hint">
                {playing ? "Playing…" : steps[index]?.passed && "You have passed this lesson."}
              </p>
              {onward("")}
            </>
          )}
        </div>
      </header>
      <Workbench
        opening={opening}
        starters={lesson.starters}
        firstLanguage={language}
        start={start}
        panel={{ title: "Lesson", content: text }}
        onLanguage={follow}
        onResult={(_, token) => setFinished(battleIds.current.get(token))}
      />
    </div>
  );
}

function Verdict({ verdict }: { verdict: LessonVerdict | string }) {
  if (typeof verdict === "string") return <p class="verdict error">{verdict}</p>;
  const { passed, practice, detail } = verdict;
  return (
    <p class="verdict">
      <span class={`chip ${passed ? "good" : "bad"}`}>{!passed ? "Not yet" : practice ? "Practice" : "Passed"}</span>{" "}
      {detail} {passed && practice && "Press Run to pass on a new seed."}
    </p>
  );
}

function Solution({ id, language }: { id: string; language: string }) {
  const [solutions, setSolutions] = useState<Editions>();
  return (
    <>
      <Action run={() => server.lessons.solutions(id).then(setSolutions)}>Show a solution</Action>
      {solutions && (
        <Dialog title="One solution" class="solution" onClose={() => setSolutions(undefined)}>
          {Object.entries(solutions[language] ?? {}).map(([path, text]) => (
            <Listing key={path} label={`The solution's ${path}`} text={text} />
          ))}
        </Dialog>
      )}
    </>
  );
}

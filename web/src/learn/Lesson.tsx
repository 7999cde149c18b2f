import type { Editions, Lesson } from "gunheat-client";
import { useState } from "preact/hooks";
import { Listing } from "../bots/Source.tsx";
import type { Opening } from "../drafts/opening.ts";
import { server } from "../server.ts";
import { Workbench } from "../studio/Workbench.tsx";
import { Action } from "../ui/Action.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useTitle } from "../ui/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { Loaded, nullIfMissing } from "../ui/load.tsx";
import { Notice } from "../ui/Notice.tsx";
import { recall, remember } from "../ui/storage.ts";
import { type Attempt, useAttempt } from "./attempt.ts";
import { loadCourse, type Steps } from "./Course.tsx";
import { openLesson, rememberLessonBot } from "./lessonBot.ts";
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
          <Loaded load={() => openLesson(lesson.id)}>
            {(opening) => <LessonView lesson={lesson} steps={steps} opening={opening} />}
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

function LessonView({ lesson, steps, opening }: { lesson: Lesson; steps: Steps; opening: Opening }) {
  const index = steps.findIndex(({ id }) => id === lesson.id);
  const next = steps[index + 1];
  const [language, setLanguage] = useState(recall("lesson.language"));
  const attempt = useAttempt(opening.author.key, lesson.id);
  const { outcome } = attempt;
  const passedNow = typeof outcome === "object" && outcome.passed && !outcome.practice;
  const [passedEarlier, setPassedEarlier] = useState(steps[index]?.passed ?? false);
  useTitle(`Lesson ${index + 1}: ${lesson.title}`);

  /** Clears the verdict at once: it was about the old code, whether or not the new code builds. */
  function onRun() {
    if (passedNow) setPassedEarlier(true);
    attempt.follow(undefined);
    rememberLessonBot(lesson.id, opening);
  }

  async function start(botId: string, seed: number | undefined) {
    const started = await server.lessons.attempt(lesson.id, botId, seed);
    attempt.follow(started.id);
    return started;
  }

  function follow(chosen: string) {
    setLanguage(chosen);
    remember("lesson.language", chosen);
  }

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
          <Verdict attempt={attempt} passedEarlier={passedEarlier} />
          <a class={`button small ${passedNow ? "primary" : ""}`} href={next ? `/learn/${next.id}` : "/ladders"}>
            {next ? `Next: ${next.title}` : "Enter a ladder"} <Icon name="stepForward" />
          </a>
        </div>
      </header>
      <Workbench
        opening={opening}
        starters={lesson.starters}
        firstLanguage={language}
        start={start}
        panel={{ title: "Lesson", content: text }}
        onLanguage={follow}
        onRun={onRun}
        onResult={attempt.hurry}
      />
    </div>
  );
}

function Verdict({ attempt, passedEarlier }: { attempt: Attempt; passedEarlier: boolean }) {
  const { playing, trouble, outcome } = attempt;
  if (trouble) return <p class="verdict error">{trouble} Trying again…</p>;
  if (playing) return <p class="verdict hint">Playing…</p>;
  if (!outcome) return <p class="verdict hint">{passedEarlier && "You passed this lesson earlier."}</p>;
  if (typeof outcome === "string") return <p class="verdict error">{outcome}</p>;
  const { passed, practice, detail } = outcome;
  const success = practice ? "Practice" : "Passed";
  return (
    <p class="verdict">
      <span class={`chip ${passed ? "good" : "bad"}`}>{passed ? success : "Not yet"}</span> {detail}{" "}
      {passed && practice && "Press Run to pass on a new seed."}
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

import { server } from "../server.ts";
import { Icon } from "../ui/Icon.tsx";
import { Loaded } from "../ui/load.tsx";
import { Page } from "../ui/Page.tsx";

/** The lessons in order, each with whether the visitor has passed it. */
export async function loadCourse() {
  const progress = server.me().then((me) => (me ? server.lessons.passed() : []));
  const [lessons, passed] = await Promise.all([server.lessons.list(), progress]);
  return lessons.map((lesson) => ({ ...lesson, passed: passed.some((pass) => pass.lesson === lesson.id) }));
}

export type Steps = Awaited<ReturnType<typeof loadCourse>>;

export function Course() {
  return <Loaded load={loadCourse}>{(steps) => <Overview steps={steps} />}</Loaded>;
}

function invitation(next: Steps[number] | undefined, passed: number): string {
  if (!next) return "Enter a ladder";
  return passed > 0 ? `Carry on: ${next.title}` : "Start the first lesson";
}

function Overview({ steps }: { steps: Steps }) {
  const passed = steps.filter((step) => step.passed).length;
  const next = steps.find((step) => !step.passed);
  const action = (
    <a class="button primary" href={next ? `/learn/${next.id}` : "/ladders"}>
      {invitation(next, passed)}
    </a>
  );
  const lead = "From your first move to a boss, in JavaScript or Python. You need no account.";
  return (
    <Page title="Learn to fight" lead={lead} actions={action}>
      <label class="course-progress">
        <progress value={passed} max={steps.length} />
        {passed} of {steps.length} passed
      </label>
      <ol class="course">
        {steps.map((step, index) => (
          <li key={step.id}>
            <a class={`panel ${step.passed ? "passed" : ""} ${step === next ? "next" : ""}`} href={`/learn/${step.id}`}>
              <span class="course-number">{step.passed ? <Icon name="check" /> : index + 1}</span>
              <h2>{step.title}</h2>
              <p>{step.goal}</p>
              <p class="hint">
                Against {step.opponent.split("/").at(-1)} {step.passed && <span class="chip good">Passed</span>}
                {step === next && <span class="chip">Next</span>}
              </p>
            </a>
          </li>
        ))}
      </ol>
    </Page>
  );
}

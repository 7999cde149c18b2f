import type { Diagnostic, Fault } from "gunheat-client";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { buildHeadline, isError, placeOf } from "../upload/Diagnostics.tsx";

/** What a build said, or what went wrong in the battle. */
export interface Problem extends Diagnostic {
  fault?: Fault;
}

/** A bot may fail in the same place in every round. The first time is the one to look at. */
export function faultProblems(faults: Fault[]): Problem[] {
  const firsts = new Map(faults.toReversed().map((fault) => [fault.message, fault]));
  return faults.filter((fault) => firsts.get(fault.message) === fault).map(problemOf);
}

export function problemOf(fault: Fault): Problem {
  const { file = "", line = 0, column = 0, message } = fault;
  return { file, line, column, severity: "error", message: message.replace(`${file}:${line}: `, ""), fault };
}

function headline(problems: Problem[]): string {
  const faults = problems.filter(({ fault }) => fault).length;
  return faults > 0 ? `The battle had ${plural(faults, "fault")}` : buildHeadline(problems);
}

export function Problems({ problems, onChoose }: { problems: Problem[]; onChoose(problem: Problem): void }) {
  const failed = problems.some(isError);
  return (
    <section class={`problems ${failed ? "failed" : ""}`} aria-labelledby="problems-title">
      <h2 id="problems-title">
        <Icon name="warning" /> {headline(problems)}
      </h2>
      <ul>
        {problems.map((problem, index) => {
          const { message, fault } = problem;
          return (
            <li key={index}>
              <button type="button" class="problem" onClick={() => onChoose(problem)}>
                <code>{placeOf(problem)}</code> {message}{" "}
                {fault && <span class="hint">{`round ${fault.round + 1}, tick ${fault.tick}`}</span>}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

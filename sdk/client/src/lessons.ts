import type { Client } from "./client.ts";
import { segment } from "./path.ts";
import type { Editions, Lesson, LessonSummary, LessonVerdict, StartedBattle } from "./resources.ts";
import type * as Rest from "./rest-types.ts";

/** The course, and the caller's way through it. */
export class Lessons {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** In the order in which they are taken. */
  async list(): Promise<LessonSummary[]> {
    return (await this.#client.request<Rest.Course>("GET", "/lessons")).lessons;
  }

  get(id: string): Promise<Lesson> {
    return this.#client.request("GET", `/lessons/${segment(id)}`);
  }

  async solutions(id: string): Promise<Editions> {
    const path = `/lessons/${segment(id)}?solutions=true`;
    const { solutions = {} } = await this.#client.request<Lesson>("GET", path);
    return solutions;
  }

  /** Starts the lesson's battle for one of the caller's bots. With a seed it is only practice. */
  attempt(id: string, bot: string, seed?: number): Promise<StartedBattle> {
    return this.#client.request("POST", `/lessons/${segment(id)}/attempts`, { bot, seed });
  }

  /** Has the server judge an attempt that is done, and record a pass. */
  judge(battleId: string): Promise<LessonVerdict> {
    return this.#client.request("POST", `/lesson-attempts/${segment(battleId)}/verdict`);
  }

  async passed(): Promise<Rest.PassedLesson[]> {
    const { passed } = await this.#client.request<Rest.Progress>("GET", "/me/lessons");
    return passed;
  }

  /** Each lesson that the caller has tried, with the name of each bot that tried it. The latest comes first. */
  async attempted(): Promise<Rest.AttemptedLesson[]> {
    const { attempted = [] } = await this.#client.request<Rest.Progress>("GET", "/me/lessons");
    return attempted;
  }
}

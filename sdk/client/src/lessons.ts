import type { Client } from "./client.ts";
import { segment } from "./path.ts";
import type { StartedBattle } from "./resources.ts";

export interface LessonSummary {
  id: string;
  title: string;
  goal: string;
  /** A sample's id. */
  opponent: string;
}

/** The text of a bot's files, by language and then by path. */
export type Editions = Record<string, Record<string, string>>;

export interface Lesson extends LessonSummary {
  /** Paragraphs of plain text, with code between backticks. Calls are spelt as in JavaScript. */
  text: string[];
  starters: Editions;
}

export interface LessonVerdict {
  passed: boolean;
  /** How near the battle came to the goal. */
  detail: string;
  /** The caller chose the seed, so their progress is unchanged. */
  practice: boolean;
}

/** The course, and the caller's way through it. */
export class Lessons {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** In the order in which they are taken. */
  async list(): Promise<LessonSummary[]> {
    return (await this.#client.request<{ lessons: LessonSummary[] }>("GET", "/lessons")).lessons;
  }

  get(id: string): Promise<Lesson> {
    return this.#client.request("GET", `/lessons/${segment(id)}`);
  }

  async solutions(id: string): Promise<Editions> {
    const path = `/lessons/${segment(id)}?solutions=true`;
    return (await this.#client.request<{ solutions: Editions }>("GET", path)).solutions;
  }

  /** Starts the lesson's battle for one of the caller's bots. With a seed it is only practice. */
  attempt(id: string, bot: string, seed?: number): Promise<StartedBattle> {
    return this.#client.request("POST", `/lessons/${segment(id)}/attempts`, { bot, seed });
  }

  /** Has the server judge an attempt that is done, and record a pass. */
  judge(battleId: string): Promise<LessonVerdict> {
    return this.#client.request("POST", `/lesson-attempts/${segment(battleId)}/verdict`);
  }

  async passed(): Promise<{ lesson: string; passedAt: string }[]> {
    return (await this.#client.request<{ passed: { lesson: string; passedAt: string }[] }>("GET", "/me/lessons"))
      .passed;
  }

  /** Each lesson that the caller has tried, with the name of each bot that tried it. The latest comes first. */
  async attempted(): Promise<{ lesson: string; bot: string }[]> {
    type Progress = { attempted?: { lesson: string; bot: string }[] };
    return (await this.#client.request<Progress>("GET", "/me/lessons")).attempted ?? [];
  }
}

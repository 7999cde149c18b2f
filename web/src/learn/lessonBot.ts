// Which of the learner's bots a lesson's runs go to.

import { server } from "../server.ts";
import { loadAuthor, settleDrafts } from "../studio/author.ts";
import { settingsKey } from "../studio/drafts.ts";
import { freeName } from "../studio/names.ts";
import { type Opening, openNamed } from "../studio/opening.ts";
import { recall, remember } from "../ui/storage.ts";

const keyOf = (userKey: string, lessonId: string): string => settingsKey(userKey, `lesson-bot/${lessonId}`);

/** Opens the bot that the lesson has used before, or else one whose name none of the learner's own bots has. */
export async function openLesson(lessonId: string): Promise<Opening> {
  const author = await loadAuthor();
  settleDrafts(author);
  const attempted = author.bots.length > 0 ? await server.lessons.attempted() : [];
  const used = attempted.filter(({ lesson }) => lesson === lessonId).map(({ bot }) => bot);
  used.push(recall(keyOf(author.key, lessonId)) ?? "");

  // A bot of any other name has been renamed, or was entered by a script, and so is the learner's own.
  const wanted = `lesson-${lessonId}`;
  const earlier = used.find((name) => name.replace(/-\d+$/, "") === wanted);
  const taken = author.bots.map(({ name }) => name);
  return openNamed(earlier ?? freeName(wanted, taken));
}

/** A run that does not build makes a bot but no attempt, so only this browser knows that the bot is the lesson's. */
export function rememberLessonBot(lessonId: string, { author, draft }: Opening): void {
  remember(keyOf(author.key, lessonId), draft.name);
}

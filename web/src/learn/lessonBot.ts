// Which of the learner's bots a lesson's runs go to.

import { loadAuthor, syncDrafts } from "../drafts/author.ts";
import { freeName } from "../drafts/names.ts";
import { type Opening, openNamed } from "../drafts/opening.ts";
import { settingsKey } from "../drafts/store.ts";
import { server } from "../server.ts";
import { recall, remember } from "../ui/storage.ts";

const keyOf = (userKey: string, lessonId: string): string => settingsKey(userKey, `lesson-bot/${lessonId}`);

/** Opens the bot that the lesson has used before, or else one whose name none of the learner's own bots has. */
export async function openLesson(lessonId: string): Promise<Opening> {
  const author = await loadAuthor();
  syncDrafts(author);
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

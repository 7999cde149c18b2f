// Marks messages as read when they only repeat what this page has shown, such as the result of a studio run.

import type { MailboxMarks, Message } from "gunheat-client";
import { server } from "../server.ts";

/** More unread messages than this cannot all be about what the page has just shown. */
const mostAtOnce = 20;

const builds = new Set<string>();
const battles = new Set<string>();
let starting: Promise<unknown> = Promise.resolve();

/** Says that this page shows how a bot's builds end. */
export function noteBuildsShown(botName: string): void {
  builds.add(botName);
}

/** Says that this page shows a battle, whose result may come before its id does. */
export function noteBattleShown(started: Promise<{ id: string }>): void {
  starting = started.then(({ id }) => battles.add(id)).catch(() => {});
}

function shown({ type, bot = "", battle = "" }: Message): boolean {
  if (type === "build") return builds.has(bot.slice(bot.indexOf("/") + 1));
  return (type === "result" || type === "failed") && battles.has(battle);
}

/** Moves the read mark past the messages that tell only what this page has shown. */
export async function markShownAsRead(marks: MailboxMarks): Promise<MailboxMarks> {
  if (builds.size === 0 || marks.read >= marks.newest) return marks;
  const unread = await server.messages(marks.read, mostAtOnce);
  await starting;
  const news = unread.findIndex((message) => !shown(message));
  const last = (news < 0 ? unread : unread.slice(0, news)).at(-1);
  return last ? server.markRead(last.seq) : marks;
}

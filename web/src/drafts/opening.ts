// Works out which draft a page opens.

import { ApiError, type Bot } from "gunheat-client";
import { type BotFile, languageOf, sameFiles } from "../files/project.ts";
import { server } from "../server.ts";
import { type Author, loadAuthor, syncDrafts, takenNames } from "./author.ts";
import { defaultName, freeName, isLessonBot, nameProblem, sameName } from "./names.ts";
import { draftsOf, newDraft, readDraft, type StoredDraft, writeDraft } from "./store.ts";
import { baseOn, botOf } from "./sync.ts";

/** Files that the author may take in place of the draft. */
export interface Offer {
  title: string;
  files: BotFile[];
  /** Its number, if it is a version of the draft's own bot. */
  version?: number;
}

export interface Opening {
  author: Author;
  draft: StoredDraft;
  /** False if the browser refused to store the draft. */
  kept: boolean;
  offer?: Offer;
}

export const linkToDraft = (name: string): string => `/studio?name=${encodeURIComponent(name)}`;

const hasSource = (bot: Bot): boolean => bot.version.language !== "wasm";

async function loadSyncedAuthor(): Promise<Author> {
  const author = await loadAuthor();
  syncDrafts(author);
  return author;
}

function open(author: Author, found: StoredDraft, offer?: Offer): Opening {
  const draft = { ...found, openedAt: Date.now() };
  return { author, draft, kept: writeDraft(author.key, draft), offer };
}

/** Opens the studio's ?bot=OWNER/NAME[&version=N], or ?name=NAME, or else the bot that was open last. */
export async function openingFor(query: URLSearchParams): Promise<Opening> {
  const id = query.get("bot");
  const name = query.get("name")?.trim().normalize();
  if (id) return openLinked(id, Number(query.get("version")) || undefined);
  if (name) return openNamed(name);
  const author = await loadSyncedAuthor();
  return open(author, await latestDraft(author));
}

/** Opens the draft of that name, or else the newest version of the bot of that name, or else a starter. */
export async function openNamed(name: string): Promise<Opening> {
  const problem = nameProblem(name);
  if (problem) throw new Error(problem);
  const author = await loadSyncedAuthor();
  return open(author, (await existingDraft(author, name)) ?? newDraft(name));
}

/** Opens the bot of that name if it has source to edit, and otherwise the bot that was open last. */
export async function openForUpload(name: string | undefined): Promise<Opening> {
  const author = await loadSyncedAuthor();
  const named = name === undefined ? undefined : await existingDraft(author, name);
  return open(author, named ?? (await latestDraft(author)));
}

async function existingDraft(author: Author, name: string): Promise<StoredDraft | undefined> {
  const draft = readDraft(author.key, name);
  if (draft) return draft;
  const bot = author.bots.find((mine) => sameName(mine.name, name));
  if (!bot) return undefined;
  const version = bot.version.number;
  const files = await editableFiles(bot.id, version);
  return files && withVersion(newDraft(bot.name), bot, version, files);
}

/** The draft that was open last, or else the bot that changed last, or else a starter whose name is free. */
async function latestDraft(author: Author): Promise<StoredDraft> {
  const wasDeleted = (draft: StoredDraft) => draft.base && botOf(draft, author.bots)?.key !== draft.base.botKey;
  const draft = draftsOf(author.key).find((draft) => !isLessonBot(draft.name) && !wasDeleted(draft));
  if (draft) return draft;
  const [bot] = author.bots
    .filter((bot) => hasSource(bot) && !bot.retired && !isLessonBot(bot.name))
    .sort((a, b) => Date.parse(b.version.createdAt) - Date.parse(a.version.createdAt));
  const begun = bot && (await existingDraft(author, bot.name));
  return begun ?? newDraft(freeName(defaultName, takenNames(author)));
}

/** A version's files, unless it is a built module or cannot be unpacked. */
export async function editableFiles(id: string, version: number | undefined): Promise<BotFile[] | undefined> {
  try {
    const { files } = await server.botFiles(id, version);
    return languageOf(files) ? files : undefined;
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) return undefined;
    throw error;
  }
}

/** The draft, begun again from one of its bot's versions. */
export function withVersion(draft: StoredDraft, bot: Bot, version: number, files: BotFile[]): StoredDraft {
  const language = languageOf(files) ?? draft.language;
  return {
    ...draft,
    name: bot.name,
    base: baseOn(bot, version, language),
    sent: undefined,
    language,
    projects: { ...draft.projects, [language]: files },
    unsaved: draft.unsaved.filter((other) => other !== language),
  };
}

/** A link never replaces unsaved work: it offers its files. */
async function openLinked(id: string, version: number | undefined): Promise<Opening> {
  const [author, linked] = await Promise.all([loadSyncedAuthor(), server.bot(id)]);
  const bot = linked.mine ? author.bots.find(({ name }) => name === linked.name) : undefined;
  const own = bot && readDraft(author.key, bot.name);
  if (own && !version) return open(author, own);

  const number = version ?? bot?.version.number;
  const files = await editableFiles(id, number);
  if (!files) throw new Error("it was not uploaded as source that the studio can edit");
  const language = languageOf(files) ?? "";
  const differs = (draft: StoredDraft) =>
    draft.unsaved.includes(language) && !sameFiles(draft.projects[language] ?? [], files);

  if (bot && number) {
    if (own && differs(own)) return open(author, own, { title: `version ${number}`, files, version: number });
    return open(author, withVersion(own ?? newDraft(bot.name), bot, number, files));
  }
  const copy = draftsOf(author.key).find(({ copyOf }) => copyOf === linked.id);
  if (copy) {
    const untouched = sameFiles(copy.projects[copy.language] ?? [], files);
    return open(author, copy, untouched ? undefined : { title: linked.id, files });
  }
  const name = freeName(`my-${linked.name}`, takenNames(author));
  return open(author, { ...newDraft(name), language, projects: { [language]: files }, copyOf: linked.id });
}

/** Makes a new bot's draft of some files, and goes to it. */
export function beginBot(userKey: string, name: string, files: BotFile[]): void {
  const language = languageOf(files) ?? "javascript";
  const draft = { ...newDraft(name), language, projects: { [language]: files }, unsaved: [language] };
  if (!writeDraft(userKey, draft)) throw new Error("This browser has no room for another draft.");
  location.assign(linkToDraft(name));
}

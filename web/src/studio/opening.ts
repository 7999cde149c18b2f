// Works out which bot the studio's address asks for.

import { ApiError } from "gunheat-client";
import { server } from "../server.ts";
import { recall, remember } from "../ui/storage.ts";
import { beginDraft, draftFiles } from "./draft.ts";
import { type BotFile, languageOf, sameFiles } from "./project.ts";

export interface Opening {
  name: string;
  offer?: { title: string; files: BotFile[] };
}

export const draftKeyOf = (name: string) => `studio.${name}`;
export const linkToDraft = (name: string) => `/studio?name=${encodeURIComponent(name)}`;

/** The bots that have been open in this browser, latest first. A name cannot have a slash. */
export const draftNames = () => recall("studio.names")?.split("/") ?? [];

/** Opens ?bot=OWNER/NAME[&version=N], or ?name=NAME, or else the bot that was open last. */
export async function openingFor(query: URLSearchParams): Promise<Opening> {
  const id = query.get("bot");
  const opening = id
    ? await fromServer(id, Number(query.get("version")) || undefined)
    : await named(query.get("name")?.replaceAll("/", "") || draftNames()[0] || "my-bot");
  remember("studio.names", [...new Set([opening.name, ...draftNames()])].join("/"));
  return opening;
}

/** With no draft here, a bot of that name may have been written elsewhere, and a starter must not overwrite it. */
async function named(name: string): Promise<Opening> {
  if (draftFiles(draftKeyOf(name)) || !(await server.me())) return { name };
  const bot = await server.myBot(name).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });
  return bot && bot.version.language !== "wasm" ? fromServer(bot.id, bot.version.number) : { name };
}

/** A draft that differs from the source is never replaced unasked. */
async function fromServer(id: string, version: number | undefined): Promise<Opening> {
  const [bot, { files }] = await Promise.all([server.bot(id), server.botFiles(id, version)]);
  if (!languageOf(files)) throw new Error("it was uploaded as a built module, so there is no source to edit");
  const name = bot.mine ? bot.name : `my-${bot.name}`.slice(0, 40);
  const draft = draftFiles(draftKeyOf(name));
  const settled = draft ? sameFiles(draft, files) : beginDraft(draftKeyOf(name), files);
  return settled ? { name } : { name, offer: { title: bot.mine ? `version ${version ?? bot.version}` : id, files } };
}

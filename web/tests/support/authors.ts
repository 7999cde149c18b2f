import { randomUUID } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { Client } from "gunheat-client";
import type { Server } from "./server.ts";
import { password } from "./site.ts";
import { write } from "./studio.ts";

/** A bot that says which one it is, in its source and in its log. */
export const botSaying = (words: string): string => `import { Robot } from "gunheat";
export default class extends Robot { run() { console.log("${words}"); } }`;

export const fileSaying = (words: string): File => new File([botSaying(words)], "bot.js");

export interface Author {
  name: string;
  /** The same user, on another computer. */
  api: Client;
}

export async function newAuthor(server: Server): Promise<Author> {
  const name = `author-${randomUUID().slice(0, 8)}`;
  const api = new Client(server.url);
  await api.ensureSignedIn();
  await api.account.register(name, password);
  return { name, api };
}

/** Replaces the browser's session, and nothing else that it holds. */
export async function signIn(page: Page, { name }: Author): Promise<void> {
  await page.context().clearCookies();
  const response = await page.request.post("/api/v1/sessions", { data: { name, password } });
  expect(response.ok()).toBe(true);
}

/** Writes a bot in the open editor, and runs it until it has spoken. */
export async function runSaying(page: Page, words: string): Promise<void> {
  await write(page, botSaying(words));
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("log")).toContainText(words);
}

/** The numbers of a bot's newest version and of the one that fights. */
export async function versionsOf({ api }: Author, name: string): Promise<{ newest: number; active?: number }> {
  const bot = await api.myBot(name);
  return { newest: bot.version.number, active: bot.active?.number };
}

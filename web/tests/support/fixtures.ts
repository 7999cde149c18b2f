import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { type BattleSettings, Client } from "gunheat-client";
import { Server } from "./server.ts";

interface Fixtures {
  /** A second browser, which has never signed in. */
  stranger: Page;
}

interface SharedFixtures {
  server: Server;
  /** A guest who is in no browser. */
  api: Client;
}

/** Runs a test in a browser, and fails it on any uncaught error, breach of the CSP, or request to another host. */
async function policed(context: BrowserContext, origin: string, run: () => Promise<void>): Promise<void> {
  const offences: string[] = [];
  context.on("weberror", (error) => offences.push(String(error.error())));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && offences.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin !== origin && offences.push(request.url()));
  await run();
  expect(offences).toEqual([]);
}

export const test = base.extend<Fixtures, SharedFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Server.onFreePort();
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  api: [
    async ({ server }, use) => {
      const api = new Client(server.url);
      await api.ensureSignedIn();
      await use(api);
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  context: ({ context, server }, use) => policed(context, server.url, () => use(context)),
  stranger: async ({ browser, server }, use) => {
    const context = await browser.newContext({ baseURL: server.url });
    await policed(context, server.url, async () => use(await context.newPage()));
    await context.close();
  },
});

/** Plays a battle to its end, unpaced. */
export async function played(api: Client, settings: BattleSettings) {
  const { id, watchToken } = await api.startBattle({ seed: 1, pace: 0, ...settings });
  await expect.poll(async () => (await api.battle(id)).state, { intervals: [50] }).toBe("done");
  const { result } = await api.battle(id);
  if (!result) throw new Error("a battle that is done has no result");
  return { watchToken, path: `/watch/${watchToken}`, result };
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const clock = (page: Page) => page.getByTestId("clock");
export const state = (page: Page) => page.getByTestId("state");
export const editor = (page: Page) => page.getByLabel("Your bot's code");
export const scores = (page: Page) => page.getByRole("region", { name: "Scores" });
export const fight = (page: Page) => page.getByRole("button", { name: /^Fight/ }).click();
export const seqOf = async (page: Page) => Number(await page.getByLabel("Timeline").inputValue());

/** The canvas's pixels, once whatever is due has been drawn. */
export function picture(page: Page): Promise<string> {
  return page.locator("canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const digest = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(canvas.toDataURL()));
    return new Uint8Array(digest).join();
  });
}

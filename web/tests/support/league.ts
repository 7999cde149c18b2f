import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, type TestInfo } from "@playwright/test";

export const bot = (body: string) => `import { Robot } from "gunheat";\nexport default class extends Robot { ${body} }`;
export const idler = bot("run() { for (;;) this.doNothing(); }");
export const gunner = bot("run() { for (;;) this.turnGunRight(5); } onScannedRobot() { this.fire(3); }");
export const patiently = { timeout: 120_000 };

/** Uploads as the page's visitor, and returns the bot's id. */
export async function upload(page: Page, name: string, code: string): Promise<string> {
  if (!(await page.request.get("/api/v1/me")).ok()) await page.request.post("/api/v1/guests");
  const file = { name: "bot.js", mimeType: "text/javascript", buffer: Buffer.from(code) };
  const answer = await page.request.put(`/api/v1/me/bots/${name}?wait=true`, { multipart: { file }, ...patiently });
  return (await answer.json()).id;
}

/** Checks a page for accessibility, and keeps a picture of it. */
export async function inspect(page: Page, info: TestInfo, name: string) {
  await page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect.soft(violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0]?.html}`)).toEqual([]);
}

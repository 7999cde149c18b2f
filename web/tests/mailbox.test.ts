import { expect } from "@playwright/test";
import { button, test } from "./support/fixtures.ts";

const bot = (body: string) => `import { Robot } from "gunheat";\nexport default class extends Robot { ${body} }`;

test("a comparison shows its bots' faults, resumes after a stop, and the mail says who met whom", async ({
  page,
}, info) => {
  await page.request.post("/api/v1/guests");
  const file = {
    name: "bot.js",
    mimeType: "text/javascript",
    buffer: Buffer.from(bot('run() { throw Error("oops"); }')),
  };
  const { id } = await (await page.request.put("/api/v1/me/bots/crasher?wait=true", { multipart: { file } })).json();
  await page.request.post("/api/v1/battles", { data: { bots: [id, "sample/spinner"], rounds: 1, pace: 0, seed: 1 } });
  const settings = { old: "sample/spinner", new: id, against: ["sample/duck"], rounds: 3, seed: 1 };
  const comparison = await (await page.request.post("/api/v1/comparisons", { data: settings })).json();
  await page.request.post(`/api/v1/comparisons/${comparison.id}/cancel`);

  await page.goto(`/compare/${comparison.id}`);
  await expect(page.getByRole("heading", { name: "It ended before its first results" })).toBeVisible();
  await button(page, "Resume").click();
  await expect(page.getByRole("heading", { name: "New is worse" })).toBeVisible({ timeout: 150_000 });
  await expect(page.getByRole("row", { name: /^New: .*bot\.js:2.*oops/ })).toBeVisible();
  await page.screenshot({ path: info.outputPath("comparison.png"), fullPage: true });

  await page.goto("/mailbox");
  await expect(page.getByRole("link", { name: "crasher v1 lost to sample/spinner" })).toBeVisible();
  await expect(page.getByRole("link", { name: "crasher v1 is worse against sample/duck" })).toBeVisible();
  await page.screenshot({ path: info.outputPath("mailbox.png") });
});

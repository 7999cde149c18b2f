import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { repository } from "./support/build.ts";
import { test } from "./support/fixtures.ts";

test("the client's example plays a battle from Node", async ({ server }, info) => {
  const [, example = ""] = /```ts\n(.*?)```/s.exec(readFileSync(join(repository, "docs/client.md"), "utf8")) ?? [];
  const file = info.outputPath("example.ts");
  writeFileSync(
    file,
    `export const printed: string[] = [];\nconst console = { log: (line: string) => printed.push(line) };\n${example}`,
  );
  process.env.GUNHEAT_URL = server.url;
  const { printed } = await import(pathToFileURL(file).href);
  expect(printed).toEqual([expect.stringMatching(/^seat 1 dies on tick \d+$/), "1. walls", "2. duck"]);
});

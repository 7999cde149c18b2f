// The client as its users get it: packed, installed outside the checkout, and given the manual's examples.

import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { repository } from "./support/build.ts";
import { test } from "./support/fixtures.ts";

const manual = readFileSync(join(repository, "docs/client.md"), "utf8");
const examples = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code ?? "");

test("the packed client installs, and the manual's examples type-check and run", async ({ server }) => {
  const folder = mkdtempSync(join(tmpdir(), "gunheat-client-"));
  // `npm test` passes on the root's .npmrc, which does not apply in sdk/client.
  const env = { ...process.env, npm_config_ignore_scripts: undefined, GUNHEAT_URL: server.url };
  const run = async (program: string, ...words: string[]) =>
    (await promisify(execFile)(program, words, { cwd: folder, env })).stdout.trim().split("\n");
  try {
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const archive = (await run("npm", "pack", "--silent", join(repository, "sdk/client"))).at(-1);
    await run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
    expect(readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".")).toEqual(["gunheat-client"]);
    expect(readdirSync(join(folder, "node_modules/gunheat-client"))).toContain("LICENSE");

    for (const [index, code] of examples.entries()) writeFileSync(join(folder, `example${index}.ts`), code);
    const compilerOptions = {
      strict: true,
      skipLibCheck: true,
      module: "nodenext",
      types: ["node"],
      typeRoots: [join(repository, "node_modules/@types")],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    await run(join(repository, "node_modules/.bin/tsc"));

    expect(examples[0]?.trim().split("\n").length).toBeLessThanOrEqual(20);
    expect(await run(process.execPath, "example0.js")).toEqual([
      expect.stringMatching(/^seat 1 dies on tick \d+$/),
      "1. walls",
      "2. duck",
    ]);
    expect(await run(process.execPath, "example1.js")).toEqual(["full speed, with 0 desyncs"]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});

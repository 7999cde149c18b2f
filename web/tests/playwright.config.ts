import { defineConfig } from "@playwright/test";
import { findProgram } from "./support/programs.ts";

/** $CHROMIUM, or one on PATH. With neither, Playwright looks for its own and says how to install it. */
function findChromium(): string | undefined {
  // The whole browser spends as much on each window's own interface as on our pages.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  return process.env.CHROMIUM ?? findProgram(...names);
}

// The tests run in child processes, which in Node 20 need this flag for the client to have a WebSocket.
if (!("WebSocket" in globalThis))
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --experimental-websocket`;

export default defineConfig({
  globalSetup: "./support/build.ts",
  outputDir: "../../test-results",
  tsconfig: "../../tsconfig.json",
  // Each worker has a server of its own, which some tests restart.
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only end a hang. A first build in a language may have a standard library to compile.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { viewport: { width: 1280, height: 760 }, launchOptions: { executablePath: findChromium() } },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "bench.ts" },
    { name: "drive", testMatch: "drive-benchmark.ts" },
    { name: "loss", testMatch: "loss-benchmark.ts" },
    { name: "pictures", testMatch: "pictures.ts" },
  ],
});

import { defineConfig } from "@playwright/test";

// Runs only this folder's tests, which need neither the binary nor a browser. `npm test` runs them too.
export default defineConfig({
  outputDir: "../../../test-results",
  tsconfig: "../../../tsconfig.json",
  workers: 1,
  forbidOnly: true,
  reporter: "dot",
});

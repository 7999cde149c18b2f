import { expect, type Page } from "@playwright/test";
import { Client } from "gunheat-client";
import { button, editor, test } from "./support/fixtures.ts";
import { region } from "./support/site.ts";
import { write } from "./support/studio.ts";

const goal = (page: Page) => page.getByRole("status", { name: "Goal" });
const run = (page: Page) => page.keyboard.press("Control+Enter");

const toTheDuck = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    this.ahead(400);
    this.turnRight(90);
    this.ahead(500);
  }
}`;

test("the code in a lesson's text runs as it stands in Python", async ({ page }) => {
  await page.goto("/learn/walls");
  await page.getByLabel("Language").selectOption("python");
  await expect(editor(page)).toContainText("self.");
  const shown = (words: string) => region(page, "Lesson").locator("code", { hasText: words }).first().innerText();
  await expect(region(page, "Lesson")).toContainText("math.sin(self.heading_radians)");
  await page.screenshot({ path: test.info().outputPath("lesson.png") });
  await write(
    page,
    `import math
from gunheat import AdvancedRobot
class Bot(AdvancedRobot):
    def run(self):
        while True:
            self.set_ahead(100)
            x = ${await shown("sin(")}
            y = ${await shown("cos(")}
            if x < 50 or y < 50 or x > ${await shown("width")} - 50 or y > ${await shown("height")} - 50:
                ${await shown("(90)")}
            ${await shown("execute")}
`,
  );
  await run(page);
  await expect(goal(page)).toContainText("Passed");
});

test("a verdict comes after a reload, and goes with the next run even if that does not build", async ({ page }) => {
  await page.goto("/learn/drive");
  await write(page, toTheDuck);
  // The first page never hears the verdict, however fast the battle is.
  await page.route("**/verdict", (route) => route.abort());
  await run(page);
  await expect(page.getByRole("tab", { name: "Debugger" })).toBeVisible();
  await page.reload();
  await page.unroute("**/verdict");
  await expect(goal(page)).toContainText("Passed You reached the duck.");

  await write(page, toTheDuck.replace("(400)", "(400"));
  await run(page);
  await expect(page.getByText("The build failed")).toBeVisible();
  await expect(goal(page)).not.toContainText("You reached the duck.");
  await expect(goal(page)).toContainText("You passed this lesson earlier.");
});

test("a lesson leaves alone a bot of the learner's own that has its name", async ({ page, server }) => {
  const { token } = await (await page.request.post("/api/v1/guests")).json();
  const learner = new Client(server.url, { token });
  await learner.uploadBot("lesson-drive", new File([toTheDuck.replace("400", "123")], "bot.js"));

  for (const visit of [1, 2]) {
    await page.goto("/learn/drive");
    await expect(editor(page)).toContainText(visit === 1 ? "ahead(100)" : "// visit 1");
    await write(page, `// visit ${visit}\n${toTheDuck}`);
    await run(page);
    await expect(goal(page)).toContainText("Passed");
  }
  expect(await learner.myBot("lesson-drive")).toMatchObject({ version: { number: 1 }, active: { number: 1 } });
  expect(await learner.myBot("lesson-drive-2")).toMatchObject({ version: { number: 2 } });
  await expect(button(page, "Same seed")).toBeVisible();
});

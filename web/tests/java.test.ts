import { expect } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { editor, fight, scores, test } from "./support/fixtures.ts";
import { write } from "./support/studio.ts";

const robot = (name: string, body: string) => `package mine;
import robocode.*;
public class ${name} extends AdvancedRobot {
public void run() {
${body}
}
}`;

// The first build prepares the compiler.
const built = { timeout: 120_000 };

test.beforeEach(async ({ request }) => {
  test.slow();
  const java = async () => {
    const { languages } = await (await request.get("/api/v1/languages")).json();
    return languages.find(({ language }: { language: string }) => language === "java");
  };
  await expect.poll(java).toBeDefined();
  const { ready, install } = await java();
  test.skip(!ready, `Java is missing: ${install}`);
});

test("the upload form offers the choice among a zip's robots", async ({ page }) => {
  await page.goto("/upload");
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Pace").selectOption("0");
  const zip = zipSync({
    "robots/mine/Ahead.java": strToU8(robot("Ahead", "ahead(50);")),
    "robots/mine/Back.java": strToU8(robot("Back", "back(50);")),
  });
  await page.locator("[type=file]").setInputFiles({ name: "robots.zip", buffer: Buffer.from(zip), mimeType: "" });
  await fight(page);
  await expect(page.getByRole("region", { name: /The build failed/ })).toContainText("it holds 2 robots", built);
  const choice = page.getByLabel("Robot", { exact: true });
  await expect(choice).toBeFocused();
  await choice.selectOption("mine.Back");
  await fight(page);
  await expect(scores(page).getByRole("row", { name: /my-bot/ })).toBeVisible(built);

  const { version } = await (await page.request.get("/api/v1/me/bots/my-bot")).json();
  expect(version).toMatchObject({ language: "java", fileName: "robots.zip", robot: "mine.Back" });
});

test("a team's jar fights from the upload form, and its sentry's border is drawn", async ({ page }) => {
  await page.goto("/upload");
  await page.getByLabel("Rounds").fill("1");
  await page.getByLabel("Pace").selectOption("0");
  const jar = zipSync({
    "mine/Pack.team": strToU8("team.members=mine.Boss,mine.Guard\r\n"),
    "mine/Boss.java": strToU8(robot("Boss", "")),
    "mine/Guard.java": strToU8(robot("Guard", "").replace("AdvancedRobot", "AdvancedRobot implements BorderSentry")),
  });
  const file = { name: "mine.Pack_1.0.jar", buffer: Buffer.from(jar), mimeType: "" };
  await page.locator("[type=file]").setInputFiles(file);
  await fight(page);
  await expect(scores(page).getByRole("row", { name: /my-bot \(2\)/ })).toBeVisible(built);

  const reddishShare = () =>
    page
      .locator("canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? { data: [] };
        let reddish = 0;
        for (let i = 0; i < data.length; i += 4) reddish += Number((data[i] ?? 0) > (data[i + 2] ?? 0));
        return reddish / (data.length / 4);
      });
  await expect(async () => {
    await page.getByLabel("Timeline").fill("1");
    expect(await reddishShare()).toBeGreaterThan(0.2);
  }).toPass({ timeout: 60_000 });

  await page.goto("/bots");
  await page.getByRole("link", { name: "my-bot", exact: true }).click();
  await expect(page.getByText(/^By .* a team of 2/)).toBeVisible();
});

test("the studio completes Java, and underlines a mistake and an exception in a pasted robot", async ({ page }) => {
  await page.goto("/studio");
  await page.getByLabel("Language").selectOption("java");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("e.getBearingR");
  const suggestions = page.getByRole("listbox", { name: "Completions" });
  await expect(suggestions.getByRole("option", { name: "getBearingRadians()" })).toBeVisible();

  await write(page, robot("Pasted", "ahead(oops);"));
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops", built);

  await write(page, robot("Pasted", "ahead(1 / getRoundNum());"));
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".cm-lintRange-error")).toContainText("getRoundNum", built);
  await expect(page.getByText(/ArithmeticException/).first()).toBeVisible();
});

import { expect, type Page } from "@playwright/test";
import { button, test } from "./support/fixtures.ts";
import { host, start } from "./support/room.ts";

// Without a GPU, drawing the field is most of what these tests cost.
const small = { width: 360, height: 640 };
test.use({ viewport: small });
test.beforeEach(({ stranger }) => stranger.setViewportSize(small));

const line = (page: Page) => page.getByLabel("Say something");
const teamOnly = (page: Page) => page.getByLabel("To my team only");
const log = (page: Page) => page.getByRole("log");
const teamOf = (page: Page, seat: number) => page.getByLabel(/^Team of/).nth(seat);

/** Lines come in order, so once a later one has come, the secret never will. */
async function expectSecretKeptFrom(enemy: Page): Promise<void> {
  await line(enemy).fill("anything new?");
  await line(enemy).press("Enter");
  await expect(log(enemy)).toContainText("anything new?");
  await expect(log(enemy)).not.toContainText("secret");
}

test("a half-typed line for the team survives the start, and stays in the team", async ({ page, stranger, server }) => {
  await stranger.goto(await host(page, server.url, { pace: 10, countdown: 0, rounds: 100 }));
  await teamOf(page, 0).selectOption("Team A");
  await teamOnly(page).check();
  await line(page).fill("our sec");
  await start(page, stranger);
  await expect(line(page)).toHaveValue("our sec");
  await expect(teamOnly(page)).toBeChecked();
  await page.keyboard.press("Enter");
  await page.keyboard.type("ret\n");
  await expect(log(page)).toContainText("our secret");
  await expectSecretKeptFrom(stranger);

  await page.reload();
  await expect(teamOnly(page)).toBeChecked();
  await button(page, "Stop").click();
  await button(page, "Stop it").click();
});

test("a line for the team is not sent if its writer is moved while typing it", async ({ page, stranger, server }) => {
  await stranger.goto(await host(page, server.url, {}));
  await teamOf(page, 0).selectOption("Team A");
  await teamOf(page, 1).selectOption("Team B");
  await teamOnly(stranger).check();
  await line(stranger).fill("our secret");

  const move = async (team: string, number: number) => {
    await teamOf(page, 1).selectOption(team);
    await expect.poll(() => stranger.evaluate(() => room.lobby?.seats[1]?.team)).toBe(number);
  };
  const expectRefusal = async (refusal: string | RegExp) => {
    await line(stranger).press("Enter");
    await expect(stranger.getByRole("alert")).toContainText(refusal);
    await expect(line(stranger)).toHaveValue("our secret");
    await expect(teamOnly(stranger)).toBeChecked();
  };
  await move("Alone", 0);
  await expectRefusal("no team");
  await move("Team A", 1);
  // A try that fails for another reason tells the writer nothing of the move.
  await stranger.evaluate(() => {
    room.state = "reconnecting";
    document.querySelector<HTMLFormElement>(".chat form")?.requestSubmit();
    room.state = "connected";
  });
  await expect(stranger.getByRole("alert")).toContainText("not connected");
  await expectRefusal("Your team has changed");
  await expectSecretKeptFrom(page);

  // The writer has been told, and may send it to the new team after all.
  await line(stranger).press("Enter");
  await expect(log(page)).toContainText("our secret");
});

import { expect, type Page } from "@playwright/test";
import { Client, type Tournament, type TournamentSettings } from "gunheat-client";
import { button, test as shared } from "./support/fixtures.ts";
import { bot, gunner, idler, inspect, patiently, upload } from "./support/league.ts";

// A worker's fixture of their own gives these tests their own server, whose first admin they can make.
const test = shared.extend<object, { apart: boolean }>({ apart: [true, { scope: "worker", auto: true }] });

const password = "correct horse";
const tomorrow = new Date(Date.now() + 24 * 3600_000).toISOString();
const inAWeek = new Date(Date.now() + 7 * 24 * 3600_000).toISOString().slice(0, 16);

test.describe.configure({ timeout: 300_000 });

async function post(page: Page, path: string, data = {}) {
  const answer = await page.request.post(`/api/v1${path}`, { data });
  expect(answer.ok(), await answer.text()).toBe(true);
  return answer.json();
}

/** Has the page's visitor organise a tournament, with a sample under each name. */
async function organise(page: Page, settings: Partial<TournamentSettings>, names: string[]): Promise<Tournament> {
  page.on("dialog", (dialog) => dialog.accept());
  if (!(await page.request.get("/api/v1/me")).ok()) await post(page, "/guests");
  const defaults = { name: "Year 9: Robots (2026)", format: "round-robin", rounds: 1, deadline: tomorrow };
  const cup = await post(page, "/tournaments", { ...defaults, ...settings });
  for (const name of names) await post(page, `/tournaments/${cup.id}/entrants`, { bot: "sample/duck", name });
  return cup;
}

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const rosterRow = (page: Page, name: RegExp) => region(page, "Roster").getByRole("row", { name });

test("the forms for joining and comparing suggest no lesson's bot", async ({ page, stranger }) => {
  const cup = await organise(page, {}, []);
  await upload(stranger, "lesson-drive", idler);
  await stranger.goto(`/join/${cup.code}`);
  await expect(stranger.getByLabel("Your bot")).toContainText("lesson-drive");
  await expect(stranger.getByLabel("Your bot")).toHaveValue("");

  const own = await upload(stranger, "homework", idler);
  await upload(stranger, "lesson-fire", idler);
  await stranger.reload();
  await expect(stranger.getByLabel("Your bot")).toHaveValue(own);
  await stranger.goto("/compare");
  await expect(stranger.getByLabel("New", { exact: true })).toHaveValue(own);
});

test("a student signs in to join, accepts an extension, and plays in a rerun of all rounds", async ({
  page,
  stranger,
  server,
}, info) => {
  const cup = await organise(page, {}, ["first duck", "second duck", "third duck"]);
  await new Client(server.url).account.register("student", password);
  await stranger.goto(`/join/${cup.code}`);
  await expect(button(stranger, "Go on as a guest")).toBeVisible();
  expect((await stranger.request.get("/api/v1/me")).status(), "opening the link makes no guest").toBe(401);
  await inspect(stranger, info, "ways-in");
  await stranger.getByRole("main").getByRole("link", { name: "Sign in" }).click();
  await stranger.getByLabel("Name").fill("student");
  await stranger.getByLabel("Password").fill(password);
  await stranger.keyboard.press("Enter");
  await stranger.getByLabel("Your name on the roster").fill("Student");
  await upload(stranger, "homework", bot('run() { throw new Error("oops"); }'));
  await expect(stranger.getByLabel("Your bot")).toHaveValue("student/homework");
  await button(stranger, "Join").click();

  await page.goto(`/tournaments/${cup.id}`);
  await expect(rosterRow(page, /Student/)).toContainText(/v1 builds, but crashed at tick \d+ of a trial/, patiently);
  await button(page, "Start the tournament").click();
  await expect(page.getByText("Finished.")).toBeVisible(patiently);
  const faults = region(page, "Table")
    .getByRole("row", { name: /Student/ })
    .getByRole("cell")
    .nth(-2);
  await expect(faults).toHaveText("3");

  await page.getByLabel("Give more time to").selectOption({ label: "Student" });
  await page.getByLabel("Until", { exact: true }).fill(inAWeek);
  await button(page, "Extend").click();
  await expect(rosterRow(page, /Student/)).toContainText("not yet accepted");
  await stranger.goto("/mailbox");
  await stranger.getByRole("link", { name: /offered an extension/ }).click();
  await button(stranger, "Accept the extension").click();
  await expect(stranger.getByText("You have an extension until")).toBeVisible();
  const file = { name: "bot.js", mimeType: "text/javascript", buffer: Buffer.from(gunner) };
  await stranger.request.put("/api/v1/me/bots/homework?wait=true&practice=true", { multipart: { file } });
  await expect(stranger.getByText("You have chosen v1 to fight, and v2 is newer.")).toBeVisible();
  await inspect(stranger, info, "extension");
  await button(stranger, "Choose v2").click();
  await expect(rosterRow(page, /Student/)).toContainText("v2 has built, and counts after a rerun.");

  await page.getByLabel("Play again").selectOption("all");
  await button(page, "Rerun").click();
  await expect(page.getByText("Finished. The organiser has rerun all 3 rounds.")).toBeVisible(patiently);
  await expect(rosterRow(page, /Student/)).toContainText("Played every match, with v2.");
  await expect(faults).toHaveText("0");
  await inspect(page, info, "rerun");
});

test("a latecomer is told whom to ask, and joins once invited", async ({ page, stranger }, info) => {
  const cup = await organise(page, { format: "knockout" }, ["first duck", "second duck"]);
  await post(page, `/tournaments/${cup.id}/start`);
  await page.goto(`/tournaments/${cup.id}`);
  await expect(region(page, "Bracket")).toContainText("Level, so the lower number in the draw goes on.", patiently);
  await expect(region(page, "Table").getByRole("row")).toHaveCount(3);

  const [user = ""] = (await upload(stranger, "late", idler)).split("/");
  await stranger.goto(`/join/${cup.code}`);
  await expect(stranger.getByRole("heading", { name: "This tournament has finished" })).toBeVisible();
  await expect(stranger.getByText(`your user name, which is ${user}`)).toBeVisible();
  await expect(button(stranger, "Join")).toBeHidden();
  await inspect(stranger, info, "too-late");

  await page.getByLabel("Let a user join late").fill(user);
  await page.getByLabel("They may join until").fill(inAWeek);
  await button(page, "Invite").click();
  await expect(button(page, `Uninvite ${user}`)).toBeVisible();
  await stranger.reload();
  await stranger.getByLabel("Your name on the roster").fill("Latecomer");
  await button(stranger, "Join").click();
  await expect(rosterRow(page, /Latecomer/)).toContainText("Plays once all rounds are rerun.");
  await page.getByLabel("Play again").selectOption("all");
  await button(page, "Rerun").click();
  await expect(rosterRow(page, /Latecomer/)).toContainText("Played every match", patiently);
});

test("after the deadline an entrant with no bot is offered no choice", async ({ page, stranger }) => {
  const cup = await organise(page, {}, []);
  await upload(stranger, "unentered", idler);
  await stranger.request.put(`/api/v1/tournament-codes/${cup.code}/entrant`, { data: { name: "Botless" } });
  await page.request.patch(`/api/v1/tournaments/${cup.id}`, { data: { deadline: new Date(Date.now() - 1000) } });
  await stranger.goto(`/tournaments/${cup.id}`);
  await expect(stranger.getByText("The deadline has passed: ask the organiser for an extension.")).toBeVisible();
  await expect(stranger.getByLabel("Your bot")).toBeHidden();
});

test("an admin takes over a tournament that is held and has lost its organiser", async ({
  page,
  stranger,
  server,
}, info) => {
  const cup = await organise(page, { format: "knockout" }, ["duck"]);
  const entry = { name: "Student", bot: await upload(stranger, "held", idler) };
  await stranger.request.put(`/api/v1/tournament-codes/${cup.code}/entrant`, { data: entry });
  await server.stop();
  await server.start({ more: ["--memory", "64MiB"] });
  try {
    await post(page, `/tournaments/${cup.id}/start`);
    await page.goto(`/tournaments/${cup.id}`);
    await expect(page.getByText("Held, with 0 of 1 matches decided.")).toBeVisible(patiently);
    await expect(page.getByText(/may need \d+ MiB of memory/)).toBeVisible();
    await expect(page.locator(".won")).toHaveCount(0);
    await inspect(page, info, "held");
  } finally {
    await server.stop();
    await server.start();
  }
  await page.request.delete("/api/v1/me", { data: {} });
  await page.reload();
  await expect(page.getByText("Its organiser has gone.")).toBeVisible();

  const secret = server.output
    .match(/\/setup#\w+/g)
    ?.at(-1)
    ?.split("#")[1];
  await stranger.context().clearCookies();
  await post(stranger, "/setup", { secret, name: "root", password });
  stranger.on("dialog", (dialog) => dialog.accept());
  await stranger.goto("/admin");
  await stranger.getByRole("link", { name: cup.name }).click();
  await stranger.getByLabel("New organiser").fill("root");
  await inspect(stranger, info, "hand-over");
  await button(stranger, "Hand it over").click();
  await stranger.getByRole("button", { name: /^Try again: / }).click();
  await expect(stranger.getByText("Finished.")).toBeVisible(patiently);
});

test("the projector shows whole names in a knockout of 28", async ({ page }, info) => {
  const names = Array.from({ length: 28 }, (_, i) => `Entrant ${i + 1} ${i % 3 ? "of 9B" : "with a much longer name"}`);
  const cup = await organise(page, { format: "knockout" }, names);
  await post(page, `/tournaments/${cup.id}/start`);
  await page.goto(`/tournaments/${cup.id}`);
  await expect(page.getByText("Finished.")).toBeVisible(patiently);
  for (const shown of [0, 12, 27]) {
    await page.goto("about:blank");
    await page.goto(`/tournaments/${cup.id}/projector#${shown}.0`);
    await expect(page.locator(".match").first()).toBeVisible();
    for (const [width, height] of [
      [1920, 1080],
      [1366, 768],
      [1024, 768],
    ] as const) {
      await page.setViewportSize({ width, height });
      await page.screenshot({ path: info.outputPath(`projector-${width}-${shown}.png`) });
      const cut = await page.locator(".bracket").evaluate((bracket) => {
        const frame = bracket.getBoundingClientRect();
        return [...bracket.querySelectorAll("bdi")]
          .filter((name) => {
            const { left, right } = name.getBoundingClientRect();
            return left < frame.left || right > frame.right || name.scrollWidth > name.clientWidth + 1;
          })
          .map((name) => name.textContent);
      });
      expect(cut, `at ${width} wide, after ${shown} results`).toEqual([]);
    }
  }
});

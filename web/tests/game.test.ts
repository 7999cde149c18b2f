// Rooms for other games, as their authors and players meet them: on pages of another origin, against a real cluster.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Browser, expect, type Page, test } from "@playwright/test";
import { Client, Game, type GameRules, Rooms } from "gunheat-client";
import { repository } from "./support/build.ts";
import { Cluster, kill } from "./support/cluster.ts";
import { button } from "./support/fixtures.ts";

interface Point {
  x: number;
  y: number;
}

interface Coins {
  discs: (Point & { coins: number; dashAt: number })[];
  coin: Point;
}

declare global {
  /** The test leaves the example's game here. */
  var coins: Game<Coins>;
}

const read = (path: string) => readFileSync(join(repository, path), "utf8");
const manual = read("docs/games.md");
const files: Record<string, string> = {
  "/": read("sdk/client/examples/coins/index.html"),
  "/coins.js": read("sdk/client/examples/coins/coins.js"),
  "/dice": manual.match(/```html\n(.*?)```/s)?.[1] ?? "",
};

const cluster = new Cluster();
const site = createServer(({ url = "" }, response) => {
  response.setHeader("Content-Type", `text/${url.endsWith(".js") ? "javascript" : "html"}; charset=utf-8`);
  response.end(files[url]?.replaceAll("http://localhost:8080", cluster.url));
});
const errors: string[] = [];

test.afterAll(async () => {
  site.close();
  await cluster.remove();
});

/** Each page has a browser's storage to itself. */
async function visit(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1100, height: 600 } });
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  return page;
}

async function findGame(page: Page): Promise<Page> {
  await page.evaluate('import("/coins.js").then(({ game }) => { globalThis.coins = game; })');
  return page;
}

const status = (page: Page) => page.locator("aside").getByRole("status");
const stateOf = (page: Page) => page.evaluate(() => coins.match?.state as Coins);
const stepsOf = (page: Page) => page.evaluate(() => coins.match?.steps ?? 0);
const poll = <T>(look: () => Promise<T>) => expect.poll(look, { intervals: [50] });
const picture = (page: Page, name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

/** Holds the pointer down on the coin, until a seat has one more. */
async function takeCoin(page: Page, seat: number): Promise<void> {
  const { discs } = await stateOf(page);
  const wanted = Math.min((discs[seat]?.coins ?? 0) + 1, 5);
  const canvas = (await page.locator("canvas").boundingBox()) as Point;
  const chase = async () => {
    const state = await stateOf(page);
    const taken = (state.discs[seat]?.coins ?? 0) >= wanted;
    if (!taken) await page.mouse.move(canvas.x + state.coin.x, canvas.y + state.coin.y);
    return taken;
  };
  await chase();
  await page.mouse.down();
  await poll(chase).toBe(true);
  await page.mouse.up();
}

test("the example game stays in step through a reload, a killed gateway and a killed worker", async ({ browser }) => {
  expect(files["/coins.js"]?.split("\n").length).toBeLessThan(200);
  await once(site.listen(0, "127.0.0.1"), "listening");
  const { port } = site.address() as AddressInfo;
  const origin = `http://localhost:${port}`;
  const flags =
    manual
      .match(/gunheat serve (.*)/)?.[1]
      ?.replace("http://localhost:8000", origin)
      .split(" ") ?? [];
  await cluster.start();
  const gateway = await cluster.gateway(...flags);
  const worker = cluster.worker();

  const ada = await findGame(await visit(browser, origin));
  await ada.getByLabel("Ask the host").check();
  await ada.getByLabel("Listed").check();
  await ada.evaluate(() => coins.room?.ask({ type: "settings", settings: { countdown: 0, name: "Friday" } }));

  const bob = await visit(browser, `http://127.0.0.1:${port}`);
  await test.step("a page on an origin that is not allowed says what to do", async () => {
    await expect(bob.getByRole("alert")).toContainText(`--game-origin http://127.0.0.1:${port}`);
    expect(errors.splice(0)).toHaveLength(1);
  });

  await test.step("the site lists the room, and leads to its game", async () => {
    await bob.goto(`${cluster.url}/rooms`);
    await expect(bob.getByRole("listitem").filter({ hasText: "Friday" })).toContainText("Coins");
    await picture(bob, "list");
    await bob.getByRole("link", { name: "Friday", exact: true }).click();
    await expect(bob.getByText("This room is for Coins")).toBeVisible();
    await picture(bob, "room");
    await bob.getByRole("link", { name: `Join at localhost:${port}` }).click();
  });

  await test.step("the lobby admits, names and chats", async () => {
    await expect(status(bob)).toContainText("Waiting for the host");
    await findGame(bob);
    await bob.getByLabel("Nickname").fill("<b>Bob");
    await button(bob, "Change").click();
    await expect(ada.getByRole("list", { name: "Players" })).toContainText("~<b>Bob (at the door)");
    await button(ada, "Let in").click();
    await bob.getByLabel("Say something").fill("hello");
    await button(bob, "Send").click();
    await expect(ada.getByRole("log")).toContainText("~<b>Bob: hello");
  });

  await test.step("a line for one team does not follow its writer into another", async () => {
    await ada.getByLabel(/^guest.*'s team$/).selectOption("Team A");
    await bob.getByLabel("~<b>Bob's team").selectOption("Team B");
    await bob.getByLabel("To my team").check();
    await bob.reload();
    await findGame(bob);
    await expect(bob.getByLabel("~<b>Bob's team")).toHaveValue("Team B");
    await expect(bob.getByLabel("To my team")).toBeChecked();
    await bob.getByLabel("Say something").fill("a secret");
    await ada.getByLabel(/^guest.*'s team$/).selectOption("Team B");
    await expect(bob.getByRole("list", { name: "Players" })).toContainText("(host, Team B)");
    await button(bob, "Send").click();
    await expect(bob.getByRole("alert")).toContainText("your team has changed");
    await expect(bob.getByLabel("Say something")).toHaveValue("a secret");
    await bob.getByLabel("Say something").clear();
    await ada.getByLabel(/^guest.*'s team$/).selectOption("Alone");
    await bob.getByLabel("~<b>Bob's team").selectOption("Alone");
    await expect(ada.getByLabel("~<b>Bob's team")).toHaveValue("Alone");
    await expect(ada.getByRole("log")).not.toContainText("a secret");
  });

  await test.step("the match starts once all are ready", async () => {
    await button(ada, "Start").click();
    await expect(ada.getByRole("alert")).toContainText("not ready");
    await picture(ada, "lobby");
    await button(bob, "Ready").click();
    await expect(ada.getByRole("alert")).toBeHidden();
    await button(ada, "Start").click();
    for (const page of [ada, bob]) await expect(status(page)).toHaveText("Playing");
  });

  // Ada numbers some actions that the game ignores, all through the faults.
  const counter = await ada.evaluateHandle(() => {
    const counter = { sent: 0, timer: setInterval(() => coins.send(counter.sent++), 40) };
    return counter;
  });

  await test.step("keys and the pointer reach the other page, by datagrams", async () => {
    await expect(bob.getByText("over datagrams")).toBeVisible();
    await bob.keyboard.press("Space");
    await poll(async () => (await stateOf(ada)).discs[1]?.dashAt).toBeGreaterThan(0);
    await takeCoin(ada, 0);
    await picture(ada, "playing");
  });

  await test.step("a reloaded page carries on from where it was", async () => {
    const before = await stepsOf(bob);
    const asked = bob
      .waitForEvent("websocket")
      .then((socket) => socket.waitForEvent("framesent", ({ payload }) => payload.includes('"play"')));
    await bob.reload();
    expect(Number(String((await asked).payload).match(/"from":(\d+)/)?.[1])).toBeGreaterThanOrEqual(before);
    await takeCoin(await findGame(bob), 1);
  });

  await test.step("the gateway is killed, and then the worker", async () => {
    cluster.worker();
    await kill(gateway);
    await expect(status(bob)).toHaveText("Reconnecting…");
    await cluster.gateway(...flags);
    await takeCoin(bob, 1);
    await kill(worker);
    await takeCoin(ada, 0);
    expect(await (await fetch(`${cluster.url}/metrics`)).text()).toContain("gunheat_failovers_total 1");
  });

  const sent = await counter.evaluate(({ timer, sent }) => {
    clearInterval(timer);
    return sent;
  });

  await test.step("a desync is reported to both, and a reload mends it", async () => {
    await bob.evaluate(() => Object.assign(coins.match?.state ?? {}, { stray: true }));
    for (const page of [ada, bob]) await expect(page.getByRole("alert")).toContainText("have differed since step");
    await bob.reload();
    await findGame(bob);
    await expect(ada.getByRole("alert")).toBeHidden();
  });

  // A latecomer outside any browser notes all that has happened.
  const seen = { actions: [] as unknown[], desyncs: 0 };
  const noting: GameRules<null> = {
    start: () => null,
    step: (_, { actions }) => seen.actions.push(...actions.map(({ action }) => action)),
    onDesync: () => seen.desyncs++,
  };
  const client = new Client(cluster.url);
  await client.ensureSignedIn();
  await ada.getByLabel("Ask the host").uncheck();
  const latecomer = new Game(new Rooms(client), noting).join(ada.url().split("#room=")[1] ?? "");
  await poll(async () => latecomer.match?.steps ?? 0).toBeGreaterThan(0);

  await test.step("the host pauses both at one step", async () => {
    await button(ada, "Pause").click();
    await expect(status(bob)).toHaveText("Paused");
    // The second half of a double click lands on Resume.
    await button(ada, "Resume").dispatchEvent("click", { detail: 2 });
    await ada.evaluate(() => coins.room?.ask({ type: "chat", text: "still paused" }));
    expect(await ada.evaluate(() => coins.room?.lobby?.battle?.paused)).toBe(true);
    const snapshot = (page: Page) => page.evaluate(() => JSON.stringify([coins.match?.steps, coins.match?.state]));
    await poll(async () => (await snapshot(ada)) === (await snapshot(bob))).toBe(true);
    await button(ada, "Resume").click();
    await expect(ada.locator("canvas")).toBeFocused();
  });

  while (!(await bob.evaluate(() => coins.match?.ending))) await takeCoin(bob, 1);
  await expect(ada.getByRole("log")).toContainText("Battle 1 was won by ~<b>Bob");
  await picture(bob, "end");
  const ended = await stateOf(ada);
  expect(await stateOf(bob)).toEqual(ended);

  await test.step("each action arrived once, and there was no other desync", async () => {
    await poll(async () => latecomer.match?.steps).toBeGreaterThanOrEqual(await stepsOf(ada));
    latecomer.close();
    expect(seen).toEqual({ actions: Array.from({ length: sent }, (_, index) => index), desyncs: 1 });
  });

  await test.step("a stranger's replay has the same end", async () => {
    const link = await ada.getByRole("link", { name: "Replay" }).evaluate(({ href }: HTMLAnchorElement) => href);
    const viewer = await findGame(await visit(browser, link));
    await viewer.getByLabel("Speed").selectOption("64×");
    await poll(() => stepsOf(viewer)).toBe(await stepsOf(ada));
    expect(await stateOf(viewer)).toEqual(ended);
    await viewer.getByLabel("Speed").selectOption("Paused");
    await viewer.getByLabel("Timeline").fill("20");
    await poll(() => stepsOf(viewer)).toBe(20);
    await picture(viewer, "replay");
    await viewer.close();
  });

  await test.step("the site shows the match to the host", async () => {
    const token = await ada.evaluate(() => Object.values(localStorage)[0]);
    await bob.context().addCookies([{ name: "gunheat_token", value: token, url: cluster.url }]);
    await bob.goto(`${cluster.url}/battles`);
    await bob.getByRole("listitem").filter({ hasText: "Coins" }).getByRole("link").first().click();
    await expect(bob.getByRole("link", { name: "Watch" })).toHaveAttribute("href", /localhost.*#replay=/);
    await picture(bob, "battle");
  });

  await test.step("the manual's game is played to its end", async () => {
    await ada.goto(`${origin}/dice`);
    await button(ada, "Start").click();
    await expect(button(ada, "Pause")).toBeVisible();
    for (let roll = 0; roll < 10; roll++) await button(ada, "Roll").click();
    await expect(ada.getByRole("log")).toContainText("Battle 1 ended with a score of");
  });
  expect(errors).toEqual([]);
});

// What goes wrong only with a real pointer, a small screen, a second person or a bad link.

import { expect, type Locator, type Page } from "@playwright/test";
import { Client, type LobbyRequest, Rooms } from "gunheat-client";
import { button, clock, state, test } from "./support/fixtures.ts";
import { host, start } from "./support/room.ts";
import { region } from "./support/site.ts";

// Without a GPU, drawing the field is most of what these tests cost.
const small = { width: 360, height: 640 };
test.use({ viewport: small });
test.beforeEach(({ stranger }) => stranger.setViewportSize(small));
test.afterEach(({ page }) => ask(page, { type: "close" }).catch(() => {}));

const endless = { pace: 20, countdown: 0, rounds: 100 };
const ask = (page: Page, request: LobbyRequest) => page.evaluate((request) => room.ask(request), request);

/** Sends a guest who has no browser to a room. */
async function knock(invitation: string) {
  const { origin, pathname } = new URL(invitation);
  const client = new Client(origin);
  await client.ensureSignedIn();
  const guest = new Rooms(client).join(pathname.replace("/rooms/", ""), {});
  await expect.poll(() => guest.lobby, { intervals: [20] }).toBeDefined();
  return guest;
}

/** A person's double click, whose second half comes after the first has taken its row away. */
async function doubleClick(page: Page, buttons: Locator): Promise<void> {
  const count = await buttons.count();
  await buttons.first().click();
  await expect(buttons).toHaveCount(count - 1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // Requests are carried out in order, so whatever the click asked for is done by the end of this one.
  await ask(page, { type: "ready", ready: false });
  expect.soft(await buttons.count(), "rows left after a double click").toBe(count - 1);
}

test("in the lobby, a double click acts once, and nothing typed is lost or stale", async ({
  page,
  stranger,
  server,
}) => {
  const invitation = await host(page, server.url, { approval: true });
  const others = [await knock(invitation), await knock(invitation)];
  await stranger.goto(invitation);
  await button(stranger, "Nickname").click();
  await stranger.keyboard.type("Bo");
  await expect(page.getByRole("button", { name: /^Refuse/ })).toHaveCount(3);
  await doubleClick(page, page.getByRole("button", { name: /^Refuse/ }));
  await page
    .getByRole("button", { name: /^Let in/ })
    .last()
    .click();
  await expect(state(stranger)).toBeVisible();
  await expect.soft(stranger.getByRole("textbox", { name: "Nickname" })).toHaveValue("Bo");
  await stranger.keyboard.press("Escape");

  for (const bot of ["sample/duck", "sample/walls", "sample/tracker"]) await ask(page, { type: "addBot", bot });
  await doubleClick(page, page.getByRole("button", { name: /^Remove the seat of sample/ }));
  await page
    .getByLabel(/^Team of/)
    .first()
    .selectOption("Team B");
  await expect.soft(region(page, "Seats")).toContainText("Team B's leader starts with 200 energy");

  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("is not ready");
  await button(stranger, "Ready").click();
  await expect.soft(page.getByText("Everyone is ready.")).toBeVisible();
  for (const other of others) other.close();
});

test("two at a keyboard keep their keys, their chat, their door and their tanks", async ({ page, server }) => {
  const invitation = await host(page, server.url, endless);
  await ask(page, { type: "nickname", text: "Ada" });
  await button(page, "Share this keyboard").click();
  // A team's seats go last in the battle.
  await ask(page, { type: "team", seat: 1, team: 1 });
  await start(page);
  await expect.soft(page.getByRole("group", { name: "Gun of ~Ada", exact: true })).toContainText("WASD");
  const headings = () => page.evaluate(() => room.drive.confirmed.tanks.map(({ heading }) => heading));
  const before = await headings();
  await page.keyboard.down("d");
  await expect.poll(headings).not.toEqual(before);
  await page.keyboard.up("d");
  expect.soft((await headings())[0], "the second driver's heading").toBe(before[0]);

  for (const name of ["Pause", "Resume"]) await button(page, name).click();
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect.soft(page.getByLabel("Say something")).toBeFocused();
  await ask(page, { type: "resume" });

  await expect.soft(page.getByLabel("Ask the host")).toBeEnabled();
  await ask(page, { type: "settings", settings: { approval: true } });
  const friend = await knock(invitation);
  await expect.soft(page.getByRole("button", { name: /^Let in/ })).toBeInViewport({ ratio: 1 });
  await button(page, "Leave").click({ trial: true });
  friend.close();

  await server.frozen(async () => {
    await expect.soft(state(page)).toHaveText("no signal");
    await expect.soft(page.getByText("Waiting for the server…")).toBeVisible();
  });
  await expect(state(page)).toHaveText("connected");

  await button(page, "Leave").click();
  await expect(page).toHaveURL(/\/rooms$/);
  await page.goBack();
  await expect(clock(page)).toContainText("tick");
  await expect(region(page, "Players")).toContainText("~Ada");
});

test("in radar only, a reload keeps the sightings, and spectators are told why they wait", async ({
  page,
  stranger,
  server,
}) => {
  await host(page, server.url, { ...endless, fog: true });
  await ask(page, { type: "addBot", bot: "sample/duck" });
  await start(page);
  const sightings = () => page.evaluate(() => room.drive?.senses.sightings.size);
  await page.keyboard.down("x");
  await expect.poll(sightings).toBe(1);
  await ask(page, { type: "pause" });
  await expect.poll(() => page.evaluate(() => room.drive.clock.state)).toBe("paused");
  await page.reload();
  await expect(clock(page)).toContainText("tick");
  expect.soft(await sightings(), "sightings after a reload").toBe(1);

  await stranger.goto(`/watch/${await page.evaluate(() => room.lobby?.battle?.watchToken)}`);
  await expect.soft(state(stranger)).toHaveText("Radar only");
  await expect.soft(stranger.getByText("Round 1 is shown once it is over")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("a drag aims, a tap fires where it points, and the buttons are on the screen", async ({ page, server }) => {
    await host(page, server.url, { ...endless, name: "A very long name for a room, as long as a name can ever be" });
    await ask(page, { type: "addBot", bot: "sample/duck" });
    await start(page);
    const tank = () => page.evaluate(() => room.drive.confirmed.tanks[0]);
    const { x = 0, y = 0 } = (await tank()) ?? {};
    const screen = (await page.locator(".screen").boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    const scale = Math.min(screen.width / 824, screen.height / 624);
    const onScreen = (point: { x: number; y: number }) => ({
      x: screen.x + screen.width / 2 + (point.x - 400) * scale,
      y: screen.y + screen.height / 2 - (point.y - 300) * scale,
    });
    const errorOf = (heading = 0, point: { x: number; y: number }) =>
      Math.abs(((heading - (Math.atan2(point.x - x, point.y - y) * 180) / Math.PI + 540) % 360) - 180);
    // Both are far from the tank, and at least 30 degrees apart.
    const [first, second] = [20, 580].map((y) => ({ x: x < 400 ? 780 : 20, y }));
    if (!first || !second) return;

    await expect.poll(async () => (await tank())?.gunHeat).toBe(0);
    const fingers = await page.context().newCDPSession(page);
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [onScreen(second)] });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [onScreen(first)] });
    await expect.poll(async () => errorOf((await tank())?.gunHeading, first)).toBeLessThan(2);
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect.soft((await tank())?.energy, "energy after a drag").toBe(100);

    await expect.poll(async () => (await tank())?.gunHeat).toBe(0);
    await page.touchscreen.tap(onScreen(second).x, onScreen(second).y);
    const shot = await page.waitForFunction(() => {
      const recent = Array.from({ length: 15 }, (_, age) => room.drive.frameAt(room.drive.confirmed.seq - age));
      return recent.flatMap((frame) => frame?.bullets ?? [])[0];
    });
    expect.soft(errorOf((await shot.jsonValue())?.heading, second), "the shot's error").toBeLessThan(3);

    for (const [width, height] of [
      [375, 553],
      [320, 568],
      [844, 390],
    ] as const) {
      await page.setViewportSize({ width, height });
      for (const part of [page.locator(".screen"), button(page, "Ahead"), button(page, "Pause")]) {
        await expect.soft(part, `at ${width} × ${height}`).toBeInViewport({ ratio: 0.99 });
      }
    }
  });
});

import { expect, type Page } from "@playwright/test";
import { type Input, Key } from "gunheat-client";
import { audit } from "./support/audit.ts";
import { button, clock, test } from "./support/fixtures.ts";
import { host, start, withoutDatagrams } from "./support/room.ts";
import { link, region } from "./support/site.ts";

// Without a GPU, drawing the field is most of what these tests cost.
const small = { width: 360, height: 640 };
test.use({ viewport: small });
test.beforeEach(({ stranger }) => stranger.setViewportSize(small));

/** Follows what a page's newest input holds down, by seat. Whether the mouse aims is left out. */
async function heldKeys(page: Page): Promise<(seat: number) => number | undefined> {
  // Playwright can listen only to the socket.
  await withoutDatagrams(page);
  const held = new Map<number, number>();
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { seat, inputs }: { seat: number; inputs?: Input[] } = JSON.parse(String(payload));
      if (inputs) held.set(seat, (inputs.at(-1)?.keys ?? 0) & ~Key.aim);
    }),
  );
  return (seat) => held.get(seat);
}

async function setHidden(page: Page, hidden: boolean): Promise<void> {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Say something").fill(text);
  await page.keyboard.press("Enter");
}

test("a host opens a room, lets a friend in, and they chat until a kick", async ({ page, stranger }) => {
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(new URL(request.url()).pathname));
  await page.goto("/rooms");
  await page.getByLabel("Name").fill("<b>Friday</b> 戦車");
  await page.getByLabel("Listed").check();
  expect(loaded).not.toContain("/engine.wasm");
  await button(page, "Open a room").click();
  await page.getByLabel("Ask the host").click();
  await expect.poll(() => page.evaluate(() => room.lobby?.settings.approval)).toBe(true);

  await stranger.goto("/rooms");
  await expect(link(stranger, "<b>Friday</b> 戦車")).toBeVisible();
  await audit(stranger, "rooms");
  await link(stranger, "<b>Friday</b> 戦車").click();
  await button(stranger, "Nickname").click();
  await expect(stranger.getByRole("textbox", { name: "Nickname" })).toBeFocused();
  await stranger.keyboard.type("<u>Bo</u>\n");
  await button(page, "Hold: ~<u>Bo</u>").click();
  await expect(stranger.getByText("asks you to wait")).toBeVisible();
  await page.getByRole("button", { name: /^Let in/ }).click();
  await expect(stranger.getByLabel("Ticks a second")).toBeDisabled();

  await page
    .getByLabel(/^Team of/)
    .first()
    .selectOption("Team A");
  await page.getByLabel("To my team only").check();
  await say(page, "our secret");
  await expect(page.getByRole("log")).toContainText("our secret");
  await say(stranger, "<i>hello</i>");
  for (const each of [page, stranger]) await expect(each.getByRole("log")).toContainText("<i>hello</i>");
  await expect(stranger.getByRole("log")).not.toContainText("our secret");
  await audit(stranger, "lobby");

  await button(page, "Kick").click();
  await button(page, "Kick them").click();
  await expect(stranger.getByRole("heading", { name: "Disconnected" })).toBeVisible();
  await expect(stranger.locator(".notice p")).toContainText(/host/);
  await stranger.goto("/rooms/no-such-room");
  await expect(stranger.getByRole("heading", { name: "No room has this link" })).toBeVisible();
});

test("keys drive a tank, are released with the focus, and steer the same tank after a reload", async ({
  page,
  stranger,
  server,
}) => {
  const held = await heldKeys(stranger);
  await page.emulateMedia({ colorScheme: "dark" });
  await stranger.goto(await host(page, server.url, { pace: 10, countdown: 0, rounds: 100 }));
  await start(page, stranger);
  const seenByHost = () => page.evaluate(() => room.drive.confirmed.tanks[1]?.heading);
  const before = await seenByHost();
  await stranger.keyboard.down("d");
  await expect.poll(seenByHost).not.toBe(before);
  await stranger.evaluate(() => dispatchEvent(new Event("blur")));
  await expect.poll(() => held(1)).toBe(0);

  await stranger.keyboard.down("w");
  await expect.poll(() => held(1)).toBe(Key.ahead);
  await setHidden(stranger, true);
  await expect(region(page, "Scoreboard").getByRole("listitem").last()).toContainText("away");
  await setHidden(stranger, false);
  await expect.poll(() => held(1)).toBe(0);

  await stranger.reload();
  await expect(clock(stranger)).toContainText("tick");
  await stranger.locator(".screen").hover();
  // The middle of the screen is the middle of the field.
  const aimError = () => {
    const { x = 0, y = 0, gunHeading = 0 } = room.drive.confirmed.tanks[1] ?? {};
    const error = Math.atan2(400 - x, 300 - y) - (gunHeading * Math.PI) / 180;
    return Math.hypot(400 - x, 300 - y) * Math.abs(2 * Math.sin(error / 2));
  };
  await expect.poll(() => page.evaluate(aimError)).toBeLessThan(6);
  await stranger.mouse.down();
  await expect.poll(() => held(1)).toBe(Key.fire);

  await button(page, "Pause").click();
  await expect(stranger.getByText("Paused by the host")).toBeVisible();
  await audit(page, "driving");
  await (await stranger.context().newPage()).goto(stranger.url());
  await expect(stranger.locator(".notice")).toContainText(/Disconnected.*(another|newer)/);
  expect(await page.evaluate(() => room.drive.counts.desyncs)).toBe(0);
  await page.evaluate(() => room.ask({ type: "close" }).catch(() => {}));
});

test("two people share a keyboard, see the result and its replay, and start a rematch", async ({ page, server }) => {
  const held = await heldKeys(page);
  await host(page, server.url, { pace: 10, countdown: 0, rounds: 100 });
  await button(page, "Share this keyboard").click();
  await start(page);
  for (const key of ["w", "ArrowLeft", "/"]) await page.keyboard.down(key);
  await expect.poll(() => [held(0), held(1)]).toEqual([Key.ahead, Key.left | Key.fire]);
  await button(page, "Stop").click();
  await button(page, "Stop it").click();
  await expect(page.getByText("The battle was stopped")).toBeVisible();

  await page
    .getByRole("button", { name: /^Remove the seat/ })
    .last()
    .click();
  await expect(button(page, "Share this keyboard")).toBeVisible();
  await page.getByRole("combobox", { name: "Bot" }).fill("sample/tracker");
  await button(page, "Add a bot").click();
  await page.evaluate(() => room.ask({ type: "settings", settings: { pace: 60, rounds: 1, width: 400, height: 400 } }));
  await expect(page.getByText("Everyone is ready.")).toBeVisible();
  await button(page, "Rematch").click();
  await expect(page.getByRole("heading", { name: "tracker wins" })).toBeVisible();
  await audit(page, "result");
  await page.goto((await link(page, "Watch the replay").getAttribute("href")) ?? "");
  await expect(clock(page)).toContainText("Round 1");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true });

  test("two fingers drive and fire at once, and a friend who comes late watches", async ({
    page,
    stranger,
    server,
  }) => {
    const held = await heldKeys(page);
    const invitation = await host(page, server.url, { pace: 10, countdown: 0, rounds: 100 });
    await page.getByRole("combobox", { name: "Bot" }).fill("sample/duck");
    await button(page, "Add a bot").click();
    await start(page);

    const fingers = await page.context().newCDPSession(page);
    const touchPoints = [];
    for (const [id, target] of [button(page, "Ahead"), button(page, "Fire")].entries()) {
      const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
      touchPoints.push({ id, x: x + width / 2, y: y + height / 2 });
    }
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await expect.poll(() => held(0)).toBe(Key.ahead | Key.fire);
    // The system takes the fingers away when a call comes in, for one.
    await fingers.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await expect.poll(() => held(0)).toBe(0);

    await page.setViewportSize({ width: 750, height: 340 });
    for (const part of [page.locator(".screen"), button(page, "Ahead")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    await page.screenshot({ path: test.info().outputPath("sideways.png") });

    await stranger.goto(invitation);
    await expect(clock(stranger)).toContainText(/tick [1-9]/);
    await expect(stranger.getByRole("application")).toHaveCount(0);
    await button(page, "Pause").click();
    await expect(stranger.getByText("The host has paused the battle.")).toBeVisible();
    await page.evaluate(() => room.ask({ type: "close" }).catch(() => {}));
  });
});

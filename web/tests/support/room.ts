import { expect, type Page } from "@playwright/test";
import { Client, type Drive, type Room, type RoomSettings, Rooms } from "gunheat-client";
import { button, state } from "./fixtures.ts";

declare global {
  /** A room's page leaves its client here. */
  var room: Room & { drive: Drive };
}

/** Opens a room whose host is the page's user, and goes into it. */
export async function host(page: Page, origin: string, settings: Partial<RoomSettings>): Promise<string> {
  const { token } = await (await page.request.post(`${origin}/api/v1/guests`)).json();
  const { id } = await new Rooms(new Client(origin, { token })).create(settings);
  await page.goto(`${origin}/rooms/${id}`);
  await expect(state(page)).toHaveText("connected");
  return page.url();
}

export async function start(hostPage: Page, ...guests: Page[]): Promise<void> {
  for (const guest of guests) await button(guest, "Ready").click();
  await expect(hostPage.getByText("Everyone is ready.")).toBeVisible();
  await hostPage.getByRole("button", { name: /^(Start|Rematch)$/ }).click();
  for (const page of [hostPage, ...guests]) await expect(page.getByTestId("clock")).toContainText(/tick [1-9]/);
}

/** Takes WebRTC from a page that has yet to load, so that it plays over its socket alone. */
export async function withoutDatagrams(page: Page): Promise<void> {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "RTCPeerConnection"));
}

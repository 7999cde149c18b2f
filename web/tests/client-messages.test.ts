// The client library outside a browser, where sockets sign in by ticket.

import { expect } from "@playwright/test";
import { Client, type Frame, type Message } from "gunheat-client";
import { test } from "./support/fixtures.ts";

const echo = `import { Robot } from "gunheat";
import { prefix } from "./lib/words.js";
export default class extends Robot {
  onOwnerMessage(e) { console.log(prefix); this.sendToOwner({ got: e.message }); }
}`;

test("a script talks to its bot, and its mailbox outlasts a restart until it is signed out", async ({ server }) => {
  const client = new Client(server.url);
  await client.ensureSignedIn();
  await client.account.register("script writer", "correct horse");
  const files = [new File([echo], "bot.js"), new File(['export const prefix = "heard";'], "lib/words.js")];
  const { id } = await client.uploadBot("echo", files);
  expect((await client.botFiles(id)).files.map(({ path }) => path)).toEqual(["bot.js", "lib/words.js"]);

  const messages: Message[] = [];
  const frames: Frame[] = [];
  const mailbox = client.mailbox({ onMessages: (more) => messages.push(...more) });
  const battle = await client.startBattle({ bots: [id, "sample/duck"], rounds: 1, inactivityTicks: 10_000 });
  const watch = client.watch(battle.watchToken, { seat: 0, onFrames: (more) => frames.push(...more) });
  const { frame } = await client.tellBot(battle.watchToken, { text: "one" });
  await expect.poll(() => frames[frame]).toMatchObject({ tanks: [{}], private: [{ log: "heard\n" }] });
  watch.close();

  await server.stop();
  const told = client.tellBot(battle.watchToken, { data: [2] });
  await server.start();
  await told;
  await expect
    .poll(() => messages.map(({ type, data }) => data ?? type))
    .toEqual(["build", { got: "one" }, { got: [2] }]);

  await client.cancelBattle(battle.id);
  await new Client(server.url, { token: client.token }).account.signOut();
  await expect.poll(() => mailbox.state).toBe("failed");
});

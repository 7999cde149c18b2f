import { expect, test } from "@playwright/test";
import type { Bot } from "gunheat-client";
import { freeName } from "../src/drafts/names.ts";
import { type Change, changeSince } from "../src/drafts/sync.ts";

/** The draft began from version 3, which was the newest, while version 2 fought. */
const base = { botKey: "key", version: 3, language: "python", newest: 3, active: 2 };

const bot = (newest: number, active: number, key = "key") =>
  ({ key, version: { number: newest }, active: { number: active } }) as Bot;

const cases: [string, Bot | undefined, Change | undefined][] = [
  ["nothing has happened", bot(3, 2), undefined],
  ["its own version was chosen to fight", bot(3, 3), undefined],
  ["another computer ran a version", bot(4, 2), { kind: "newer", version: 4 }],
  ["a version was pushed", bot(4, 4), { kind: "newer", version: 4 }],
  ["a push was followed by practice", bot(5, 4), { kind: "newer", version: 5 }],
  ["the bot was rolled back", bot(3, 1), { kind: "chosen", version: 1 }],
  ["a push was followed by a rollback", bot(4, 1), { kind: "chosen", version: 1 }],
  ["the bot was deleted", undefined, { kind: "deleted" }],
  ["another bot has its name", bot(3, 2, "other"), { kind: "unrelated", version: 3 }],
];

for (const [name, now, missed] of cases) {
  test(`what a draft has missed when ${name}`, () => {
    expect(changeSince(base, now)).toEqual(missed);
  });
}

test("a free name differs from the taken ones in more than case, and is never too long", () => {
  expect(freeName("my-bot", ["other"])).toBe("my-bot");
  expect(freeName("my-bot", ["My-Bot", "my-bot-2"])).toBe("my-bot-3");
  expect(freeName("𠮷".repeat(40), ["𠮷".repeat(40)])).toBe(`${"𠮷".repeat(38)}-2`);
});

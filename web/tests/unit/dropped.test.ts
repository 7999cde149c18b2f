import { expect, test } from "@playwright/test";
import { zipSync } from "fflate";
import { holdsBot, readDropped, withDropped } from "../../src/files/dropped.ts";
import { languageOf, mainFile, toUpload } from "../../src/files/project.ts";

type Content = string | Buffer;

const bot = 'import { Robot } from "gunheat";\nexport default class extends Robot {}\n';

const read = (name: string, content: Content) => readDropped([new File([new Uint8Array(Buffer.from(content))], name)]);

function readZip(files: Record<string, Content>) {
  const entries = Object.entries(files).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))]);
  return read("bot.zip", Buffer.from(zipSync(Object.fromEntries(entries))));
}

const pathsIn = async (files: Record<string, Content>) => (await readZip(files)).files.map(({ path }) => path);

const text = "// Zoë\nconst größe = 1;\n";
const savedAs: Record<string, Buffer> = {
  "UTF-8": Buffer.from(text),
  "UTF-8 with a mark": Buffer.from(`\ufeff${text}`),
  "UTF-16 with a mark": Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16 with a mark": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": Buffer.from(text, "latin1"),
  "Windows lines": Buffer.from(text.replaceAll("\n", "\r\n")),
};

for (const [form, content] of Object.entries(savedAs)) {
  test(`source that was saved as ${form} opens as its text`, async () => {
    expect((await read("aim.js", content)).files).toEqual([{ path: "aim.js", text }]);
  });
}

test("data reaches the bot byte for byte", async () => {
  for (const content of [Buffer.from([0, 255, 128]), Buffer.from("a\r\nb"), Buffer.from("\ufeffa")]) {
    const [upload] = (await read("table.bin", content)).files.map(toUpload);
    expect(Buffer.from(await new Response(upload).arrayBuffer())).toEqual(content);
  }
});

test("a zip loses its wrapping folders, however its paths are spelt", async () => {
  const files = { "./a/": "", "./a/b/bot.js": bot, "a\\b\\lib\\aim.js": "" };
  expect(await pathsIn(files)).toEqual(["bot.js", "lib/aim.js"]);
});

test("a zip loses what the server would leave out, even if that is over the limits", async () => {
  const files = {
    "bot.rs": "",
    "Cargo.toml": "",
    "target/debug/huge": Buffer.alloc(3 << 20),
    "env/pyvenv.cfg": "",
    "env/lib/site.py": "",
    "build/aim.rs": "",
    "__MACOSX/._bot.rs": "",
    "bot.rs~": "",
    "README.md": "",
  };
  expect(await pathsIn(files)).toEqual(["bot.rs", "Cargo.toml", "build/aim.rs"]);
});

test("what cannot be opened is refused with its cause", async () => {
  const many = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`${index}.js`, ""]));
  await expect(readZip(many)).rejects.toThrow("up to 200 files");
  await expect(readZip({ "bot.js": Buffer.alloc(3 << 20) })).rejects.toThrow("2 MiB");
  await expect(readZip({ ".DS_Store": "" })).rejects.toThrow("no file in it");
  await expect(read("bot.zip", "PK")).rejects.toThrow("is not a zip, or is cut short");
  await expect(read("bot.wasm", "")).rejects.toThrow("no source to edit");
  await expect(read("bot.js", Buffer.from(text, "utf16le"))).rejects.toThrow("save it as UTF-8");
});

test("a helper joins the draft, a newer copy updates it, and another bot replaces it", async () => {
  const draft = [
    { path: "bot.js", text: "old" },
    { path: "aim.js", text: "" },
  ];
  const pathsAfter = async (name: string, content: string) =>
    withDropped(draft, await read(name, content)).map(({ path }) => path);
  expect(await pathsAfter("move.js", "export const x = 1;")).toEqual(["bot.js", "aim.js", "move.js"]);
  expect(await pathsAfter("bot.js", bot)).toEqual(["aim.js", "bot.js"]);
  expect(await pathsAfter("other.js", bot)).toEqual(["other.js"]);
});

for (const [name, content, language] of [
  ["a.mjs", bot, "javascript"],
  ["a.TS", bot, "typescript"],
  ["a.py", "class A(Robot):\n    pass\n", "python"],
  ["A.java", "public class A extends AdvancedRobot {}", "java"],
  ["a.c", "void run(void) {}", "c"],
  ["a.c++", "GUNHEAT_BOT(A)", "cpp"],
  ["a.go", "func main() { gunheat.Play(&A{}) }", "go"],
  ["a.rs", "gunheat::bot!(A);", "rust"],
] as const) {
  test(`${name} is recognised as a bot in ${language}`, async () => {
    const dropped = await read(name, content);
    expect([holdsBot(dropped), languageOf(dropped.files)]).toEqual([true, language]);
  });
}

test("the file that opens first declares the bot, or else has an entry's name", () => {
  const helper = { path: "aim.js", text: "" };
  expect(mainFile([helper, { path: "main.py", text: "" }, { path: "z.js", text: bot }])?.path).toBe("z.js");
  expect(mainFile([helper, { path: "bot.js", text: "" }])?.path).toBe("bot.js");
});

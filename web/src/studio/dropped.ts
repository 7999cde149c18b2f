// Turns files that were dropped or chosen into a draft's files.

import { bytes } from "../ui/format.ts";
import { decode } from "../upload/quote.ts";
import { type BotFile, declaresBot, isHeader, languageOf, languageOfPath } from "./project.ts";

/** Browsers keep about 5 MB for a site. The upload form takes larger bots. */
const maxDraftBytes = 2 << 20;
const maxDraftFiles = 200;
/** A zip may hold far more than the bot, in folders that are skipped. */
const maxZipBytes = 32 << 20;

const clutter =
  /(^|\/)(\.[^/]*|__macosx|__pycache__|node_modules|thumbs\.db|desktop\.ini)(\/|$)|\.(pyc|o|gunheat)$|\/$/i;

const tooLarge = () =>
  new Error(
    `The studio edits bots of up to ${maxDraftFiles} files and ${bytes(maxDraftBytes)}. The upload form takes larger ones.`,
  );

export interface Dropped {
  files: BotFile[];
  zipped: boolean;
}

/** Reads files and unpacks zips. Errors are worded for the author. */
export async function readDropped(dropped: File[]): Promise<Dropped> {
  const files = (await Promise.all(dropped.map(read))).flat();
  if (files.length === 0) throw new Error("There is no file in it that a bot could use.");
  return { files: withinLimits(files), zipped: dropped.some(isZip) };
}

export const holdsBot = ({ files, zipped }: Dropped): boolean =>
  zipped ? languageOf(files) !== undefined : files.some(declaresBot);

/** A whole bot takes the place of the draft's files. Anything else, such as a helper or data, joins them. */
export function withDropped(draft: BotFile[], dropped: Dropped): BotFile[] {
  const { files, zipped } = dropped;
  const updates = files.every((file) => draft.some(({ path }) => path === file.path));
  const wholeBot = holdsBot(dropped) && (zipped || !updates);
  const others = wholeBot ? [] : draft.filter(({ path }) => !files.some((file) => file.path === path));
  return withinLimits([...others, ...files]);
}

function withinLimits(all: BotFile[]): BotFile[] {
  const size = all.reduce((sum, { text, base64 = "" }) => sum + (text?.length ?? (base64.length * 3) / 4), 0);
  if (all.length > maxDraftFiles || size > maxDraftBytes) throw tooLarge();
  return all;
}

const isZip = ({ name }: File) => /\.zip$/i.test(name);

async function read(file: File): Promise<BotFile[]> {
  if (/\.wasm$/i.test(file.name)) throw new Error("A .wasm has no source to edit. The upload form takes it as it is.");
  if (/\.(jar|class)$/i.test(file.name))
    throw new Error("The studio edits Java's source. The upload form takes a jar or a class as it is.");
  if (file.size > (isZip(file) ? maxZipBytes : maxDraftBytes)) throw tooLarge();
  const content = await file.arrayBuffer().catch((cause) => {
    throw new Error(`${file.name} could not be read. If it is a folder, zip it first.`, { cause });
  });
  const data = new Uint8Array(content);
  return isZip(file) ? unzip(file.name, data) : [toBotFile(file.name, data)];
}

async function unzip(name: string, zip: Uint8Array): Promise<BotFile[]> {
  const { unzipSync } = await import("fflate");
  let [count, size] = [0, 0];
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(zip, {
      filter(entry) {
        if (clutter.test(entry.name.replaceAll("\\", "/").replace(/^\.\//, ""))) return false;
        [count, size] = [count + 1, size + entry.originalSize];
        return count <= maxDraftFiles && size <= maxDraftBytes;
      },
    });
  } catch (cause) {
    throw new Error(`${name} is not a zip, or is cut short.`, { cause });
  }
  if (count > maxDraftFiles || size > maxDraftBytes) throw tooLarge();
  const files = Object.entries(entries).map(([path, data]) => toBotFile(path.replaceAll("\\", "/"), data));
  for (let folder = wrapper(files); folder; folder = wrapper(files)) {
    for (const file of files) file.path = file.path.slice(folder.length);
  }
  return files;
}

/** The folder that holds every file, with its slash. */
function wrapper(files: BotFile[]): string | undefined {
  const folder = /^[^/]*\//.exec(files[0]?.path ?? "")?.[0];
  return folder && files.every(({ path }) => path.startsWith(folder)) ? folder : undefined;
}

function toBotFile(name: string, data: Uint8Array): BotFile {
  const path = name.normalize();
  if (languageOfPath(path) || isHeader(path)) return { path, text: decode(data).replace(/\r{1,2}\n?/g, "\n") };
  // Data reaches the bot byte for byte, so it is text only if the editor would not change it.
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(data);
  if (!/[\0\r\ufffd]/.test(text)) return { path, text };
  return { path, base64: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
}

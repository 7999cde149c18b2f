// Finds the line that a diagnostic is about, in the file that was sent.

import type { Diagnostic } from "gunheat-client";
import { type BotFile, fileNamed } from "../studio/project.ts";

export interface Quoted extends Diagnostic {
  source?: string;
}

/** A quote is a courtesy, and not worth unpacking more than this for. */
const maxQuotedBytes = 4 << 20;

export async function quote(diagnostics: Diagnostic[], upload: File): Promise<Quoted[]> {
  const lines = new Map<string, string[]>();
  for (const { file, line } of diagnostics) {
    if (line > 0 && !lines.has(file)) lines.set(file, await linesOf(upload, file).catch(() => []));
  }
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    source: lines.get(diagnostic.file)?.[diagnostic.line - 1],
  }));
}

export function quoteDraft(diagnostics: Diagnostic[], files: BotFile[]): Quoted[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    source: fileNamed(files, diagnostic.file)?.text?.split(/\r?\n/)[diagnostic.line - 1],
  }));
}

async function linesOf(upload: File, name: string): Promise<string[]> {
  const sameFile = upload.name.normalize().toLowerCase() === name.toLowerCase();
  const bytes = new Uint8Array(await upload.arrayBuffer());
  const content = sameFile ? bytes : await unzip(bytes, name);
  return content ? decode(content).split(/\r{0,2}\n|\r/) : [];
}

/** Reads text in whichever encoding an editor saved it. */
export function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The server names files without the folders that wrap the whole bot, so the shortest path that ends in name is it. */
async function unzip(zip: Uint8Array, name: string): Promise<Uint8Array | undefined> {
  const { strToU8, unzipSync } = await import("fflate");
  const isNamed = (path: string) => `/${path.normalize().replaceAll("\\", "/")}`.endsWith(`/${name}`);
  const paths: string[] = [];
  unzipSync(zip, {
    filter({ name: path }) {
      // Some archivers do not mark their names as UTF-8, and fflate then reads them as Latin-1.
      if (isNamed(path) || isNamed(new TextDecoder().decode(strToU8(path, true)))) paths.push(path);
      return false;
    },
  });
  const [path] = paths.sort((a, b) => a.length - b.length);
  const filter = (entry: { name: string; originalSize: number }) =>
    entry.name === path && entry.originalSize <= maxQuotedBytes;
  return Object.values(unzipSync(zip, { filter }))[0];
}

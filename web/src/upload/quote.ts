// Finds the line that a diagnostic is about, in the file that was sent.

import type { Diagnostic } from "gunheat-client";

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

async function linesOf(upload: File, name: string): Promise<string[]> {
  const sameFile = upload.name.normalize().toLowerCase() === name.toLowerCase();
  const content = sameFile ? upload : await unzip(upload, name);
  return content ? decode(new Uint8Array(await content.arrayBuffer())).split(/\r{0,2}\n|\r/) : [];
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
async function unzip(zip: Blob, name: string): Promise<Blob | undefined> {
  const view = new DataView(await zip.arrayBuffer());
  const [entry] = [...directory(view)]
    .filter(({ path }) => `/${path}`.endsWith(`/${name}`))
    .sort((a, b) => a.path.length - b.path.length);
  if (!entry || entry.size > maxQuotedBytes) return undefined;
  const start = entry.header + 30 + view.getUint16(entry.header + 26, true) + view.getUint16(entry.header + 28, true);
  const packed = zip.slice(start, start + entry.packedSize);
  return entry.deflated
    ? new Response(packed.stream().pipeThrough(new DecompressionStream("deflate-raw"))).blob()
    : packed;
}

const directoryEnd = 0x06054b50;
const directoryEntry = 0x02014b50;

/** Reads a zip's central directory, and throws a RangeError if there is none. */
function* directory(view: DataView) {
  let end = view.byteLength - 22;
  while (view.getUint32(end, true) !== directoryEnd) end--;
  for (let at = view.getUint32(end + 16, true); view.getUint32(at, true) === directoryEntry; ) {
    const nameLength = view.getUint16(at + 28, true);
    const rawPath = new Uint8Array(view.buffer, at + 46, nameLength);
    yield {
      path: new TextDecoder().decode(rawPath).normalize().replaceAll("\\", "/"),
      deflated: view.getUint16(at + 10, true) === 8,
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      header: view.getUint32(at + 42, true),
    };
    at += 46 + nameLength + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
}

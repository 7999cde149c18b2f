import { bytes } from "../ui/format.ts";

/** The server's limit, checked here so that nobody waits for an upload that must fail. */
const maxUploadBytes = 10 << 20;

/** Checks chosen files, and returns a copy of the one: a browser refuses to send a file that has since been saved again. */
export async function attach(files: File[]): Promise<File | undefined> {
  const [file] = files;
  if (!file) return undefined;
  if (files.length > 1) throw new Error("A bot with several files travels as one zip: zip them, and choose that.");
  if (file.size > maxUploadBytes)
    throw new Error(`The file ${file.name} is over the limit of ${bytes(maxUploadBytes)}.`);
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch (cause) {
    throw new Error(`The file ${file.name} could not be read. If it is a folder, zip it first.`, { cause });
  }
}

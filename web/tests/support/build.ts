import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const repository = join(import.meta.dirname, "../../..");

/** Builds the binary once for all the tests, unless $GUNHEAT_BINARY names one. */
export default function build(): void {
  if (process.env.GUNHEAT_BINARY) return;
  const binary = join(repository, "node_modules/.cache", process.platform === "win32" ? "gunheat.exe" : "gunheat");
  execFileSync("go", ["build", "-o", binary, "."], { cwd: repository, stdio: "inherit" });
  process.env.GUNHEAT_BINARY = binary;
}

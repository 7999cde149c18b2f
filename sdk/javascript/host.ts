/** A CommonJS file of the bot's. */
export interface Script {
  /** The script that each of its import paths means. */
  imports: Record<string, string> | null;
  run(exports: unknown, require: (path: string) => unknown, module: { exports: unknown }): void;
}

/** What the host gives the SDK. The bundle is a function, and this is its parameter. */
export interface Host {
  block: ArrayBuffer;
  scripts: Record<string, Script>;
  entry: string;
  /** The state that Math.random starts from. */
  seed: ArrayBuffer;
  exchange(): void;
  /** Writes UTF-8 into the block's text, and its length into the block. */
  encode(text: string): void;
  decode(buffer: ArrayBufferLike, start: number, length: number): string;
  print(text: string): void;
  /** Rewrites a stack trace to the author's own files and lines, and drops the SDK's. */
  locate(stack: string): string;
}

declare const gunheatHost: Host;

export const host = gunheatHost;

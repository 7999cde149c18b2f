const languageTitles: Record<string, string> = {
  javascript: "JavaScript",
  typescript: "TypeScript",
  python: "Python",
  c: "C",
  cpp: "C++",
  go: "Go",
  rust: "Rust",
  wasm: "WebAssembly",
};

export const languageTitle = (language: string) => languageTitles[language] ?? language;

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const whole = (value: number) => wholeNumbers.format(value);

export const plural = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const list = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export function bytes(size: number): string {
  if (size < 1 << 10) return plural(size, "byte");
  return size < 1 << 20 ? `${whole(size / (1 << 10))} KiB` : `${Number((size / (1 << 20)).toFixed(1))} MiB`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.!?]$/.test(text) ? "" : "."}`;
}

export const messageOf = (error: unknown) => sentence(error instanceof Error ? error.message : String(error));

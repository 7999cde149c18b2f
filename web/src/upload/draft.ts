import starters from "gunheat-starters";
import { recall, remember } from "../ui/storage.ts";

/** What the upload form keeps across a reload, apart from code. */
export interface Settings {
  name: string;
  language: string;
  opponents: string[];
  rounds: number;
  pace: number;
}

const defaults: Settings = {
  name: "my-bot",
  language: "javascript",
  opponents: ["sample/spinner"],
  rounds: 3,
  pace: 30,
};

export function recallSettings(): Settings {
  try {
    const settings = { ...defaults, ...JSON.parse(recall("settings") ?? "{}") };
    return Array.isArray(settings.opponents) && settings.language in starters ? settings : defaults;
  } catch {
    return defaults;
  }
}

export const rememberSettings = (settings: Settings) => remember("settings", JSON.stringify(settings));

/** Each language has its own draft, so trying another loses nothing. */
export const recallCode = (language: string) => recall(`code.${language}`) ?? starters[language] ?? "";

export const rememberCode = (language: string, code: string) => remember(`code.${language}`, code);

/** How each language imports the SDK. TypeScript is left out, as JavaScript's import fits it too. */
const signatures: [string, RegExp][] = [
  ["cpp", /^#\s*include\s*[<"]gunheat\.hpp/m],
  ["c", /^#\s*include\s*[<"]gunheat\.h[>"]/m],
  ["python", /^from gunheat import /m],
  ["rust", /^use gunheat::/m],
  ["go", /^package main\b/m],
  ["javascript", /\bfrom ["']gunheat["']/],
];

/** Names the language of code that is plainly not in the chosen one. */
export function otherLanguage(code: string, chosen: string): string | undefined {
  const found = signatures.find(([, signature]) => signature.test(code))?.[0];
  const fits =
    found === chosen || (found === "javascript" && chosen === "typescript") || (found === "c" && chosen === "cpp");
  return fits ? undefined : found;
}

/** The languages that can be typed in, with the extension that tells the server which it is. */
export const extensions: Record<string, string> = {
  javascript: "js",
  typescript: "ts",
  python: "py",
  c: "c",
  cpp: "cpp",
  go: "go",
  rust: "rs",
};

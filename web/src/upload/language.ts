/** How each language imports the SDK. TypeScript is left out, as JavaScript's import fits it too. */
const signatures: [string, RegExp][] = [
  ["cpp", /^#\s*include\s*[<"]gunheat\.hpp/m],
  ["c", /^#\s*include\s*[<"]gunheat\.h[>"]/m],
  ["python", /^from gunheat import /m],
  ["rust", /^use gunheat::/m],
  ["java", /^\s*import\s+(static\s+)?robocode\./m],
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

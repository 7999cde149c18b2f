/** A lesson's code is written as in JavaScript. Python has the same names in snake case, and classes as they are. */
export function spell(code: string, language: string | undefined): string {
  if (language !== "python") return code;
  return code
    .replace(/\bthis\./g, "self.")
    .replace(/\bMath\./g, "math.")
    .replace(/\b[a-z]\w*/g, (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));
}

// Rules for bots' names, as the server has them.

export const maxNameLength = 40;
export const defaultName = "my-bot";

/** Names that differ only in case are one name. */
export const nameKey = (name: string): string => name.normalize().toLowerCase();

export const sameName = (a: string, b: string): boolean => nameKey(a) === nameKey(b);

/** A lesson's page finds its bot and its draft by this name. */
export const isLessonBot = (name: string): boolean => name.startsWith("lesson-");

/** Says what is wrong with a name, if anything. */
export function nameProblem(name: string): string | undefined {
  const length = [...name].length;
  if (length === 0 || length > maxNameLength) return `A name must have 1 to ${maxNameLength} characters.`;
  if (!/^[\p{L}\p{Nd}]/u.test(name)) return "A name must start with a letter or a digit.";
  if (/[^\p{L}\p{M}\p{Nd} ._-]/u.test(name)) {
    return "A name may have letters, digits, spaces, hyphens, underscores and dots only.";
  }
  return undefined;
}

/** The wanted name, or else the first of wanted-2, wanted-3 and so on that is not taken. */
export function freeName(wanted: string, taken: string[]): string {
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? "" : `-${count}`;
    const stem = [...wanted].slice(0, maxNameLength - suffix.length).join("");
    const name = stem.trimEnd() + suffix;
    if (!taken.some((other) => sameName(other, name))) return name;
  }
}

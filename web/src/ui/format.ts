const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const whole = (value: number) => wholeNumbers.format(value);

export const plural = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const list = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return power === 0 ? plural(size, "byte") : `${Number((size / 1024 ** power).toFixed(1))} ${"KMG"[power - 1]}iB`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.!?]$/.test(text) ? "" : "."}`;
}

export const messageOf = (error: unknown) => sentence(error instanceof Error ? error.message : String(error));

export function versus(sides: string[]): string {
  return sides.length <= 3 ? sides.join(" vs ") : `${sides[0]} vs ${plural(sides.length - 1, "other")}`;
}

export const dateAndTime = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Marks a name in a sentence, so that one in a right-to-left script cannot reorder the words around it. */
export const isolated = (name: string) => `\u2068${name}\u2069`;

const units = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

const weekMs = 7 * 86_400_000;

function describe(at: Date): string {
  const age = Date.now() - at.getTime();
  if (age >= weekMs) return at.toLocaleDateString(undefined, { dateStyle: "medium" });
  const [unit, ms] = units.find(([, length]) => age >= length) ?? [];
  return unit && ms ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / ms), unit) : "just now";
}

/** How long ago something happened. Pointing at it gives the exact time. */
export function When({ at }: { at: string }) {
  const date = new Date(at);
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {describe(date)}
    </time>
  );
}

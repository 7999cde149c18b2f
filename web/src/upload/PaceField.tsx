const paces = [
  [10, "Slow (10 a second)"],
  [30, "Normal (30 a second)"],
  [60, "Fast (60 a second)"],
  [120, "Faster (120 a second)"],
  [0, "Result at once"],
] as const;

export function PaceField({ pace, onChange }: { pace: number; onChange(pace: number): void }) {
  return (
    <label class="field pace">
      Pace, in ticks
      <select value={pace} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {paces.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

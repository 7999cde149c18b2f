/** A row of large numbers, each under its title. */
export function Figures({ figures }: { figures: Record<string, string> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([title, figure]) => (
        <div key={title} class="panel">
          <dt class="hint">{title}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

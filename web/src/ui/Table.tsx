import type { ComponentChildren } from "preact";

interface TableProps {
  label: string;
  /** The headings of the first columns, which hold words, and of the rest, which hold numbers. */
  words: string[];
  numbers: string[];
  /** The rows. */
  children: ComponentChildren;
}

/** A table that scrolls sideways on a narrow screen. */
export function Table({ label, words, numbers, children }: TableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scrolls" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {[...words, ...numbers].map((heading) => (
              <th key={heading} scope="col" class={words.includes(heading) ? "text" : ""}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

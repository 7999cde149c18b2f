const keywords =
  "and as break case class const continue def default else elif export extends false fn for from func if impl import " +
  "in let loop mut new not or override package pass private pub public return self static struct switch this " +
  "true type use var void while";

const tokens = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#(?: .*|(?=\n)))/.source,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)/.source,
    `(?<keyword>#\\w+|\\b(?:${keywords.replaceAll(" ", "|")})\\b)`,
    /(?<number>\b\d+(?:\.\d+)?\b)/.source,
    /(?<call>\b\w+(?=\())/.source,
  ].join("|"),
  "g",
);

/** Colouring is redone on every key press, which stays unnoticed up to this length. */
const maxColouredLength = 20_000;

/** Source in any of the bots' languages, coloured by the little that they have in common. */
export function Code({ text }: { text: string }) {
  if (text.length > maxColouredLength) return <code>{text}</code>;
  const parts = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(tokens)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    parts.push(text.slice(end, index), <span class={`code-${kind}`}>{token}</span>);
    end = index + token.length;
  }
  return <code>{[...parts, text.slice(end)]}</code>;
}

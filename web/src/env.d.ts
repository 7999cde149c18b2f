declare module "*.txt" {
  const text: string;
  export default text;
}

/** The bot that `gunheat new` writes, by language. The bundler supplies it. */
declare module "gunheat-starters" {
  const starters: Record<string, string>;
  export default starters;
}

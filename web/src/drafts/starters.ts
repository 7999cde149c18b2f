import sources from "gunheat-starters";
import { extensions } from "../files/rules.ts";

/** Each language's first files, by path. */
export type Starters = Record<string, Record<string, string>>;

/** What a new bot begins with, outside the lessons. */
export const starters: Starters = Object.fromEntries(
  Object.entries(extensions).map(([language, extension]) => [
    language,
    { [`bot.${extension}`]: sources[language] ?? "" },
  ]),
);

import { ApiError } from "./problem.ts";

/** One page of a list. Its answer's `next`, if it has one, is the `after` of the next page. */
export interface Paging {
  after?: string;
  /** Up to 200. The default is 50. */
  limit?: number;
}

export const segment = encodeURIComponent;

/** A URL takes "." and ".." for steps between folders, so the server would never hear of these names. */
function nameSegment(name: string): string {
  if (name === "." || name === "..") throw new ApiError(422, 'a name must start with a letter or a digit, not "."');
  return segment(name);
}

/** The path of one of the caller's bots. */
export function myBotPath(name: string): string {
  return `/me/bots/${nameSegment(name)}`;
}

/** The path of a bot's id, owner/name. */
export function botPath(id: string): string {
  return `/bots/${id.split("/").map(segment).join("/")}`;
}

/** A query with its question mark, or nothing. What is undefined is left out. */
export function query(parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** One page of a list. Its answer's `next`, if it has one, is the `after` of the next page. */
export interface Paging {
  after?: string;
  /** Up to 200. The default is 50. */
  limit?: number;
}

export const segment = encodeURIComponent;

/** The path of a bot's id, owner/name. */
export function botPath(id: string): string {
  return `/bots/${id.split("/").map(segment).join("/")}`;
}

/** A query with its question mark, or nothing. What is undefined is left out. */
export function query(parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

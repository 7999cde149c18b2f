/** A browser may forbid storage, or have no room. The page then only has to begin anew after a reload. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

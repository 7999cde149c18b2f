// A browser may refuse storage, or be out of it. The pages then work as before, and forget.

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(`gunheat.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the value was kept. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`gunheat.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

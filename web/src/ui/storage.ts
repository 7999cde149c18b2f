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

export function forget(key: string): void {
  try {
    localStorage.removeItem(`gunheat.${key}`);
  } catch {
    // A browser that refuses storage holds nothing to forget.
  }
}

/** The keys that begin with a prefix. */
export function keysUnder(prefix: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`gunheat.${prefix}`))
      .map((key) => key.slice("gunheat.".length));
  } catch {
    return [];
  }
}

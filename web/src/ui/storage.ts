// A browser may refuse storage, or be out of it. The pages still work then, but remember nothing.

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(`gunheat.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the value was kept. */
export function remember(key: string, value: string): boolean {
  if (isOutdated()) return false;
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

export function forgetAllBut(stays: (key: string) => boolean): void {
  for (const key of keysUnder("")) {
    if (key !== sessionKey && !stays(key)) forget(key);
  }
}

// A session here is one user's time at this browser. The stored value changes when that user signs out or is
// replaced. A page from an earlier session holds that user's work, and must neither store it nor go on showing it.
const sessionKey = "turn";
let ownSession = recall(sessionKey);

const isOutdated = () => recall(sessionKey) !== ownSession;

/** Stops the other tabs from storing anything, and then tidies up after the user who has left or changed. */
export function endSession(how: "left" | "changed", tidy: () => unknown): void {
  const next = `${how} ${Date.now()}`;
  function announce() {
    ownSession = recall(sessionKey);
    if (remember(sessionKey, next)) ownSession = next;
  }
  announce();
  tidy();
  // If storage was full the first time, tidying up has made room.
  announce();
}

/** Leaves or reloads this page when its session has ended: in another tab, or before Back restored the page. */
export function followSessions(): void {
  function check() {
    if (!isOutdated()) return;
    if (recall(sessionKey)?.startsWith("left")) location.replace("/");
    else location.reload();
  }
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}

/**
 * Lets a double click press only the button that it began on. By its second half, that button's row may have
 * gone, or its words changed, so that the pointer is on something which nobody chose.
 * Returns a function that removes the guard.
 */
export function guardDoubleClicks(within: HTMLElement): () => void {
  let first: { button?: Element | null; words?: string | null } = {};
  function guard(event: MouseEvent) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const words = button?.textContent;
    if (event.detail < 2) first = { button, words };
    if (!button || (button === first.button && words === first.words)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  within.addEventListener("click", guard, { capture: true });
  return () => within.removeEventListener("click", guard, { capture: true });
}

import { type ComponentChild, options, render } from "preact";

// Preact would run effects after the next paint, and a key or message that came sooner would find no listener.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

/** Shows the page. */
export function mount(page: ComponentChild): void {
  render(page, document.getElementById("app") as HTMLElement);
}

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon.tsx";

interface DialogProps {
  title: string;
  class: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal panel. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, class: classes, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // The browser would choose Close, which the first space or Enter that is typed would press.
    element?.querySelector<HTMLElement>("form input")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={`panel studio-dialog ${classes}`} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" shortcut="Esc" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

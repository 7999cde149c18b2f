import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { useRequest } from "./Action.tsx";
import { Dialog } from "./Dialog.tsx";

interface FormProps {
  /** The words on its button. */
  submit: string;
  tone?: "primary" | "danger";
  /** Gets the fields by name. */
  onSubmit(field: (name: string) => string): Promise<unknown>;
  /** What to say when it has worked. The fields are then reset. */
  done?: string;
  children: ComponentChildren;
}

/** Fields for one request. A failure is explained, and leaves what was typed. */
export function Form({ submit, tone, onSubmit, done, children }: FormProps) {
  const { busy, alert, attempt } = useRequest();
  const [succeeded, setSucceeded] = useState(false);
  async function send(form: HTMLFormElement) {
    const fields = new FormData(form);
    setSucceeded(false);
    const field = (name: string) => String(fields.get(name) ?? "");
    const worked = await attempt(() => onSubmit(field));
    if (!worked || !done) return;
    form.reset();
    setSucceeded(true);
  }
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        void send(event.currentTarget);
      }}
    >
      {children}
      {alert}
      <div class="actions">
        <button type="submit" class={`button ${tone ?? ""}`} aria-disabled={busy}>
          {submit}
        </button>
        <span class="good" role="status">
          {succeeded && done}
        </span>
      </div>
    </form>
  );
}

type FieldProps = { label: string; name: string; hint?: string } & JSX.IntrinsicElements["input"];

/** It is required unless told otherwise. */
export function Field({ label, hint, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="form-field">
      <label for={id}>{label}</label>
      <input id={id} required aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && (
        <span id={`${id}-hint`} class="hint">
          {hint}
        </span>
      )}
    </div>
  );
}

interface SettingProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange(checked: boolean): Promise<unknown>;
}

/** A check box that is saved at once, and goes back if that fails. */
export function Setting({ label, hint, checked, onChange }: SettingProps) {
  const { busy, alert, attempt } = useRequest();
  const [wanted, setWanted] = useState(checked);
  return (
    <label class="setting">
      <input
        type="checkbox"
        checked={busy ? wanted : checked}
        onChange={({ currentTarget: { checked: now } }) => {
          setWanted(now);
          void attempt(() => onChange(now));
        }}
      />
      <span>
        <b>{label}</b> <span class="hint">{hint}</span> {alert}
      </span>
    </label>
  );
}

interface DialogButtonProps extends FormProps {
  /** The words on the button that opens it. */
  opener: string;
  title: string;
}

/** A button that opens a form in a dialog: for a request that needs some input or a confirmation. */
export function DialogButton({ opener, title, onSubmit, ...form }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={`button small ${form.tone === "danger" ? "danger" : ""}`}
        onClick={() => setOpen(true)}
      >
        {opener}
      </button>
      {open && (
        <Dialog title={title} class="ask" onClose={() => setOpen(false)}>
          <Form tone="primary" {...form} onSubmit={(field) => onSubmit(field).then(() => setOpen(false))} />
        </Dialog>
      )}
    </>
  );
}

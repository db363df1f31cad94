// Dialogs, and their fields.

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { usePage } from "./context";

interface DialogProps {
  title: string;
  confirm: string;
  problem?: string;
  /** Another button, between Cancel and the one that confirms. */
  extra?: VNode;
  /** Closes it, and so gives the focus back. */
  isDone: boolean;
  onConfirm: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, confirm, problem, extra, isDone, onConfirm, onClose, children }: DialogProps): VNode {
  const { t } = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // Left alone, the browser would take the first radio button, checked or not.
    dialog.current?.querySelector<HTMLElement>("textarea, input:checked, input[inputmode]")?.focus();
  }, []);
  useLayoutEffect(() => {
    if (isDone) dialog.current?.close();
  }, [isDone]);
  function submit(event: Event): void {
    event.preventDefault();
    onConfirm();
  }
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <div class="body">
          <h2>{title}</h2>
          {children}
        </div>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            {t.cancel}
          </button>
          {extra}
          <button class="button primary">{confirm}</button>
        </div>
      </form>
    </dialog>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  chosen: string;
  disabled?: boolean;
  onChoose: (option: NoInfer<T>) => void;
}

export function Choice<T extends string>({ label, options, chosen, disabled, onChoose }: ChoiceProps<T>): VNode {
  const group = useId();
  return (
    <fieldset disabled={disabled}>
      <legend>{label}</legend>
      <div class="choice">
        {(Object.keys(options) as T[]).map((option) => (
          <label>
            <input type="radio" name={group} checked={option === chosen} onChange={() => onChoose(option)} />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface CountProps {
  label: string;
  value: string;
  /** What an empty field means; without it, the field must be filled. */
  placeholder?: string;
  digits?: number;
  onChange: (value: string) => void;
}

/** A field for a small whole number. Whether the number suits the board is for the engine to say. */
export function Count({ label, value, placeholder, digits = 2, onChange }: CountProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        inputMode="numeric"
        maxLength={digits}
        required={placeholder === undefined}
        placeholder={placeholder}
        value={value}
        onInput={({ currentTarget: input }) => {
          input.value = input.value.normalize("NFKC").replace(/\D/g, "");
          onChange(input.value);
        }}
      />
    </label>
  );
}

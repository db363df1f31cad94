// The pieces that the three modes are made of.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "../engine/types";
import { step } from "../state/session";
import { usePage } from "./context";
import { Icon, MarkIcon, type IconName } from "./icons";

interface StageProps {
  /** The side that the headline is about. */
  mark?: Mark | null;
  headline: string;
  details: (string | false | null | undefined)[];
  working?: boolean;
  board: VNode;
  tools: ComponentChildren;
  children?: ComponentChildren;
}

export function Stage({ mark, headline, details, working, board, tools, children }: StageProps): VNode {
  const { t } = usePage();
  return (
    <div class="stage">
      <div class={working ? "status working" : "status"} role="status">
        <h2>
          {mark && <MarkIcon mark={mark} />}
          {headline}
        </h2>
        <p>{details.filter(Boolean).join(t.gap)}</p>
      </div>
      {board}
      <div class="tools">{tools}</div>
      <div class="cards">{children}</div>
    </div>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  /** Absent while the tool can't be used. It stays focusable, so that a keyboard never loses its place. */
  onUse: (() => void) | undefined;
}

export function Tool({ icon, label, pressed, onUse }: ToolProps): VNode {
  return (
    <button class="tool" aria-pressed={pressed} aria-disabled={!onUse} onClick={onUse}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

export function UndoRedo(): VNode {
  const { store, session, t } = usePage();
  const go = (direction: -1 | 1): (() => void) | undefined =>
    step(session, direction) && (() => store.change((session) => step(session, direction)));
  return (
    <>
      <Tool icon="undo" label={t.undo} onUse={go(-1)} />
      <Tool icon="redo" label={t.redo} onUse={go(1)} />
    </>
  );
}

export function Card({
  title,
  action,
  children,
}: {
  title: string;
  action?: VNode | false;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card" aria-label={title}>
      <div class="card-head">
        <h3>{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}

interface DialogProps {
  title: string;
  confirm: string;
  problem: string | undefined;
  /** Returns whether it succeeded, and so whether to close. */
  onConfirm: () => boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, confirm, problem, onConfirm, onClose, children }: DialogProps): VNode {
  const { t } = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  function submit(event: Event): void {
    event.preventDefault();
    if (onConfirm()) dialog.current?.close();
  }
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="actions">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            {t.cancel}
          </button>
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
  return (
    <fieldset disabled={disabled}>
      <legend>{label}</legend>
      <div class="choice">
        {(Object.keys(options) as T[]).map((option) => (
          <label>
            <input type="radio" name={label} checked={option === chosen} onChange={() => onChoose(option)} />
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
  onChange: (value: string) => void;
}

/** A field for a small whole number. Whether the number suits the board is for the engine to say. */
export function Count({ label, value, placeholder, onChange }: CountProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        inputMode="numeric"
        maxLength={2}
        required={!placeholder}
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

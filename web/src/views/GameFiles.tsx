// The ways in and out for the game that is shown.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { writeTexts } from "../engine/reader";
import { atEnd } from "../state/game";
import { shown } from "../state/session";
import { announce } from "./access";
import { usePage } from "./context";
import { Choice, Dialog } from "./forms";
import { gameName } from "./names";
import { saveAs } from "./text-files";

export function GameFiles(): VNode {
  const { store, t } = usePage();
  const [saving, setSaving] = useState(false);
  return (
    <div class="actions files">
      <button class="button" onClick={() => store.set({ bringing: {} })}>
        {t.bring}
      </button>
      <button class="button" onClick={() => setSaving(true)}>
        {t.copyOrSave}
      </button>
      {saving && <SaveDialog onClose={() => setSaving(false)} />}
    </div>
  );
}

function SaveDialog({ onClose }: { onClose: () => void }): VNode {
  const { session, t } = usePage();
  const game = shown(session);
  // Undone moves are part of an analysis, but not of a game.
  const texts = useMemo(() => writeTexts(session.mode === "analyse" ? atEnd(game) : game), [game]);
  const [format, setFormat] = useState<string>();
  const [copy, setCopy] = useState<{ text: string; worked: boolean }>();
  const [isDone, setDone] = useState(false);
  const chosen = texts.find((it) => it.format === format) ?? texts[0];
  const copied = copy?.text === chosen.text ? copy.worked : undefined;

  async function copyText(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ text, worked: true });
      announce(t.copied);
    } catch {
      setCopy({ text, worked: false });
    }
  }

  function save(): void {
    saveAs(`noughts-${gameName(game)}-${new Date().toLocaleDateString("sv")}.${chosen.format}`, chosen.text);
    setDone(true);
  }

  return (
    <Dialog
      title={t.copyOrSave}
      confirm={t.save}
      problem={copied === false ? t.copyByHand : undefined}
      extra={
        <button type="button" class="button" onClick={() => void copyText(chosen.text)}>
          {copied ? t.copied : t.copy}
        </button>
      }
      isDone={isDone}
      onConfirm={save}
      onClose={onClose}
    >
      <label class="field">
        {t.gameText}
        <textarea rows={6} readOnly value={chosen.text} />
      </label>
      <Choice
        label={t.format}
        options={Object.fromEntries(texts.map(({ format }) => [format, t.formats[format]]))}
        chosen={chosen.format}
        onChoose={setFormat}
      />
    </Dialog>
  );
}

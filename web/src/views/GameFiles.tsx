// The ways in and out for the game that is shown.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadReader } from "../engine/reader";
import type { Written } from "../engine/types";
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
  const [texts, setTexts] = useState<Written[]>();
  const [format, setFormat] = useState<string>();
  const [copy, setCopy] = useState<{ text: string; worked: boolean }>();
  const [isDone, setDone] = useState(false);
  useEffect(() => {
    // Undone moves are part of an analysis, but not of a game.
    void loadReader().then((reader) => setTexts(reader?.write(session.mode === "analyse" ? atEnd(game) : game) ?? []));
  }, [game]);
  const chosen = texts?.find((it) => it.format === format) ?? texts?.[0];
  const copied = copy?.text === chosen?.text ? copy?.worked : undefined;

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
    if (chosen)
      saveAs(`noughts-${gameName(game)}-${new Date().toLocaleDateString("sv")}.${chosen.format}`, chosen.text);
    setDone(chosen !== undefined);
  }

  return (
    <Dialog
      title={t.copyOrSave}
      confirm={t.save}
      problem={texts?.length === 0 ? t.refusals.noReader : copied === false ? t.copyByHand : undefined}
      extra={
        <button type="button" class="button" onClick={() => chosen && void copyText(chosen.text)}>
          {copied ? t.copied : t.copy}
        </button>
      }
      isDone={isDone}
      onConfirm={save}
      onClose={onClose}
    >
      <label class="field">
        {t.gameText}
        <textarea rows={6} readOnly value={chosen?.text ?? ""} />
      </label>
      {chosen && (
        <Choice
          label={t.format}
          options={Object.fromEntries(texts?.map(({ format }) => [format, t.formats[format]]) ?? [])}
          chosen={chosen.format}
          onChoose={setFormat}
        />
      )}
    </Dialog>
  );
}

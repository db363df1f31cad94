import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readBoard } from "../engine/rules";
import type { Mark, Reading } from "../engine/types";
import { kInUse, readOver } from "../state/paste";
import { shown, studying } from "../state/session";
import type { Store } from "../state/store";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./forms";
import { MARKS } from "./SetupDialog";

function analyse(store: Store, { game, warnings }: Reading): void {
  store.replace("paste", (session) => studying(session, game));
  if (warnings.length > 0) store.notify({ kind: "assumed", warnings });
}

/** Reads a board that is pasted anywhere on the page. */
export function usePastedBoard(): void {
  const { store } = usePage();
  useEffect(() => {
    function paste({ clipboardData }: ClipboardEvent): void {
      if (document.querySelector("dialog[open]")) return;
      const read = readOver(shown(store.state.session), clipboardData?.getData("text") ?? "");
      if ("Ok" in read) analyse(store, read.Ok);
      else store.notify({ kind: "paste", problem: read.Err });
    }
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, []);
}

export function PasteDialog({ onClose }: { onClose: () => void }): VNode {
  const { store, session, t } = usePage();
  const game = shown(session);
  const [text, setText] = useState("");
  const [k, setK] = useState("");
  const [first, setFirst] = useState<Mark | "auto">("auto");
  const [problem, setProblem] = useState<string>();

  function confirm(): boolean {
    const starter = first === "auto" ? undefined : first;
    const read = k ? readBoard(text, Number(k), starter) : readOver(game, text, starter);
    if ("Ok" in read) analyse(store, read.Ok);
    else setProblem(read.Err.kind === "k" ? t.inField(t.inARow, t.problem(read.Err)) : t.problem(read.Err));
    return "Ok" in read;
  }

  return (
    <Dialog title={t.pasteTitle} confirm={t.modes.analyse} problem={problem} onConfirm={confirm} onClose={onClose}>
      <label class="field">
        {t.pasteHelp}
        <textarea
          rows={5}
          placeholder={"X . .\n. O .\n. . X"}
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div class="fields">
        <Count label={t.inARow} value={k} placeholder={kInUse(game)?.toString() ?? t.usual} onChange={setK} />
        <Choice label={t.whoStarted} options={{ auto: t.detect, ...MARKS }} chosen={first} onChoose={setFirst} />
      </div>
    </Dialog>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { readBoard } from "../engine/rules";
import type { Game, Mark } from "../engine/types";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./parts";

export function PasteDialog({ onRead, onClose }: { onRead: (game: Game) => void; onClose: () => void }): VNode {
  const { t } = usePage();
  const [text, setText] = useState("");
  const [k, setK] = useState("");
  const [first, setFirst] = useState<Mark | "auto">("auto");
  const [problem, setProblem] = useState<string>();

  function read(): boolean {
    const game = readBoard(text, k ? Number(k) : undefined, first === "auto" ? undefined : first);
    if ("Ok" in game) onRead(game.Ok);
    else setProblem(t.problem(game.Err));
    return "Ok" in game;
  }

  return (
    <Dialog title={t.pasteTitle} confirm={t.modes.analyse} problem={problem} onConfirm={read} onClose={onClose}>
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
        <Count label={t.inARow} value={k} placeholder={t.usual} onChange={setK} />
        <Choice label={t.whoStarted} options={{ auto: t.detect, X: "X", O: "O" }} chosen={first} onChoose={setFirst} />
      </div>
    </Dialog>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { readBoard, view } from "../engine/rules";
import { sessionOf, setupOf } from "../state/session";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./parts";

/** Columns, rows and k of the boards on offer. */
const PRESETS = { "3,3,3": "3×3", "4,4,4": "4×4", "5,5,4": "5×5", "6,6,4": "6×6", "9,9,5": "9×9" };

export function SetupDialog({ onClose }: { onClose: () => void }): VNode {
  const { store, session, t } = usePage();
  const { width, height } = view(session.game);
  const [numbers, setNumbers] = useState([width, height, session.game.k].map(String));
  const [side, setSide] = useState(session.side);
  const [level, setLevel] = useState(session.level);
  const [problem, setProblem] = useState<string>();

  function start(): boolean {
    const [columns = 0, rows = 0, k] = numbers.map(Number);
    const game = readBoard(`${columns}x${rows}`, k);
    if ("Err" in game) {
      setProblem(t.problem(game.Err));
      return false;
    }
    store.change(() => sessionOf(game.Ok, side, level));
    store.remember({ setup: setupOf(store.state.session) });
    return true;
  }

  return (
    <Dialog title={t.newGame} confirm={t.start} problem={problem} onConfirm={start} onClose={onClose}>
      <Choice label={t.board} options={PRESETS} chosen={numbers.join()} onChoose={(it) => setNumbers(it.split(","))} />
      <div class="fields">
        {[t.columns, t.rows, t.inARow].map((label, place) => (
          <Count
            label={label}
            value={numbers[place] ?? ""}
            onChange={(value) => setNumbers((old) => old.map((number, at) => (at === place ? value : number)))}
          />
        ))}
      </div>
      <Choice label={t.youPlay} options={t.sides} chosen={side} onChoose={setSide} />
      <Choice label={t.level} options={t.levels} chosen={level} disabled={side === "both"} onChoose={setLevel} />
    </Dialog>
  );
}

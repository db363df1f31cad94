import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { readBoard, view } from "../engine/rules";
import { sessionOf, setupOf, shown, studying } from "../state/session";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./forms";
import { TextButton } from "./parts";

/** Columns, rows and k of the boards on offer. */
const PRESETS = {
  "3,3,3": "3×3",
  "4,4,4": "4×4",
  "5,5,4": "5×5",
  "6,6,4": "6×6",
  "9,9,5": "9×9",
  "15,15,5": "15×15",
};

export const MARKS = { X: "X", O: "O" };

/** Opens the set-up of a new game, or in Analyse of a new board. */
export function ChangeButton(): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <TextButton label={usePage().t.change} onUse={() => setOpen(true)} />
      {open && <SetupDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function SetupDialog({ onClose }: { onClose: () => void }): VNode {
  const { store, session, t } = usePage();
  const game = shown(session);
  const { width, height } = view(game);
  const [numbers, setNumbers] = useState([width, height, game.k].map(String));
  const [first, setFirst] = useState(game.first);
  const [side, setSide] = useState(session.side);
  const [level, setLevel] = useState(session.level);
  const [problem, setProblem] = useState<string>();
  const toPlay = session.mode === "play";

  function start(): boolean {
    const [columns = 0, rows = 0, k] = numbers.map(Number);
    const read = readBoard(`${columns}x${rows}`, k, first);
    if ("Err" in read) {
      const { kind, details } = read.Err;
      const field = kind === "k" ? t.inARow : kind === "side" && (details[0] === `${columns}` ? t.columns : t.rows);
      setProblem(field ? t.inField(field, t.problem(read.Err)) : t.problem(read.Err));
      return false;
    }
    if (toPlay) {
      store.replace("new", () => sessionOf(read.Ok.game, side, level));
      store.remember({ setup: setupOf(store.state.session) });
    } else {
      store.replace("clear", (session) => studying(session, read.Ok.game));
    }
    return true;
  }

  return (
    <Dialog
      title={toPlay ? t.newGame : t.newBoard}
      confirm={t.start}
      problem={problem}
      onConfirm={start}
      onClose={onClose}
    >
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
      {toPlay && <Choice label={t.youPlay} options={t.sides} chosen={side} onChoose={setSide} />}
      <Choice label={t.whoStarts} options={MARKS} chosen={first} onChoose={setFirst} />
      {toPlay && (
        <Choice label={t.level} options={t.levels} chosen={level} disabled={side === "both"} onChoose={setLevel} />
      )}
    </Dialog>
  );
}

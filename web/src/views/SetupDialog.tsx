import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { startAt, view } from "../engine/rules";
import type { Game, Level, Rules, Side } from "../engine/types";
import { playFrom, sessionOf, setupOf, shown, studying } from "../state/session";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./forms";
import { gameName, type GameName } from "./names";
import { TextButton, Tool } from "./parts";

/** The games on offer, with the columns, rows and k of their boards, the usual one first. */
const GAMES: Record<GameName, { rules: Rules; boards: [string, ...string[]] }> = {
  tictactoe: { rules: "freestyle", boards: ["3,3,3", "4,4,4", "5,5,4", "6,6,4"] },
  gravity: { rules: "gravity", boards: ["7,6,4", "5,4,4", "6,5,4", "8,7,4"] },
  gomoku: { rules: "freestyle", boards: ["15,15,5", "9,9,5", "19,19,5", "20,20,5"] },
  exact: { rules: "exact", boards: ["15,15,5", "19,19,5"] },
  renju: { rules: "renju", boards: ["15,15,5"] },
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
  const [name, setName] = useState(gameName(game));
  const [first, setFirst] = useState(setupOf(session).first ? ("O" as const) : ("X" as const));
  const [isDone, setDone] = useState(false);
  const [side, setSide] = useState(session.side);
  const [level, setLevel] = useState(session.level);
  const [problem, setProblem] = useState<string>();
  const toPlay = session.mode === "play";

  const { rules, boards } = GAMES[name];
  const sizes = Object.fromEntries(boards.map((board) => [board, board.split(",", 2).join("×")]));

  function pick(name: GameName): void {
    setName(name);
    setNumbers(GAMES[name].boards[0].split(","));
  }

  function start(): void {
    const [columns = 0, rows = 0, k] = numbers.map(Number);
    const read = startAt({ board: `${columns}x${rows}`, rules, k, first });
    if ("Err" in read) {
      const { kind, details } = read.Err;
      const field =
        kind === "k" || kind === "fixed_k"
          ? t.inARow
          : kind === "side" && (details[0] === `${columns}` ? t.columns : t.rows);
      setProblem(field ? t.inField(field, t.problem(read.Err)) : t.problem(read.Err));
      return;
    }
    if (toPlay) {
      store.replace("new", () => sessionOf(read.Ok, side, level));
      store.remember({ setup: setupOf(store.state.session) });
    } else {
      store.replace("clear", (session) => studying(session, read.Ok));
    }
    setDone(true);
  }

  return (
    <Dialog
      title={toPlay ? t.newGame : t.newBoard}
      confirm={t.start}
      problem={problem}
      isDone={isDone}
      onConfirm={start}
      onClose={onClose}
    >
      <Choice label={t.gameKind} options={t.games} chosen={name} onChoose={pick} />
      <Choice label={t.board} options={sizes} chosen={numbers.join()} onChoose={(it) => setNumbers(it.split(","))} />
      <div class="fields">
        {[t.columns, t.rows, t.inARow].map((label, place) => (
          <Count
            label={label}
            value={numbers[place] ?? ""}
            onChange={(value) => setNumbers((old) => old.map((number, at) => (at === place ? value : number)))}
          />
        ))}
      </div>
      <Choice label={t.whoStarts} options={MARKS} chosen={first} onChoose={setFirst} />
      {toPlay && <Opponent side={side} level={level} onSide={setSide} onLevel={setLevel} />}
    </Dialog>
  );
}

interface OpponentProps {
  side: Side;
  level: Level;
  onSide: (side: Side) => void;
  onLevel: (level: Level) => void;
}

function Opponent({ side, level, onSide, onLevel }: OpponentProps): VNode {
  const { t } = usePage();
  return (
    <>
      <Choice label={t.youPlay} options={t.sides} chosen={side} onChoose={onSide} />
      <Choice label={t.level} options={t.levels} chosen={level} disabled={side === "both"} onChoose={onLevel} />
    </>
  );
}

/** The tool that plays on from a position, against an opponent of the person's choice. `as` is the side offered. */
export function PlayFromHere({ game, as }: { game: Game | undefined; as?: Side }): VNode {
  const { store, session, t } = usePage();
  const [choice, choose] = useState<{ game: Game; side: Side; level: Level }>();
  const toMove = game && view(game).toMove;
  const side = as ?? (toMove === "O" ? "o" : "x");
  return (
    <>
      <Tool
        icon="play"
        label={t.playFromHere}
        onUse={toMove ? () => choose({ game, side, level: session.level }) : undefined}
      />
      {choice && (
        <Dialog
          title={t.playFromHere}
          confirm={t.start}
          isDone={false}
          onConfirm={() => store.replace("practice", () => playFrom(choice.game, choice.side, choice.level))}
          onClose={() => choose(undefined)}
        >
          <Opponent
            {...choice}
            onSide={(side) => choose({ ...choice, side })}
            onLevel={(level) => choose({ ...choice, level })}
          />
        </Dialog>
      )}
    </>
  );
}

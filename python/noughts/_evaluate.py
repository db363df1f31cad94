"""A policy's rates on a sample of boards. The package's docstring explains the keywords that functions share."""

import math
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import DEFAULT_MEMORY, Progress, given_of, limits_of, watched, whole
from ._asking import Policy, ask, game_of
from ._batch import Batch, BoardsLike, batch_of
from ._datasets import Drawing, Labels, draw, labels_of
from ._position import Position, wrap

# The standard deviations that a 95% interval reaches to each side.
Z_95 = 1.959964
PRINTED_MISTAKES = 3
RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}


@dataclass(frozen=True)
class Rates:
    """A player's mean chance of a kind of move, over some boards. Both are NaN if no board was proven."""

    best_move_rate: float
    """Of a move with the top score."""
    blunder_rate: float
    """Of a move that worsens the result."""


@dataclass(frozen=True)
class Mistake:
    """A board on which a policy may blunder. `explain(position, cell)` says why the move is bad."""

    position: Position
    blunder_chance: float
    """Its chance of a move that worsens the result."""
    cell: str
    """The likeliest such move."""
    column: int | None
    """Under gravity, that move's column, from 1."""
    best: list[str]
    value: int
    """1 or 0: the mover's result with best play."""
    value_after: int
    """0 or -1: its result after `cell`."""

    def __str__(self) -> str:
        def name(cell: str) -> str:
            return f"column {self.position.index(cell) % self.position.shape[1] + 1}" if self.column else cell

        rows = "".join(f"    {' '.join(row)}\n" for row in self.position.board.split("/"))
        return rows + textwrap.fill(
            f"{self.position.to_move} blunders with chance {self.blunder_chance:.1%}: {name(self.cell)} turns "
            f"{RESULTS[self.value]} into {RESULTS[self.value_after]}. Best: {', '.join(map(name, self.best))}.",
            80,
        )


@dataclass(frozen=True, repr=False)
class Evaluation(Rates):
    """A policy's rates on a sample, beside those of random play. It prints as a report."""

    random: Rates
    """Of a player that gives every legal move the same chance."""
    boards: int
    """How many boards the rates are over."""
    unproven: int
    """How many more were left out, since time ran out on them."""
    best_move_interval: tuple[float, float]
    """The 95% interval of `best_move_rate`, over all boards like those of the sample."""
    blunder_interval: tuple[float, float]
    worst: list[Mistake]
    """The boards on which it can expect to throw away most, from the worst."""

    def __repr__(self) -> str:
        left_out = f" ({self.unproven:,} more unproven)" if self.unproven else ""
        return (
            f"<Evaluation on {self.boards:,} boards{left_out}: "
            f"{self.best_move_rate:.1%} best moves and {self.blunder_rate:.1%} blunders; "
            f"at random, {self.random.best_move_rate:.1%} and {self.random.blunder_rate:.1%}>"
        )

    def __str__(self) -> str:
        def line(name: str, rate: float, interval: tuple[float, float], at_random: float) -> str:
            return f"  {name:10} {rate:6.1%} {f'{interval[0]:.1%} to {interval[1]:.1%}':>17} {at_random:7.1%}"

        left_out = f", and {self.unproven:,} more that were not proven in time" if self.unproven else ""
        table = [
            f"  {'':10} {'rate':>6} {'95% interval':>17} {'random':>7}",
            line("best moves", self.best_move_rate, self.best_move_interval, self.random.best_move_rate),
            line("blunders", self.blunder_rate, self.blunder_interval, self.random.blunder_rate),
        ]
        worst = ["Its worst positions:", *map(str, self.worst[:PRINTED_MISTAKES])] if self.worst else []
        return "\n\n".join([f"{self.boards:,} boards{left_out}.", *(["\n".join(table)] if self.boards else []), *worst])

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def evaluate(
    policy: Policy,
    size: str | None = None,
    count: int = 1000,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    symbols: str | None = None,
    marks: int | tuple[int, int] | None = None,
    plausible: bool = False,
    difficulty: int | tuple[int, int] | None = None,
    seed: int = 0,
    boards: "BoardsLike | None" = None,
    by_column: bool = False,
    worst: int = 10,
    time_limit: float | None = 1.0,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Evaluation:
    """A policy's rates of best moves and of blunders, beside those of random play, and its `worst` positions.

    It uses up to `count` boards of a `sample`, on 3x3 unless `size` or `rules` says otherwise, or your own unfinished
    `boards`. A board that is not proven within `time_limit` is left out, and counted in `unproven`.
    Under gravity, `by_column` gives the policy its legal moves as (n, columns).

    >>> rates = evaluate(lambda boards, legal: legal / legal.sum(axis=1, keepdims=True), "4x4", 200, k=3)
    >>> math.isclose(rates.blunder_rate, rates.random.blunder_rate)
    True
    """
    given, worst = game_of(policy, given_of(size, k, first, rules, turn, symbols)), whole("worst", worst)
    if boards is not None and (plausible or difficulty is not None):
        raise ValueError("plausible and difficulty choose the boards of a sample; drop them, or boards")
    elif boards is not None:
        batch = batch_of(boards, given)
    elif turn is not None:
        raise ValueError("turn is for boards that you give; say who starts with first")
    elif symbols is not None:
        raise ValueError("symbols is for boards that you give; a policy always gets 1, -1 and 0")
    else:
        start = _native.Position.start(given)
        drawn, _ = draw(start, whole("count", count, least=1), Drawing(marks, plausible, difficulty, seed), progress)
        batch = Batch(start, None, drawn.reshape(-1, start.shape[0] * start.shape[1]))
    start, turn, cells = batch
    if not len(cells):
        raise ValueError("there are no boards to evaluate on; give some, or change marks or difficulty")
    # The policy goes first, since its faults show at once and the labels may take minutes.
    chances = ask(policy, batch, _native.legal(start, turn, cells.ravel()), by_column)
    _native.normalize(start, turn, cells.ravel(), chances.ravel())
    with watched(limits_of(time_limit, threads, memory), progress, "boards") as limits:
        labels = labels_of(batch, True, True, limits)
    proven = labels.proven
    best, legal = labels.best[proven], labels.legal[proven]
    blunders = labels.legal & (labels.q < labels.value[:, None]) & proven[:, None]

    def rates(chances: NDArray[np.float64]) -> tuple[float, float]:
        count = len(chances) or math.nan
        return float(chances[best].sum()) / count, float(chances[blunders[proven]].sum()) / count

    own, at_random = rates(chances[proven]), Rates(*rates(legal / legal.sum(axis=1, keepdims=True)))
    intervals = _interval(own[0], len(legal)), _interval(own[1], len(legal))
    mistakes = _worst(batch, labels, chances * blunders, worst)
    return Evaluation(*own, at_random, len(legal), len(cells) - len(legal), *intervals, mistakes)


def _interval(rate: float, count: int) -> tuple[float, float]:
    """Wilson's. A mean of chances varies no more than a share of hits does, so it errs on the wide side."""
    if not count:
        return math.nan, math.nan
    weight = Z_95**2 / count
    reach = math.sqrt(weight * max(rate * (1 - rate), 0) + weight**2 / 4)
    middle = rate + weight / 2
    return max((middle - reach) / (1 + weight), 0), min((middle + reach) / (1 + weight), 1)


def _worst(batch: Batch, labels: Labels, blunders: NDArray[np.float64], count: int) -> list[Mistake]:
    """`blunders` has the chance of each move that is one. A win thrown away for a loss counts double."""
    expected_loss = (blunders * (labels.value[:, None].astype(np.int16) - labels.q)).sum(axis=1)
    columns = batch.start.shape[1]

    def name(index: int) -> str:
        return f"{chr(ord('a') + index % columns)}{index // columns + 1}"

    def mistake(row: int) -> Mistake:
        position = wrap(batch.start.with_cells(batch.cells[row].tolist(), batch.turn))
        index, best = int(blunders[row].argmax()), [name(at) for at in np.flatnonzero(labels.best[row]).tolist()]
        column = index % columns + 1 if batch.start.by_column else None
        values = int(labels.value[row]), int(labels.q[row, index])
        return Mistake(position, float(blunders[row].sum()), name(index), column, best, *values)

    return [mistake(row) for row in np.argsort(-expected_loss, kind="stable")[:count] if expected_loss[row] > 0]

"""Boards and their exact labels, as arrays. The package's docstring explains the keywords that they share."""

import warnings
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import (
    DEFAULT_MEMORY,
    Limits,
    Progress,
    checked_seed,
    given_of,
    limits_of,
    start_of,
    watched,
    whole,
    wrong,
)
from ._batch import Batch, BoardsLike, batch_of

UNKNOWN: Final = _native.UNKNOWN
"""In `Labels.value` and `Labels.q`: a result that is not proven, or a move that is not legal. It is -128."""
UNKNOWN_SCORE: Final = _native.UNKNOWN_SCORE
"""In `Labels.score`: a score that is not proven. It is -32768."""

MOVE_ARRAYS = ("q", "best", "legal")


class Labels:
    """The labels of n boards. Arrays for moves have a column for each cell, in index order."""

    def __init__(self, arrays: dict[str, NDArray[Any]], gravity_shape: tuple[int, int] | None = None) -> None:
        self._arrays, self._gravity_shape = arrays, gravity_shape

    @property
    def proven(self) -> NDArray[np.bool_]:
        """(n,): whether all of the board's labels are proven. Only a time limit makes one False."""
        return self._arrays["proven"]

    @property
    def value(self) -> NDArray[np.int8]:
        """(n,): 1, 0 or -1 for the side to move, or `UNKNOWN`. A game that has been won is -1."""
        return self._arrays["value"]

    @property
    def score(self) -> NDArray[np.int16]:
        """(n,): the score from X's side, or `UNKNOWN_SCORE`."""
        return self._optional("score", "distances")

    @property
    def q(self) -> NDArray[np.int8]:
        """(n, cells): each move's 1, 0 or -1 for the mover. A move that is illegal or unproven has `UNKNOWN`."""
        return self._optional("q", "moves")

    @property
    def best(self) -> NDArray[np.bool_]:
        """(n, cells): the moves proven to have the top score, or with `distances=False` to keep the result."""
        return self._optional("best", "moves")

    @property
    def legal(self) -> NDArray[np.bool_]:
        """(n, cells): the legal moves. A finished game has none."""
        return self._optional("legal", "moves")

    def by_column(self) -> "Labels":
        """Under gravity, the same labels with `q`, `best` and `legal` as (n, columns)."""
        if self._gravity_shape is None:
            raise ValueError('these labels are not by cell under gravity; make them with rules="gravity" or "connect4"')
        # A column has at most one legal cell, and the others hold the least value that there is.
        moves = {name: self._arrays[name] for name in MOVE_ARRAYS if name in self._arrays}
        columns = {name: array.reshape(-1, *self._gravity_shape).max(axis=1) for name, array in moves.items()}
        return Labels(self._arrays | columns)

    def _optional(self, name: str, keyword: str) -> NDArray[Any]:
        if name not in self._arrays:
            raise AttributeError(f"these labels have no {name}, since they were made with {keyword}=False")
        return self._arrays[name]

    def __len__(self) -> int:
        return len(self.proven)

    def __repr__(self) -> str:
        names = {1: "won", 0: "drawn", -1: "lost", UNKNOWN: "unknown"}
        counts = ", ".join(f"{np.count_nonzero(self.value == value):,} {name}" for value, name in names.items())
        return f"<Labels of {len(self):,} boards: {counts}>"


class Puzzles(NamedTuple):
    """Boards, each with one winning move."""

    boards: NDArray[np.int8]
    """(n, rows, columns), with 1 for X, -1 for O and 0 for empty."""
    moves: NDArray[np.int64]
    """(n,): the index of each board's winning move."""


class Drawing(NamedTuple):
    """The keywords that choose the boards of a sample, as the caller gave them."""

    marks: object
    plausible: object
    difficulty: object
    seed: object


def label(
    boards: BoardsLike,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    symbols: str | None = None,
    size: str | None = None,
    moves: bool = True,
    distances: bool = True,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Labels:
    """The exact result of each board, and of each of its moves.

    `boards` is an array of (n, rows, columns), an array of (n, cells) with a `size`, or a list of boards of one game.
    `moves=False` skips `q`, `best` and `legal`. `distances=False` skips `score`, and counts a slow win as best.

    >>> label(["XX./OO./...", "X../.O./..X"]).value.tolist()
    [1, 0]
    """
    batch = batch_of(boards, given_of(size, k, first, rules, turn, symbols))
    with watched(limits_of(time_limit, threads, memory), progress, "boards") as limits:
        return labels_of(batch, bool(moves), bool(distances), limits)


def labels_of(batch: Batch, moves: bool, distances: bool, limits: Limits) -> Labels:
    flat = _native.label(batch.start, batch.turn, batch.cells.ravel(), moves, distances, limits)
    arrays = {name: flat[name] for name in ["proven", "value", *(["score"] if distances else [])]}
    arrays |= {name: flat[name].reshape(batch.cells.shape) for name in MOVE_ARRAYS if moves}
    return Labels(arrays, batch.start.shape if batch.start.by_column else None)


def sample(
    size: str,
    count: int,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    marks: int | tuple[int, int] | None = None,
    plausible: bool = False,
    difficulty: int | tuple[int, int] | None = None,
    seed: int = 0,
    progress: Progress = False,
) -> NDArray[np.int8]:
    """Distinct, legal, unfinished boards at random, as (count, rows, columns): those that `noughts sample` prints.

    `marks` is how many marks a board has, or the fewest and the most. It raises a ValueError if there are too few boards.
    `plausible` takes them from games between fair players. `difficulty` is how many moves a player must look ahead, from
    1 to 5; with the least and the most, the boards have each difficulty in turn.

    >>> sample("6x5", 1000, k=4, marks=(6, 20), seed=1).shape
    (1000, 5, 6)
    """
    boards, is_exhaustive = draw(
        start_of(size, k, first, rules), count, Drawing(marks, plausible, difficulty, seed), progress
    )
    if len(boards) < count:
        found = "there are only" if is_exhaustive else "the search found only"
        other = "marks" if difficulty is None else "difficulty"
        raise ValueError(f"count is {count:,}, but {found} {len(boards):,} such boards; lower count or change {other}")
    return boards


def draw(start: _native.Position, count: object, drawing: Drawing, progress: Progress) -> tuple[NDArray[np.int8], bool]:
    """Up to `count` boards, and whether there are no more."""
    marks = (0, start.shape[0] * start.shape[1]) if drawing.marks is None else _span("marks", drawing.marks, (6, 20))
    difficulty = None if drawing.difficulty is None else _span("difficulty", drawing.difficulty, (1, 4))
    checked = Drawing(marks, bool(drawing.plausible), difficulty, checked_seed(drawing.seed))
    with watched(limits_of(None, 1, DEFAULT_MEMORY), progress, "boards") as limits:
        cells, is_exhaustive = _native.sample(start, whole("count", count), checked, limits)
    return cells.reshape(-1, *start.shape), is_exhaustive


def _span(name: str, value: object, example: tuple[int, int], least: int = 0) -> tuple[int, int]:
    ends = value if isinstance(value, Sequence) else (value, value)
    if len(ends) != 2 or isinstance(ends, range):
        raise wrong(name, value, f"a number, or the least and the most, such as {example}")
    return whole(name, ends[0], least), whole(name, ends[1], least)


def puzzles(
    size: str,
    count: int,
    *,
    win_in: int | tuple[int, int] = 3,
    plausible: bool = False,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Puzzles:
    """Boards on which the side to move has exactly one winning move, and wins in `win_in` moves of its own.

    None has a threat to block, and no two are rotations or mirrors. `time_limit` is for the whole call. If it finds
    fewer than `count`, it warns and returns those.

    With the least and the most as `win_in`, the puzzles have each length in turn. `plausible` takes them from games
    between fair players; on over 64 cells the answer is then the only move that wins so soon.

    >>> boards, moves = puzzles("5x5", 20, k=4, win_in=3, seed=1)
    >>> boards.shape, moves.shape
    ((20, 5, 5), (20,))
    """
    start, count, lengths = start_of(size, k, first, rules), whole("count", count), _span("win_in", win_in, (2, 4), 1)
    if lengths[0] > lengths[1]:
        raise wrong("win_in", win_in, "the smaller number first")
    with watched(limits_of(time_limit, threads, DEFAULT_MEMORY), progress, "puzzles") as limits:
        cells, moves, is_exhaustive = _native.puzzles(
            start, count, lengths, bool(plausible), checked_seed(seed), limits
        )
    if len(moves) < count:
        why = "there are no more" if is_exhaustive else "the search ended before it proved another"
        warnings.warn(f"found only {len(moves):,} of {count:,} puzzles: {why}", stacklevel=2)
    return Puzzles(cells.reshape(-1, *start.shape), np.array(moves, np.int64))

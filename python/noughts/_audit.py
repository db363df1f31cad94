"""Audits a plain function. The package's docstring explains the keywords that functions share."""

import inspect
import json
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

import numpy as np

from . import _native
from ._arguments import (
    DEFAULT_MEMORY,
    Progress,
    checked_notation,
    checked_seed,
    limits_of,
    one_of,
    start_of,
    watched,
    whole,
    wrong,
)
from ._position import index_of, wrap
from ._report import Report, report_of

SHAPES = ("rows", "flat", "array", "text", "position")


class Plan(NamedTuple):
    """Which games an audit plays."""

    sides: list[str]
    games: int | None
    seed: int
    exhaustive: bool


class BadMoveError(ValueError):
    """A bot returned something that is not a legal move."""


@dataclass
class Player:
    """A bot, as `_native.audit` calls it."""

    bot: Callable[..., Any]
    arguments: Callable[[_native.Position], list[Any]]
    notation: str | None
    raised: BaseException | None = None

    def choose(self, position: _native.Position) -> int:
        answer = self.bot(*self.arguments(position))
        try:
            index = index_of(position, answer, self.notation)
            is_number = self.notation is None and isinstance(answer, SupportsIndex)
            # As an index, such a number would be legal only where it is also the right column.
            if position.by_column and is_number and index < position.shape[1]:
                index = index_of(position, index, "column")
            position.play(index)
        except ValueError as error:
            raise BadMoveError(f"returned {reprlib.repr(answer)}: {error}") from None
        return index

    def blame(self, error: BaseException) -> str:
        """Keeps what `choose` raised, and gives the rest of a sentence that begins "The bot"."""
        if isinstance(error, BadMoveError):
            return str(error)
        # The first frame is ours.
        self.raised = error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
        return f"raised {type(error).__name__}: {error}".removesuffix(": ")

    def call(self, position: _native.Position) -> str:
        return ", ".join(map(repr, self.arguments(position)))


def audit(
    bot: Callable[..., Any],
    size: str | None = None,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    board: str = "rows",
    marks: Sequence[Any] | None = None,
    empty: Any = None,
    notation: str | None = None,
    side: str = "both",
    games: int | None = None,
    seed: int = 0,
    exhaustive: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Report:
    """Plays every line of play against a function, and finds the move that loses.

    `bot` gets a fresh board, and if it needs a second argument, its own mark. `board` is the shape that it wants:

    - "rows": a list of lists. `marks` are its X and O, by default ("X", "O"), and `empty` is its empty cell.
    - "flat": one list of the same cells, along the rows.
    - "array": a NumPy array of (rows, columns), by default of 1, -1 and 0.
    - "text": one string of the cells along the rows, by default of "X", "O" and ".".
    - "position": a `Position`.

    It returns a name such as "b2", an index or (row, column), from 0. If it counts another way, give its `notation`:
    "index1", "row-col1", "col-row", "col-row1", "col-index" or "column1". Under gravity a number may be a column, from 0.

    `side` is "X", "O" or "both". A board of over 12 cells gets a sample of 100 games or 20 seconds, chosen by `seed`,
    unless you ask for a number of `games` or for an `exhaustive` audit.

    >>> audit(lambda board: board.index(None), board="flat").verdict
    'beatable'
    """
    if not callable(bot):
        raise wrong("bot", bot, "a function from a board to a move")
    if exhaustive and games is not None:
        raise ValueError("an exhaustive audit plays every game; drop games or exhaustive")
    start, side = start_of(size, k, first, rules), one_of("side", side, ["X", "O", "both"])
    games = None if games is None else whole("games", games, least=1)
    plan = Plan(["X", "O"] if side == "both" else [side], games, checked_seed(seed), bool(exhaustive))
    notation = checked_notation(notation)
    arguments = _translator(one_of("board", board, SHAPES), marks, empty, _wants_mark(bot))

    player = Player(bot, arguments, notation)
    with watched(limits_of(time_limit, threads, memory), progress, "in this round") as limits:
        record, lesson, text, summary = _native.audit(start, player, plan, limits)
    return report_of(json.loads(record), json.loads(lesson or "null"), text, summary, player.raised)


def _wants_mark(bot: Callable[..., Any]) -> bool:
    """Whether the bot can't be called with a board alone."""
    try:
        inspect.signature(bot).bind(None)
    except TypeError:
        return True
    except ValueError:
        pass  # Some built-in functions have no signature.
    return False


def _translator(
    shape: str, marks: Sequence[Any] | None, empty: Any, with_mark: bool
) -> Callable[[_native.Position], list[Any]]:
    """A function from a position to the bot's arguments."""
    if marks is None:
        marks = (1, -1) if shape == "array" else ("X", "O")
    if not isinstance(marks, Sequence) or len(marks) != 2:
        raise wrong("marks", marks, "the bot's X and O, such as ('x', 'o') or (1, 2)")
    if empty is None:
        empty = {"array": 0, "text": "."}.get(shape)
    # A cell's number, 0, 1 or -1, is its place here.
    symbols = [empty, *marks]
    if any(symbols[place] == symbols[place - 1] for place in range(3)):
        raise ValueError(f"the marks {marks!r} and the empty cell {empty!r} must all differ")

    def arguments(position: _native.Position) -> list[Any]:
        cells, width = [symbols[cell] for cell in position.cells], position.shape[1]
        shapes: dict[str, Callable[[], object]] = {
            "rows": lambda: [cells[at : at + width] for at in range(0, len(cells), width)],
            "flat": lambda: cells,
            "array": lambda: np.array(cells).reshape(position.shape),
            "text": lambda: "".join(map(str, cells)),
            "position": lambda: wrap(position),
        }
        return [shapes[shape](), symbols[1 if position.to_move == "X" else -1]][: 1 + with_mark]

    return arguments

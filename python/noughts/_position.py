"""Positions, and the ways to write a board and a move."""

import json
import operator
import reprlib
import warnings
from collections.abc import Sequence
from types import EllipsisType
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import DEFAULT_MEMORY, Given, Side, Variant, checked_notation, given_of, limits_of, wrong

BoardLike: TypeAlias = "Position | str | Sequence[Any] | ArrayLike"
MoveLike: TypeAlias = str | SupportsIndex | Sequence[SupportsIndex]

MARKS_HINT = "use 1 for X, -1 for O and 0 for empty"


class Position:
    """A legal state of a game. It never changes, and can be hashed and pickled. A notebook draws it.

    >>> position = Position("3x3").play("b2", "a1")
    >>> position
    Position('O../.X./...', k=3)
    >>> position.to_move, position.ply
    ('X', 2)
    >>> Position(rules="connect4").play("4", "4").moves[0]
    'd4'

    Without a board it is the empty one of the rules. `size`, such as "4x3", is needed only for a flat list of cells that
    is not square.
    """

    __slots__ = ("_native",)
    _native: _native.Position

    def __init__(
        self,
        board: "BoardLike | EllipsisType" = ...,
        k: int | None = None,
        first: str | None = None,
        *,
        size: str | None = None,
        rules: str | None = None,
        turn: str | None = None,
        symbols: str | None = None,
    ) -> None:
        given = given_of(size, k, first, rules, turn, symbols)
        empty = given._replace(first=given.turn or given.first)
        self._native = _native.Position.start(empty) if board is ... else read(board, given)

    @property
    def board(self) -> str:
        """The canonical spelling: rows from the top, joined by "/"."""
        return self._native.board

    @property
    def size(self) -> str:
        """Columns x rows, such as "4x3"."""
        return size_of(self.shape)

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns), as its array has."""
        return self._native.shape

    @property
    def k(self) -> int:
        """How many in a row win."""
        return self._native.k

    @property
    def rules(self) -> Variant:
        """The name of the rules. Those of "connect4" are "gravity"."""
        return self._native.rules

    @property
    def set_up(self) -> bool:
        """Whether play began at a board that no game reaches, as `turn` allows."""
        return self._native.set_up

    @property
    def first(self) -> Side:
        """Who started."""
        return self._native.first

    @property
    def to_move(self) -> Side | None:
        """The side to move; None once the game is over."""
        return self._native.to_move

    @property
    def outcome(self) -> Literal["X", "O", "draw"] | None:
        """How the game ended; None while it goes on."""
        return self._native.outcome

    @property
    def ply(self) -> int:
        """How many moves have been made."""
        return self._native.ply

    @property
    def moves(self) -> list[str]:
        """The names of the legal moves, in index order."""
        return self._native.moves

    @property
    def legal(self) -> NDArray[np.bool_]:
        """For each cell in index order, whether it is a legal move."""
        return np.array(self._native.legal, np.bool_)

    @property
    def forbidden(self) -> list[str]:
        """The cells that renju forbids to X, in index order."""
        return self._native.forbidden

    def index(self, move: MoveLike, *, notation: str | None = None) -> int:
        """The index of a cell, from 0 along the rows."""
        return index_of(self._native, move, checked_notation(notation))

    def play(self, *moves: MoveLike, notation: str | None = None) -> "Position":
        """The position after some moves. With `notation="column"`, a number is a column from 0."""
        position = self._native
        for move in moves:
            position = position.play(index_of(position, move, checked_notation(notation)))
        return wrap(position)

    def to_array(self) -> NDArray[np.int8]:
        """A new array of (rows, columns), with 1 for X, -1 for O and 0 for empty."""
        return np.array(self._native.cells, np.int8).reshape(self.shape)

    def svg(
        self,
        *,
        values: bool = False,
        explain: MoveLike | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> str:
        """A picture. `values` shows every move's value, and `explain` the tutor's lines for one move."""
        limits = limits_of(time_limit, threads, DEFAULT_MEMORY)
        index = None
        if explain is not None:
            index = self.index(explain)
            self.play(index)  # Raises if the move is illegal.
        if values:
            return _native.picture(self._native, index, limits)
        if index is None:
            return self._native.svg()
        return str(json.loads(_native.explain(self._native, index, limits))["_svg"])

    def _repr_svg_(self) -> str:
        return self._native.svg()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a position holds no array to share; allow a copy")
        return np.asarray(self.to_array(), dtype)

    def __str__(self) -> str:
        return self.board

    def __repr__(self) -> str:
        first = "" if self.first == "X" else f", first={self.first!r}"
        order = f", turn={self._native.turn!r}" if self.set_up else first
        rules = "" if self.rules == "freestyle" else f", rules={self.rules!r}"
        return f"Position({self.board!r}, k={self.k}{order}{rules})"

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (self.board, self.k, self.first, self.rules)


def restore(board: str, k: int, first: str, rules: str) -> Position:
    """The position that a record names, set up or not."""
    return wrap(_native.Position.restore(board, Given(None, k, first, rules)))


def wrap(native: _native.Position) -> Position:
    position = object.__new__(Position)
    position._native = native
    return position


def size_of(shape: Sequence[int]) -> str:
    """The size of a board whose array has this shape."""
    return f"{shape[1]}x{shape[0]}"


def index_of(position: _native.Position, move: Any, notation: str | None = None) -> int:
    """The index of a move. Without a notation, one number is an index and two are a row and a column, all from 0."""
    if isinstance(move, str):
        return position.index(move, notation)
    # NumPy's and PyTorch's arrays and scalars have `tolist`.
    plain = move.tolist() if hasattr(move, "tolist") else move
    parts = plain if isinstance(plain, list | tuple) else [plain]
    if len(parts) not in (1, 2) or not all(isinstance(it, SupportsIndex) and not isinstance(it, bool) for it in parts):
        raise ValueError(f"{reprlib.repr(move)} is not a move; use a name such as 'b2', an index or (row, column)")
    text = ",".join(str(operator.index(part)) for part in parts)
    return position.index(text, notation or ("index" if len(parts) == 1 else "row-col"))


def first_bad_mark(cells: NDArray[Any]) -> tuple[int, str] | None:
    """The flat index of the first number that is no mark, and the message for it."""
    bad = np.flatnonzero((cells != 0) & (cells != 1) & (cells != -1))
    return (int(bad[0]), f"{cells.flat[bad[0]]} is not a mark; {MARKS_HINT}") if bad.size else None


def check_agrees(position: Position, given: Given, owner: str) -> None:
    """Raises a ValueError if the keywords are about another game than the position's."""
    asked = given
    if given.rules is not None:
        # A name such as "connect4" settles k too.
        asked = given._replace(rules=_native.Position.start(Given(position.size, position.k, None, given.rules)).rules)
    own = Given(position.size, position.k, position.first, position.rules, position._native.turn)
    # Symbols spell the other boards of a call, and say nothing of the game.
    for name, theirs, ours in zip(Given._fields, asked._replace(symbols=None), own, strict=True):
        if theirs not in (None, ours):
            raise ValueError(f"{owner} has {name}={ours!r}, but {theirs!r} was asked for; drop one of them")


def read(board: object, given: Given) -> _native.Position:
    """The position of a board in any form."""
    if isinstance(board, Position):
        check_agrees(board, given, "the position")
        return board._native
    if isinstance(board, str | list | tuple):
        position, doubts = _native.Position.read(board if isinstance(board, str) else _spell(board), given)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=3)
        return position
    if not hasattr(board, "__array__"):
        raise wrong("the board", board, "a string, nested lists or an array")
    cells = np.asarray(board)
    if cells.ndim not in (1, 2):
        raise ValueError(f"the board has the shape {cells.shape}; use (rows, columns)")
    if cells.dtype.kind in "UO" or given.symbols is not None:
        return read(cells.tolist(), given)
    if cells.dtype.kind not in "iuf":
        raise ValueError(f"the board's type is {cells.dtype}; {MARKS_HINT}")
    if bad := first_bad_mark(cells):
        raise ValueError(f"at index {bad[0]}, {bad[1]}")
    if cells.ndim == 2 and given.size is None:
        start = _native.Position.start(given._replace(size=size_of(cells.shape)))
        check_game_is_named(cells[None], given)
        return start.with_cells(cells.astype(np.int8).ravel().tolist(), given.turn)
    return read(np.array([".", "X", "O"])[cells.astype(np.int8)].tolist(), given)


def check_game_is_named(boards: NDArray[Any], given: Given) -> None:
    """Refuses to take boards of (n, rows, columns) for five in a row if they all look like Connect Four."""
    if boards.shape[1:] == (6, 7) and given.rules is None and given.k is None:
        marks = boards != 0
        if marks.any() and (marks[:, :-1] <= marks[:, 1:]).all():
            raise ValueError('the marks on 7x6 are stacked, as in Connect Four; pass rules="connect4", or else a k')


def _spell(board: Sequence[object]) -> str:
    """Lists as text, which the one reader of boards then takes."""

    def plain(cell: Any) -> object:
        if not hasattr(cell, "tolist"):
            raise ValueError(f"{reprlib.repr(cell)} is not a mark; use 'X', 'O' and None, or 1, -1 and 0")
        return cell.tolist()

    try:
        return json.dumps(board, default=plain, ensure_ascii=False)
    except (TypeError, RecursionError) as error:
        raise wrong("the board", board, "a list of rows") from error

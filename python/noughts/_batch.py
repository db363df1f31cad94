"""Many boards of one game, as one array."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Given, wrong
from ._position import MARKS_HINT, BoardLike, Position, check_game_is_named, first_bad_mark, read, size_of

BoardsLike: TypeAlias = "ArrayLike | Iterable[BoardLike]"

# Wider numbers are checked a piece at a time, so that the masks stay small.
CELLS_A_PIECE = 1 << 18


class Batch(NamedTuple):
    """Boards of one game."""

    start: _native.Position
    """The game's empty board."""
    turn: str | None
    """The side to move on all of them, if they are set up."""
    cells: NDArray[np.int8]
    """(n, cells)."""


def batch_of(boards: object, given: Given) -> Batch:
    """An int8 array in C order is not copied."""
    if hasattr(boards, "__array__") and not isinstance(boards, Position):
        array = np.asarray(boards)
        if array.dtype.kind not in "UO":
            return _from_numbers(array, given)
        boards = array.tolist()
    if isinstance(boards, str | bytes | Position | Mapping) or not isinstance(boards, Iterable):
        raise wrong(
            "boards", boards, "an array of (n, rows, columns) or a list of boards; put a single board in a list"
        )
    return _from_boards(boards, given)


def _from_numbers(array: NDArray[Any], given: Given) -> Batch:
    size = given.size
    if given.symbols is not None and array.dtype.kind in "iuf":
        array = _translated(array, given.symbols)
    if array.dtype.kind not in "iuf":
        raise ValueError(f"the boards' type is {array.dtype}; {MARKS_HINT}")
    if array.ndim != 3 and (array.ndim != 2 or size is None):
        raise ValueError(
            f"the boards have the shape {array.shape}; use (n, rows, columns), "
            'or (n, cells) with a size such as size="3x3"'
        )
    start = _native.Position.start(given._replace(size=size_of(array.shape[1:])) if size is None else given)
    rows, columns = start.shape
    if array.shape[1:] not in ((rows, columns), (rows * columns,)):
        raise ValueError(f"the boards have the shape {array.shape}, but {size} needs (n, {rows}, {columns})")
    if array.dtype != np.int8:
        step = CELLS_A_PIECE // (rows * columns)
        for begin in range(0, len(array), step):
            if bad := first_bad_mark(array[begin : begin + step]):
                raise ValueError(f"row {begin + bad[0] // (rows * columns)}: {bad[1]}")
    cells = np.ascontiguousarray(array, np.int8).reshape(len(array), rows * columns)
    check_game_is_named(cells.reshape(-1, rows, columns), given)
    return Batch(start, given.turn, cells)


def _translated(array: NDArray[Any], symbols: str) -> NDArray[np.int8]:
    """Boards in other numbers, as 1, -1 and 0."""
    try:
        x, o, empty = map(float, symbols.split(","))
    except ValueError:
        x = o = empty = 0
    if len({x, o, empty}) < 3:
        raise wrong("symbols", symbols, 'three different numbers for an array of numbers, such as "1,2,0"')
    is_x, is_o = array == x, array == o
    if (bad := np.argwhere(~is_x & ~is_o & (array != empty))).size:
        raise ValueError(f"row {bad[0][0]}: {array[tuple(bad[0])]} is not one of the symbols {symbols}")
    return np.asarray(is_x.view(np.int8) - is_o.view(np.int8))


def _from_boards(boards: Iterable[Any], given: Given) -> Batch:
    positions = []
    for row, board in enumerate(boards):
        try:
            positions.append(read(board, given))
        except ValueError as error:
            raise ValueError(f"row {row}: {error}") from None
    are_set_up = given.turn is not None or any(position.set_up for position in positions)

    def game_of(position: _native.Position) -> Given:
        order = (None, position.turn) if are_set_up else (position.first, None)
        return Given(size_of(position.shape), position.k, order[0], position.rules, order[1])

    game = game_of(positions[0]) if positions else given._replace(k=None if given.size is None else given.k)
    for row, own in enumerate(map(game_of, positions)):
        if own != game:
            raise ValueError(
                f"row {row} is of another game ({_words(own)}) than row 0 ({_words(game)}); give one game at a time"
            )
    start = _native.Position.start(game)
    cells = np.fromiter((cell for position in positions for cell in position.cells), np.int8)
    return Batch(start, game.turn, cells.reshape(-1, start.shape[0] * start.shape[1]))


def _words(game: Given) -> str:
    rules = "" if game.rules == "freestyle" else f", {game.rules} rules"
    return f"{game.size}, {game.k} in a row{rules}, {f'{game.turn} to move' if game.turn else f'{game.first} first'}"

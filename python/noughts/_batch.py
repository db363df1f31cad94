"""Many boards of one game, as one array."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import start_of, wrong
from ._position import MARKS_HINT, BoardLike, Position, first_bad_mark, size_of

BoardsLike: TypeAlias = "ArrayLike | Iterable[BoardLike]"

# Wider numbers are checked a piece at a time, so that the masks stay small.
CELLS_A_PIECE = 1 << 18


def batch_of(
    boards: object, size: str | None, k: int | None, first: str | None
) -> tuple[_native.Position, NDArray[np.int8]]:
    """The empty board of the game, and the boards as (n, cells). An int8 array in C order is not copied."""
    if hasattr(boards, "__array__") and not isinstance(boards, Position):
        array = np.asarray(boards)
        if array.dtype.kind not in "UO":
            return _from_numbers(array, size, k, first)
        boards = array.tolist()
    if isinstance(boards, str | bytes | Position | Mapping) or not isinstance(boards, Iterable):
        raise wrong(
            "boards", boards, "an array of (n, rows, columns) or a list of boards; put a single board in a list"
        )
    return _from_boards(boards, size, k, first)


def _from_numbers(
    array: NDArray[Any], size: str | None, k: int | None, first: str | None
) -> tuple[_native.Position, NDArray[np.int8]]:
    if array.dtype.kind not in "iuf":
        raise ValueError(f"the boards' type is {array.dtype}; {MARKS_HINT}")
    if array.ndim != 3 and (array.ndim != 2 or size is None):
        raise ValueError(
            f"the boards have the shape {array.shape}; use (n, rows, columns), "
            'or (n, cells) with a size such as size="3x3"'
        )
    start = start_of(size_of(array.shape[1:]) if size is None else size, k, first)
    rows, columns = start.shape
    if array.shape[1:] not in ((rows, columns), (rows * columns,)):
        raise ValueError(f"the boards have the shape {array.shape}, but {size} needs (n, {rows}, {columns})")
    if array.dtype != np.int8:
        step = CELLS_A_PIECE // (rows * columns)
        for begin in range(0, len(array), step):
            if bad := first_bad_mark(array[begin : begin + step]):
                raise ValueError(f"row {begin + bad[0] // (rows * columns)}: {bad[1]}")
    return start, np.ascontiguousarray(array, np.int8).reshape(len(array), rows * columns)


def _from_boards(
    boards: Iterable[Any], size: str | None, k: int | None, first: str | None
) -> tuple[_native.Position, NDArray[np.int8]]:
    start = start_of("3x3" if size is None else size, None if size is None else k, first)
    cells = bytearray()
    game = None
    for row, board in enumerate(boards):
        try:
            position = Position(board, k, first, size=size)
        except ValueError as error:
            raise ValueError(f"row {row}: {error}") from None
        own = f"{position.size}, {position.k} in a row, {position.first} first"
        if game is None:
            game, start = own, start_of(position.size, position.k, position.first)
        elif own != game:
            raise ValueError(f"row {row} is of another game ({own}) than row 0 ({game}); give one game at a time")
        cells += position.to_array().tobytes()
    return start, np.frombuffer(cells, np.int8).reshape(-1, start.shape[0] * start.shape[1])

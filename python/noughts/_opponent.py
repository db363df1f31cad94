"""The computer's side of a game."""

import os
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from . import _native
from ._arguments import DEFAULT_MEMORY, checked_seed, limits_of, one_of, wrong
from ._position import BoardLike, Position

LEVELS = ("easy", "medium", "hard", "perfect")


@dataclass(frozen=True)
class Reply:
    """The opponent's move."""

    cell: str
    index: int
    """From 0 along the rows."""
    reason: str
    """In English. It states a result only where one is proven."""
    proven: bool
    """Whether the move is proven best. It is not if the level is weaker, if time ran out, or if a book or a proof
    shows only that it keeps the result."""
    column: int | None = field(default=None, repr=False)
    """Under gravity, the move's column, from 1."""


class Opponent:
    """Chooses moves. A move depends only on the position, the level and the seed, unless time runs out.

    `level` is "easy", "medium", "hard" or "perfect". The seed chooses among equal moves, and where a weaker level slips.
    `time_limit` is for one move. An opponent remembers its searches, so keep one for a whole game or many.
    `proof` is a file from `noughts prove`. It is verified, and the perfect level follows it wherever it covers the board.

    >>> Opponent().reply("X../.../...")
    Reply(cell='b2', index=4, reason='b2 holds the draw.', proven=True)
    """

    def __init__(
        self,
        level: str = "perfect",
        *,
        seed: int = 0,
        proof: str | os.PathLike[str] | None = None,
        time_limit: float | None = 1.0,
        threads: int | None = None,
        memory: int = DEFAULT_MEMORY,
    ) -> None:
        self._level, self._seed = one_of("level", level, LEVELS), checked_seed(seed)
        self._limits = limits_of(time_limit, threads, memory)
        if not isinstance(proof, str | os.PathLike | None):
            raise wrong("proof", proof, "the path of a file that `noughts prove` wrote")
        if proof is not None and self._level != "perfect":
            raise ValueError(f"only the perfect level follows a proof; drop the level {self._level!r}")
        self._proof = None if proof is None else os.path.abspath(proof)
        self._native = _native.Opponent(self._level, self._seed, self._proof, self._limits)

    def reply(
        self,
        board: BoardLike,
        *,
        k: int | None = None,
        first: str | None = None,
        rules: str | None = None,
        turn: str | None = None,
        symbols: str | None = None,
    ) -> Reply:
        """A move for the side whose turn it is."""
        position = Position(board, k, first, rules=rules, turn=turn, symbols=symbols)
        return Reply(*self._native.reply(position._native, self._limits))

    def __repr__(self) -> str:
        return f"Opponent({self._level!r}, seed={self._seed})"

    def __reduce__(self) -> tuple[Any, ...]:
        time_limit, threads, memory, _ = self._limits
        limits: dict[str, Any] = {"time_limit": time_limit, "threads": threads, "memory": memory}
        return partial(Opponent, seed=self._seed, proof=self._proof, **limits), (self._level,)

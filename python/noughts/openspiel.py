"""OpenSpiel's `tic_tac_toe`, `mnk` and `gomoku`. It needs `pip install "noughts[openspiel]"`.

Player 0 is X, and an action is a cell's index.
"""

from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from ._opponent import Opponent
from ._policy import Policy
from ._position import Position, size_of

__all__ = ["Bot", "policy", "position"]


def position(state: Any) -> Position:
    """The position of a state, with its game's size and `k`."""
    if not isinstance(state, pyspiel.State):
        raise ValueError(f"{type(state).__name__} is not an OpenSpiel state; pass one from game.new_initial_state()")
    start = _start(state.get_game())
    # Not the history, which a state that was set up from a board lacks. A gomoku state prints the mover first.
    cells = "".join(str(state).split()[-start.shape[0] :]).translate(str.maketrans("xbow", "XXOO"))
    return Position(list(cells), start.k, size=start.size)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """An `Opponent` as an OpenSpiel bot. It reads the whole state at each step, so it can play either side."""

    def __init__(
        self, level: str = "perfect", *, seed: int = 0, time_limit: float | None = 1.0, threads: int | None = None
    ) -> None:
        pyspiel.Bot.__init__(self)
        self._opponent = Opponent(level, seed=seed, time_limit=time_limit, threads=threads)

    def step(self, state: Any) -> int:
        """The action to take."""
        return self._opponent.reply(position(state)).index

    def restart_at(self, state: Any) -> None:
        """Does nothing, since the bot keeps no game of its own."""


def policy(game: Any, theirs: Any) -> Policy:
    """An OpenSpiel policy, which has `action_probabilities(state)`, as one that `exploit` and `evaluate` take.

    It is asked once for each board, in a state that reaches the board by taking each side's marks in index order.
    """
    start = _start(game)

    def ours(boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> NDArray[np.float64]:
        if boards.shape[1:] != start.shape:
            asked = size_of(boards.shape[1:])
            raise ValueError(f"the policy is for {start.size}, not {asked}; pass size={start.size!r}, k={start.k}")
        chances = np.zeros(legal.shape)
        for row, board in zip(chances, boards, strict=True):
            marks = [np.flatnonzero(board == 1), np.flatnonzero(board == -1)]
            state = game.new_initial_state()
            for ply in range(np.count_nonzero(board)):
                state.apply_action(marks[ply % 2][ply // 2])
            for action, chance in theirs.action_probabilities(state).items():
                row[action] = chance
        return chances

    return ours


def _start(game: Any) -> Position:
    name, given = game.get_type().short_name, game.get_parameters()
    if name == "tic_tac_toe":
        return Position("3x3")
    if name == "mnk":
        return Position(f"{given['m']}x{given['n']}", given["k"])
    if name == "gomoku" and given["dims"] == 2 and not given["wrap"] and not given["anti"]:
        return Position(f"{given['size']}x{given['size']}", given["connect"])
    raise ValueError(f"{game} is not an m,n,k game; use tic_tac_toe, mnk, or gomoku without dims, wrap and anti")

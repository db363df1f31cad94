"""OpenSpiel's `tic_tac_toe`, `mnk`, `gomoku` and `connect_four`. It needs `pip install "noughts[openspiel]"`.

Player 0 is X. An action is a cell's index, or in `connect_four` a column from 0.
"""

from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from ._asking import AdaptedPolicy, Policy
from ._opponent import Opponent
from ._position import Position

__all__ = ["Bot", "policy", "position"]


def position(state: Any) -> Position:
    """The position of a state, with its game's size, `k` and rules."""
    if not isinstance(state, pyspiel.State):
        raise ValueError(f"{type(state).__name__} is not an OpenSpiel state; pass one from game.new_initial_state()")
    start = _start(state.get_game())
    # Not the history, which a state that was set up from a board lacks. A gomoku state prints the mover first.
    cells = "".join(str(state).split()[-start.shape[0] :]).translate(str.maketrans("xbow", "XXOO"))
    return Position(list(cells), start.k, size=start.size, rules=start.rules)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """An `Opponent` as an OpenSpiel bot. It reads the whole state at each step, so it can play either side."""

    def __init__(
        self, level: str = "perfect", *, seed: int = 0, time_limit: float | None = 1.0, threads: int | None = None
    ) -> None:
        pyspiel.Bot.__init__(self)
        self._opponent = Opponent(level, seed=seed, time_limit=time_limit, threads=threads)

    def step(self, state: Any) -> int:
        """The action to take."""
        reply = self._opponent.reply(position(state))
        return reply.index if reply.column is None else reply.column - 1

    def restart_at(self, state: Any) -> None:
        """Does nothing, since the bot keeps no game of its own."""


def policy(game: Any, theirs: Any) -> Policy:
    """An OpenSpiel policy, which has `action_probabilities(state)`, as one that `exploit` and `evaluate` take.

    It is asked once for each board, in a state that reaches the board by the lowest indices that do.
    """
    start = _start(game)
    actions = len(start.moves)

    def ours(boards: NDArray[np.int8], _legal: NDArray[np.bool_]) -> NDArray[np.float64]:
        chances = np.zeros((len(boards), actions))
        for row, board in zip(chances, boards, strict=True):
            state = game.new_initial_state()
            for index in Position(board, start.k, rules=start.rules)._native.history():
                state.apply_action(index % actions)
            for action, chance in theirs.action_probabilities(state).items():
                row[action] = chance
        return chances

    return AdaptedPolicy([start], ours)


def _start(game: Any) -> Position:
    name, given = game.get_type().short_name, game.get_parameters()
    if name == "tic_tac_toe":
        return Position("3x3")
    if name == "mnk":
        return Position(f"{given['m']}x{given['n']}", given["k"])
    if name == "gomoku" and given["dims"] == 2 and not given["wrap"] and not given["anti"]:
        return Position(f"{given['size']}x{given['size']}", given["connect"])
    if name == "connect_four":
        return Position(f"{given.get('columns', 7)}x{given.get('rows', 6)}", given.get("x_in_row", 4), rules="gravity")
    raise ValueError(
        f"{game} is not an m,n,k game; use tic_tac_toe, mnk, connect_four, or gomoku without dims, wrap and anti"
    )

"""PettingZoo's `tictactoe_v3`. `pip install "noughts[pettingzoo]"` brings the game; this module needs only NumPy.

An observation is (3, 3, 2): the observer's marks, and then the other side's. An action is the flat index of its first
two axes, and so is a cell's index. `player_1` is X. PettingZoo's own picture shows the board transposed.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import checked_seed, one_of
from ._opponent import LEVELS, Opponent
from ._policy import Policy
from ._position import Position

__all__ = ["act", "observe", "policy", "position"]


def position(observation: Mapping[str, Any] | ArrayLike, agent: str | None = None) -> Position:
    """The position in an observation, with or without its action mask.

    An observation does not say whose it is, so it is taken to be that of the agent whose turn it is, as `env.last()`
    gives during a game. For any other, name the `agent`: "player_1" or "player_2".
    """
    planes = np.asarray(observation.get("observation") if isinstance(observation, Mapping) else observation)
    if planes.shape != (3, 3, 2) or not np.isin(planes, (0, 1)).all() or (planes.sum(axis=2) > 1).any():
        raise ValueError("this is not an observation of tictactoe_v3; pass (3, 3, 2) of 0 and 1, one mark to a cell")
    view = planes[..., 0].astype(np.int8) - planes[..., 1].astype(np.int8)
    if agent is not None:
        return Position(view if one_of("agent", agent, ["player_1", "player_2"]) == "player_1" else -view)
    # Only X can be ahead, and only O behind. With equal marks it is X's turn, so the observer is X unless it must wait.
    is_waiting = isinstance(observation, Mapping) and not np.any(observation.get("action_mask", True))
    return Position(view if view.sum() > 0 or (view.sum() == 0 and not is_waiting) else -view)


def act(observation: Mapping[str, Any] | ArrayLike, level: str = "perfect", *, seed: int = 0) -> int:
    """The action of an `Opponent`, for the agent whose turn it is."""
    return _opponent(one_of("level", level, LEVELS), checked_seed(seed)).reply(position(observation)).index


def observe(boards: ArrayLike) -> NDArray[np.int8]:
    """Boards (..., 3, 3) as the observations (..., 3, 3, 2) of the side to move."""
    cells = np.asarray(boards)
    if cells.shape[-2:] != (3, 3):
        raise ValueError(f"the boards have the shape {cells.shape}; use (3, 3) or (n, 3, 3)")
    mover = np.where(np.count_nonzero(cells, axis=(-2, -1), keepdims=True) % 2, -1, 1)
    return np.stack([cells == mover, cells == -mover], axis=-1).astype(np.int8)


def policy(theirs: Callable[[NDArray[np.int8], NDArray[np.int8]], ArrayLike]) -> Policy:
    """A function of observations (n, 3, 3, 2) and action masks (n, 9), as a policy that `exploit` takes."""
    return lambda boards, legal: theirs(observe(boards), legal.astype(np.int8))


@lru_cache(maxsize=16)
def _opponent(level: str, seed: int) -> Opponent:
    return Opponent(level, seed=seed, time_limit=None, threads=1)

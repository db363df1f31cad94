"""PettingZoo's `tictactoe_v3` and `connect_four_v3`. `pip install "noughts[pettingzoo]"` brings the games.

An observation has two planes: the observer's marks, and then the other side's. Its shape tells the game.

- `tictactoe_v3` has (3, 3, 2). An action is a cell's index, and `player_1` is X. PettingZoo's own picture shows the
  board transposed.
- `connect_four_v3` has (6, 7, 2). An action is a column from 0, and `player_0` is X.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import DEFAULT_MEMORY, checked_seed, limits_of, one_of
from ._asking import AdaptedPolicy, Policy
from ._opponent import LEVELS, Opponent
from ._position import Position

__all__ = ["act", "observe", "policy", "position"]


class _Game(NamedTuple):
    start: Position
    agents: tuple[str, str]
    """X's name, and then O's."""


_GAMES: dict[tuple[int, ...], _Game] = {
    (3, 3): _Game(Position("3x3"), ("player_1", "player_2")),
    (6, 7): _Game(Position(rules="connect4"), ("player_0", "player_1")),
}


def position(observation: Mapping[str, Any] | ArrayLike, agent: str | None = None) -> Position:
    """The position in an observation, with or without its action mask.

    An observation does not say whose it is, so it is taken to be that of the agent whose turn it is, as `env.last()`
    gives during a game. For any other, name the `agent`.
    """
    planes = np.asarray(observation.get("observation") if isinstance(observation, Mapping) else observation)
    game = _GAMES.get(planes.shape[:2]) if planes.shape[2:] == (2,) else None
    if game is None or not np.isin(planes, (0, 1)).all() or (planes.sum(axis=2) > 1).any():
        raise ValueError(
            "this is not an observation of tictactoe_v3 or connect_four_v3; "
            "pass (3, 3, 2) or (6, 7, 2) of 0 and 1, one mark to a cell"
        )
    view = planes[..., 0].astype(np.int8) - planes[..., 1].astype(np.int8)
    if agent is not None:
        is_x = one_of("agent", agent, game.agents) == game.agents[0]
    else:
        # Only X can be ahead, and only O behind. With equal marks the observer is X, unless it must wait.
        is_waiting = isinstance(observation, Mapping) and not np.any(observation.get("action_mask", True))
        is_x = bool(view.sum() > 0 or (view.sum() == 0 and not is_waiting))
    return Position(view if is_x else -view, game.start.k, rules=game.start.rules)


def act(
    observation: Mapping[str, Any] | ArrayLike, level: str = "perfect", *, seed: int = 0, time_limit: float | None = 1.0
) -> int:
    """The action of an `Opponent`, for the agent whose turn it is."""
    limits = limits_of(time_limit, 1, DEFAULT_MEMORY)
    reply = _opponent(one_of("level", level, LEVELS), checked_seed(seed), limits.time_limit).reply(
        position(observation)
    )
    return reply.index if reply.column is None else reply.column - 1


def observe(boards: ArrayLike) -> NDArray[np.int8]:
    """Boards (..., rows, columns) as the observations (..., rows, columns, 2) of the side to move."""
    cells = np.asarray(boards)
    if cells.shape[-2:] not in _GAMES:
        raise ValueError(f"the boards have the shape {cells.shape}; use (3, 3) or (6, 7), alone or n of them")
    # X starts in both games, so it is level when it is to move, and otherwise one ahead.
    mover = np.where(cells.sum(axis=(-2, -1), keepdims=True) > 0, -1, 1)
    return np.stack([cells == mover, cells == -mover], axis=-1).astype(np.int8)


def policy(theirs: Callable[[NDArray[np.int8], NDArray[np.int8]], ArrayLike]) -> Policy:
    """A function of n observations and n action masks, as a policy that `exploit` and `evaluate` take.

    They measure it on tic-tac-toe, unless they get `rules="connect4"`.
    """

    def ours(boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> ArrayLike:
        observations = observe(boards)
        by_column = _GAMES[boards.shape[1:]].start._native.by_column
        masks = legal.reshape(boards.shape).any(axis=1) if by_column else legal
        return theirs(observations, np.asarray(masks, np.int8))

    return AdaptedPolicy([game.start for game in _GAMES.values()], ours)


@lru_cache(maxsize=16)
def _opponent(level: str, seed: int, time_limit: float | None) -> Opponent:
    return Opponent(level, seed=seed, time_limit=time_limit, threads=1)

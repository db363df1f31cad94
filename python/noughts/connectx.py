"""Kaggle's ConnectX. This module needs only NumPy; `kaggle-environments` brings the game.

An observation has `board`, a flat list of 0, 1 and 2, and the agent's `mark`. A configuration has `rows`, `columns` and
`inarow`, and is Connect Four if you give none. An action is a column from 0, and mark 1 is X.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole, wrong
from ._asking import AdaptedPolicy, Policy
from ._opponent import Opponent
from ._position import Position

__all__ = ["agent", "policy", "position"]

_USUAL = {"rows": 6, "columns": 7, "inarow": 4, "timeout": 2, "actTimeout": 2}


class _Struct(dict[str, Any]):
    """Agents read their arguments both as `observation.board` and as `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def position(observation: Mapping[str, Any], configuration: Mapping[str, Any] | None = None) -> Position:
    """The position in an observation."""
    start = _start(configuration)
    rows, columns = start.shape
    cells = np.asarray(observation.get("board") if isinstance(observation, Mapping) else None)
    if cells.shape != (rows * columns,) or not np.isin(cells, (0, 1, 2)).all():
        wanted = f"one whose board has {rows * columns} of 0, 1 and 2, or pass its configuration too"
        raise wrong("the observation", observation, wanted)
    return Position(np.where(cells == 2, -1, cells).reshape(rows, columns), start.k, rules="gravity")


def agent(
    level: str = "perfect", *, seed: int = 0, time_limit: float | None = 1.0, threads: int | None = None
) -> Callable[[Mapping[str, Any], Mapping[str, Any]], int]:
    """An `Opponent` as an agent, for `env.run`, `env.train` and Kaggle's `evaluate`."""
    opponent = Opponent(level, seed=seed, time_limit=time_limit, threads=threads)

    def act(observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
        board = position(observation, configuration)
        return opponent.reply(board).index % board.shape[1]

    return act


def policy(theirs: Callable[..., Any], configuration: Mapping[str, Any] | None = None) -> Policy:
    """An agent, which takes an observation and perhaps a configuration, as a policy that `evaluate` takes."""
    if not callable(theirs):
        raise wrong("the agent", theirs, "a function of (observation, configuration) that returns a column")
    start, settings = _start(configuration), _Struct({**_USUAL, **(configuration or {})})
    columns, takes = start.shape[1], len(inspect.signature(theirs).parameters)

    def ours(boards: NDArray[np.int8], _legal: NDArray[np.bool_]) -> NDArray[np.float64]:
        chances = np.zeros((len(boards), columns))
        for row, board in zip(chances, boards, strict=True):
            asked = Position(board, start.k, rules="gravity")
            cells, mark = (board.ravel() % 3).tolist(), 1 if asked.to_move == "X" else 2
            observation = _Struct(board=cells, mark=mark, step=asked.ply, remainingOverageTime=60)
            action = theirs(*[observation, settings][:takes])
            row[whole(f"the agent's action on {asked}", action, most=columns - 1)] = 1
        return chances

    return AdaptedPolicy([start], ours)


def _start(configuration: Mapping[str, Any] | None) -> Position:
    if not isinstance(configuration, Mapping | None):
        raise wrong("the configuration", configuration, "a mapping with rows, columns and inarow")
    given = {**_USUAL, **(configuration or {})}
    return Position(f"{given['columns']}x{given['rows']}", given["inarow"], rules="gravity")

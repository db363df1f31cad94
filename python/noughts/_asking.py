"""What a policy is, and how it is asked about a batch of boards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Given, wrong
from ._batch import Batch
from ._position import Position, check_agrees

Policy: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], ArrayLike]
"""From boards (n, rows, columns) and their legal moves (n, cells), to each move's probability (n, cells).

Under gravity it may return (n, columns) instead, and `by_column=True` gives it the legal moves in that shape too.
"""


@dataclass(frozen=True)
class AdaptedPolicy:
    """A toolkit's policy, which knows the games that it plays. It is measured on the first that the keywords allow."""

    starts: list[Position]
    choose: Policy

    def __call__(self, boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> ArrayLike:
        return self.choose(boards, legal)


@dataclass(frozen=True)
class SidedPolicy:
    """A policy that is also told each board's side to move, as 1 or -1. Called directly, it takes X to have started."""

    choose: Callable[[NDArray[np.int8], NDArray[np.bool_], NDArray[np.int8]], ArrayLike]

    def __call__(self, boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> ArrayLike:
        return self.choose(boards, legal, _movers(boards, "X", None))


def _movers(boards: NDArray[np.int8], first: str, turn: str | None) -> NDArray[np.int8]:
    sign = 1 if (turn or first) == "X" else -1
    is_other = (np.count_nonzero(boards, axis=(1, 2)) % 2 == 1) & (turn is None)
    return np.where(is_other, -sign, sign).astype(np.int8)


def game_of(policy: object, given: Given) -> Given:
    """The keywords, with what the policy knows of its game."""
    if not callable(policy):
        raise wrong("policy", policy, "a function of (boards, legal) that returns probabilities")
    if not isinstance(policy, AdaptedPolicy):
        return given
    refusals = []
    for start in policy.starts:
        try:
            check_agrees(start, given._replace(turn=None), "the policy")
            return given._replace(size=start.size, k=start.k, rules=start.rules)
        except ValueError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def ask(policy: Policy, batch: Batch, mask: NDArray[np.bool_], by_column: bool) -> NDArray[np.float64]:
    """The policy's answer as a new array of (n, cells), whose numbers are still to be checked."""
    start, turn, cells = batch
    boards = cells.reshape(-1, *start.shape).copy()
    legal = mask.reshape(len(boards), -1)
    if by_column and not start.by_column:
        raise ValueError('by_column is for gravity; pass rules="gravity" or "connect4"')
    if isinstance(policy, SidedPolicy):
        answer = policy.choose(boards, legal.copy(), _movers(boards, start.first, turn))
    elif by_column and not isinstance(policy, AdaptedPolicy):
        answer = policy(boards, np.asarray(legal.reshape(boards.shape).any(axis=1)))
    else:
        answer = policy(boards, legal.copy())
    wanted = f"(boards, cells), here {legal.shape}"
    if start.by_column:
        wanted += f", or (boards, columns), here {(len(boards), start.shape[1])}"
    try:
        chances = np.asarray(answer)
    except ValueError as error:
        raise ValueError(f"the policy's rows differ in length; return an array of {wanted}") from error
    if chances.dtype.kind not in "fiub":
        raise wrong("the policy's answer", answer, f"an array of probabilities, {wanted}")
    if start.by_column and chances.shape == (len(boards), start.shape[1]):
        # A full column's chance goes to its top cell, where the check finds it.
        targets = legal.reshape(boards.shape).copy()
        targets[:, 0] |= ~targets.any(axis=1)
        chances = np.where(targets, chances[:, None], 0)
    if chances.shape not in (legal.shape, boards.shape):
        raise ValueError(f"the policy returned the shape {chances.shape}; return {wanted}")
    return np.array(chances, np.float64, order="C").reshape(legal.shape)

"""How far a policy is from perfect play. The package's docstring explains the keywords that functions share."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import DEFAULT_MEMORY, Given, Progress, Side, given_of, limits_of, watched, whole, wrong
from ._batch import Batch, BoardsLike, batch_of
from ._datasets import draw, labels_of
from ._position import Position, check_agrees

Policy: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], ArrayLike]
"""From boards (n, rows, columns) and their legal moves (n, cells), to each move's probability (n, cells).

Under gravity it may return (n, columns) instead.
"""


@dataclass(frozen=True)
class AdaptedPolicy:
    """A toolkit's policy, which knows the games that it plays. It is measured on the first that the keywords allow."""

    starts: list[Position]
    choose: Policy

    def __call__(self, boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> ArrayLike:
        return self.choose(boards, legal)


@dataclass(frozen=True)
class Weakness:
    """How a policy fares on one side, against opponents that know its probabilities."""

    side: Side
    """The side that the policy plays."""
    best_response: float
    """The most that an opponent can expect in wins minus losses, from -1 to 1."""
    loss_chance: float
    """Its chance of losing to the opponent that makes that chance greatest."""
    worst_line: list[str] | None
    """The likeliest game that it loses to that opponent; None if it can't lose."""
    worst_line_chance: float
    """The chance that it makes its moves of that game."""


@dataclass(frozen=True, repr=False)
class Exploit:
    """A policy's exact distance from perfect play."""

    exploitability: float
    """The mean over both sides of a best response's wins minus losses: 0 for perfect play, and at most 1."""
    as_x: Weakness
    as_o: Weakness

    @property
    def loss_chance(self) -> float:
        """The mean of both sides' `loss_chance`."""
        return (self.as_x.loss_chance + self.as_o.loss_chance) / 2

    @property
    def weaker(self) -> Weakness:
        """The side on which it is likelier to lose."""
        return max(self.as_x, self.as_o, key=lambda side: (side.loss_chance, side.worst_line_chance))

    @property
    def worst_line(self) -> list[str] | None:
        """The `worst_line` of its weaker side. `review` explains it."""
        return self.weaker.worst_line

    def __repr__(self) -> str:
        line = f"worst line {' '.join(self.worst_line)} as {self.weaker.side}" if self.worst_line else "never loses"
        return f"<Exploit: exploitability {self.exploitability:.4f}, loss chance {self.loss_chance:.4f}, {line}>"


@dataclass(frozen=True)
class Rates:
    """A player's mean chance of a kind of move, over some boards. Both are NaN if no board was proven."""

    best_move_rate: float
    """Of a move with the top score."""
    blunder_rate: float
    """Of a move that worsens the result."""


@dataclass(frozen=True, repr=False)
class Evaluation(Rates):
    """A policy's rates on a sample, beside those of random play."""

    random: Rates
    """Of a player that gives every legal move the same chance."""
    boards: int
    """How many boards the rates are over."""
    unproven: int
    """How many more were left out, since time ran out on them."""

    def __repr__(self) -> str:
        left_out = f" ({self.unproven:,} more unproven)" if self.unproven else ""
        return (
            f"<Evaluation on {self.boards:,} boards{left_out}: "
            f"{self.best_move_rate:.1%} best moves and {self.blunder_rate:.1%} blunders; "
            f"at random, {self.random.best_move_rate:.1%} and {self.random.blunder_rate:.1%}>"
        )


def exploit(
    policy: Policy,
    size: str | None = None,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    time_limit: float | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Exploit:
    """A policy's exact exploitability, its chance of losing and its worst line.

    It asks the policy about every unfinished position, in batches that each have one side to move. The default `memory`
    holds boards of up to 16 cells; for larger ones use `evaluate`. Past `time_limit` it raises a TimeoutError.

    >>> round(exploit(lambda boards, legal: legal / legal.sum(axis=1, keepdims=True)).exploitability, 4)
    0.9598
    """
    start = _native.Position.start(_game_of(policy, given_of(size, k, first, rules)))

    def ask(cells: NDArray[np.int8], legal: NDArray[np.bool_]) -> NDArray[np.float64]:
        return _ask(policy, start, cells, legal).ravel()

    with watched(limits_of(time_limit, 1, memory), progress, "plies") as limits:
        data = json.loads(_native.exploit(start, ask, limits))
    return Exploit(data["exploitability"], *(Weakness(**side) for side in data["sides"]))


def evaluate(
    policy: Policy,
    size: str | None = None,
    count: int = 1000,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    marks: int | tuple[int, int] | None = None,
    seed: int = 0,
    boards: "BoardsLike | None" = None,
    time_limit: float | None = 1.0,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Evaluation:
    """A policy's rates of best moves and of blunders, beside those of random play.

    It uses up to `count` boards of a `sample`, on 3x3 unless `size` or `rules` says otherwise, or your own unfinished
    `boards`. A board that is not proven within `time_limit` is left out, and counted in `unproven`.

    >>> rates = evaluate(lambda boards, legal: legal / legal.sum(axis=1, keepdims=True), "4x4", 200, k=3)
    >>> math.isclose(rates.blunder_rate, rates.random.blunder_rate)
    True
    """
    given = _game_of(policy, given_of(size, k, first, rules, turn))
    if boards is not None:
        batch = batch_of(boards, given)
    elif turn is not None:
        raise ValueError("turn is for boards that you give; say who starts with first")
    else:
        start = _native.Position.start(given)
        drawn, _ = draw(start, whole("count", count, least=1), marks, seed, progress)
        batch = Batch(start, None, drawn.reshape(-1, start.shape[0] * start.shape[1]))
    start, turn, cells = batch
    if not len(cells):
        raise ValueError("there are no boards to evaluate on; give some, or change marks")
    # The policy goes first, since its faults show at once and the labels may take minutes.
    chances = _ask(policy, start, cells.copy(), _native.legal(start, turn, cells.ravel()))
    _native.normalize(start, turn, cells.ravel(), chances.ravel())
    with watched(limits_of(time_limit, threads, memory), progress, "boards") as limits:
        labels = labels_of(batch, True, True, limits)
    proven = labels.proven
    best, legal = labels.best[proven], labels.legal[proven]
    blunders = legal & (labels.q[proven] < labels.value[proven, None])

    def rates(chances: NDArray[np.float64]) -> tuple[float, float]:
        count = len(chances) or math.nan
        return float(chances[best].sum()) / count, float(chances[blunders].sum()) / count

    at_random = Rates(*rates(legal / legal.sum(axis=1, keepdims=True)))
    return Evaluation(*rates(chances[proven]), at_random, len(legal), len(cells) - len(legal))


def _game_of(policy: object, given: Given) -> Given:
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


def _ask(
    policy: Policy, start: _native.Position, cells: NDArray[np.int8], mask: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The policy's answer as a new array of (n, cells), whose numbers are still to be checked."""
    boards = cells.reshape(-1, *start.shape)
    legal = mask.reshape(len(boards), -1)
    answer = policy(boards, legal.copy())
    try:
        chances = np.asarray(answer)
    except ValueError as error:
        raise ValueError(f"the policy's rows differ in length; return an array of {legal.shape}") from error
    if chances.dtype.kind not in "fiub":
        raise wrong("the policy's answer", answer, f"an array of probabilities, {legal.shape}")
    if start.by_column and chances.shape == (len(boards), start.shape[1]):
        # A full column's chance goes to its top cell, where the check finds it.
        targets = legal.reshape(boards.shape).copy()
        targets[:, 0] |= ~targets.any(axis=1)
        chances = np.where(targets, chances[:, None], 0)
    if chances.shape not in (legal.shape, boards.shape):
        raise ValueError(f"the policy returned the shape {chances.shape}; return (boards, cells), here {legal.shape}")
    return np.array(chances, np.float64, order="C").reshape(legal.shape)

"""Searches of one position or one game. The package's docstring explains the keywords that they share."""

import json
from collections.abc import Iterable

from . import _native
from ._arguments import DEFAULT_MEMORY, Progress, checked_notation, given_of, limits_of, watched, whole, wrong
from ._position import BoardLike, MoveLike, Position, index_of
from ._records import Analysis, Candidate, Lesson, Move, Opinion, Review, ReviewedMove, Solution, Step, explained


def analyze(
    board: BoardLike,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    symbols: str | None = None,
    top: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Analysis:
    """The exact outcome of every move, and why. For many boards, `label` is far faster.

    Where the result stays unproven, `top` adds an `opinion`: an estimate of X's chance, and so many of the best moves.
    Without a `time_limit`, a board that is too open to finish gets 5 seconds, as does any with `top`.

    >>> analyze("XOX/OXO/...")
    Analysis(board='XOX/OXO/...', to_move='X', result='X', score=3, best=['a3', 'c3'])
    """
    position = Position(board, k, first, rules=rules, turn=turn, symbols=symbols)
    top = None if top is None else whole("top", top, least=1)
    with watched(limits_of(time_limit, threads, memory), progress, "") as limits:
        data = json.loads(_native.analyze(position._native, top, limits))
    if opinion := data["opinion"]:
        data["opinion"] = Opinion(opinion["x_chance"], [Candidate(**move) for move in opinion["moves"]])
    return Analysis(**{**data, "moves": [explained(Move, move) for move in data["moves"]]})


def solve(
    board: BoardLike,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    symbols: str | None = None,
    score: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Solution:
    """Only who wins, and one move that keeps that result. It is far cheaper than `analyze`, and meant for large boards.

    `score=True` also proves `score` and `plies`, and gives a move that has that score.

    >>> solve("4x4", k=3).result
    'X'
    """
    position = Position(board, k, first, rules=rules, turn=turn, symbols=symbols)
    with watched(limits_of(time_limit, threads, memory), progress, "") as limits:
        data = json.loads(_native.solve(position._native, bool(score), limits))
    return Solution(**{**data, "forcing_line": [Step(**step) for step in data.get("forcing_line", [])]})


def explain(
    board: BoardLike,
    move: MoveLike,
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    symbols: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Lesson:
    """Grades one move, and says why it is good or bad.

    Without a `time_limit`, a board that is too open to finish gets 5 seconds.

    >>> explain("X../.O./..X", "c1").why.kind
    'allows_fork'
    """
    position = Position(board, k, first, rules=rules, turn=turn, symbols=symbols)
    with watched(limits_of(time_limit, threads, memory), progress, "") as limits:
        return explained(Lesson, json.loads(_native.explain(position._native, position.index(move), limits)))


def review(
    moves: str | Iterable[MoveLike],
    *,
    size: str | None = None,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    notation: str | None = None,
    symbols: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Progress = False,
) -> Review:
    """Grades every move of a game, and finds the one that decided it.

    `moves` is a list, or text as `noughts review` reads it. The board is 3x3 unless `size`, `rules` or the text says
    otherwise. Numbers are indices, or with `notation="column"` columns from 0.
    Without a `time_limit`, the whole review takes at most 30 seconds, or 40 on a board of up to 42 cells.

    >>> review("a1 b2 c3 c1 a3 a2 b3").deciding.cell
    'c1'
    """
    given, notation = given_of(size, k, first, rules, symbols=symbols), checked_notation(notation)
    if isinstance(moves, str):
        start, indices = _native.Position.read_game(moves, given, notation)
    else:
        start = _native.Position.start(given)
        indices = _indices(start, moves, notation)
    with watched(limits_of(time_limit, threads, memory), progress, "") as limits:
        records, summary = _native.review(start, indices, limits)
    return Review([explained(ReviewedMove, json.loads(record)) for record in records], summary)


def _indices(position: _native.Position, moves: object, notation: str | None) -> list[int]:
    if not isinstance(moves, Iterable):
        raise wrong("moves", moves, "a list of moves, or text such as 'b2 a1 c3'")
    indices = []
    for number, move in enumerate(moves, 1):
        try:
            indices.append(index_of(position, move, notation))
            position = position.record(indices[-1])
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from None
    if not indices:
        raise ValueError("the game has no moves; list them in order, such as 'b2 a1 c3'")
    return indices

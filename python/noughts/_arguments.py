"""Checks the arguments that many functions share. Whatever is wrong with one raises a ValueError."""

import numbers
import operator
import os
import reprlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from . import _native
from ._meter import Meter

Side: TypeAlias = Literal["X", "O"]
Variant: TypeAlias = Literal["freestyle", "gravity", "exact", "renju"]
Progress: TypeAlias = bool | Callable[[int, int | None], object]
Word = TypeVar("Word", bound=str)

DEFAULT_MEMORY = 1024
NOTATIONS = ("index", "index1", "row-col", "row-col1", "col-row", "col-row1", "col-index", "column", "column1")


class Limits(NamedTuple):
    """What one call may use."""

    time_limit: float | None
    threads: int
    memory: int
    progress: Callable[[int, int | None], object] | None


class Given(NamedTuple):
    """What a call's keywords say of a game. None leaves that to the board, or to the default."""

    size: str | None = None
    k: int | None = None
    first: str | None = None
    rules: str | None = None
    turn: str | None = None
    symbols: str | None = None


def wrong(name: str, value: object, wanted: str) -> ValueError:
    return ValueError(f"{name} is {reprlib.repr(value)}; use {wanted}")


def whole(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    """A whole number in a range. NumPy's integers count, and True does not."""
    try:
        if not isinstance(value, bool) and least <= operator.index(value) <= most:
            return operator.index(value)
    except TypeError:
        pass
    raise wrong(name, value, f"a whole number from {least} to {most:,}")


def checked_seed(seed: object) -> int:
    return whole("seed", seed, most=2**64 - 1)


def one_of(name: str, value: object, words: Sequence[Word]) -> Word:
    """One of some words, in any case."""
    for word in words:
        if isinstance(value, str) and value.lower() == word.lower():
            return word
    raise wrong(name, value, ", ".join(map(repr, words[:-1])) + f" or {words[-1]!r}")


def given_of(
    size: object, k: object, first: object, rules: object, turn: object = None, symbols: object = None
) -> Given:
    if first is not None and turn is not None:
        raise ValueError("turn is for a set-up position, which nobody started; drop first or turn")
    return Given(
        # A pair could be NumPy's (rows, columns) as well as our columns by rows.
        _name("size", size, 'columns x rows as text, such as "4x3"'),
        None if k is None else whole("k", k, least=1, most=26),
        _side("first", first),
        _name("rules", rules, "'freestyle', 'gravity', 'connect4', 'exact' or 'renju'"),
        _side("turn", turn),
        _name("symbols", symbols, 'those of X, O and an empty cell as text, such as "1,0,-1"'),
    )


def _name(name: str, value: object, wanted: str) -> str | None:
    if value is None or (isinstance(value, str) and value.strip().isprintable()):
        return value
    raise wrong(name, value, wanted)


def _side(name: str, side: object) -> str | None:
    return None if side is None else one_of(name, side, ["X", "O"])


def start_of(size: object, k: object, first: object, rules: object = None) -> _native.Position:
    """The empty board of a game."""
    return _native.Position.start(given_of(size, k, first, rules))


def checked_notation(notation: object) -> str | None:
    return None if notation is None else one_of("notation", notation, NOTATIONS)


def limits_of(time_limit: object, threads: object, memory: object) -> Limits:
    seconds = None
    if time_limit is not None:
        if isinstance(time_limit, bool) or not isinstance(time_limit, numbers.Real) or not float(time_limit) > 0:
            raise wrong("time_limit", time_limit, "a number of seconds above 0, or None")
        seconds = float(time_limit)
    count = _cores() if threads is None else whole("threads", threads, least=1, most=1024)
    return Limits(seconds, count, whole("memory", memory, least=1), None)


@contextmanager
def watched(limits: Limits, progress: Progress, steps: str) -> Iterator[Limits]:
    """The limits, with a way to report progress in `steps`, such as "boards"."""
    if progress is True:
        with closing(Meter(steps)) as meter:
            yield limits._replace(progress=meter.show)
    elif progress is False or progress is None:
        yield limits
    elif callable(progress):
        yield limits._replace(progress=progress)
    else:
        raise wrong("progress", progress, "True, False or a function of (done, total)")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

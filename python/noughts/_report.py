"""The types of what an audit found. The record and its wording are those of `noughts audit bot`."""

import traceback
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias, TypeVar

from ._arguments import Side, one_of
from ._records import Lesson, explained

Verdict: TypeAlias = Literal["perfect", "unbeatable", "beatable", "broken", "inconclusive"]
VERDICTS: tuple[Verdict, ...] = ("perfect", "unbeatable", "beatable", "broken", "inconclusive")
Typed = TypeVar("Typed", "Report", "Example", "Breakdown", "Variation")
PASSING = VERDICTS[:2]


@dataclass(frozen=True)
class Example:
    """The game that shows the gravest flaw: a shortest lost one, or else one up to the faulty move."""

    bot: Side
    """The side that the bot played."""
    moves: list[str]
    columns: list[int] | None
    """Under gravity, the column of each move, from 1."""
    board: str
    """Where the game ended."""
    lost: bool
    mistake: Lesson | None
    """The faulty move, if one is proven."""
    call: str | None
    """The bot's arguments at that move, as Python."""


@dataclass(frozen=True)
class Breakdown:
    """The position in which the bot raised an exception, or returned no legal move."""

    bot: Side
    moves: list[str]
    columns: list[int] | None
    """Under gravity, the column of each move, from 1."""
    board: str
    call: str
    """The bot's arguments, as Python."""
    problem: str
    """The rest of a sentence that begins "The bot"."""
    traceback: str
    """Empty if the bot raised nothing."""
    error: BaseException | None = field(compare=False)
    """What the bot raised, for `pdb.post_mortem`."""


@dataclass(frozen=True)
class Variation:
    """Two answers to one question."""

    board: str
    played: list[str]
    columns: list[int] | None


@dataclass(frozen=True, repr=False)
class Report:
    """What an audit found. It prints as a report, and is true if the bot is proven never to make a losing move."""

    verdict: Verdict
    games: int
    wins: int
    draws: int
    losses: int
    size: str
    k: int
    rules: str
    first: Side
    sides: list[Side]
    exhaustive: bool
    """Whether every reply to the bot's first answers was tried."""
    seed: int | None
    """What chose the games, if only a sample was played."""
    positions: int
    """How many different positions the bot answered. The next six counts are of those answers."""
    best_moves: int
    losing_moves: int
    missed_wins: int
    slow_wins: int
    hasty_losses: int
    unknown_moves: int
    all_best: bool
    """Whether every answer was proven best. A bot that picks at random among best moves has this, and is inconclusive."""
    asked_again: int
    varies: Variation | None
    lost_as: Side | None
    """Its side in `lost_game`."""
    lost_game: list[str] | None
    """The moves of the shortest game found that beats it, if it is proven beatable."""
    example: Example | None
    breakdown: Breakdown | None
    _text: str
    _summary: str

    def check(self, *verdicts: str) -> None:
        """Raises an AssertionError with the whole report, unless the verdict is one of those given.

        Without any, "perfect" and "unbeatable" pass. The bot's own exception, if it raised one, is the cause.
        """
        __tracebackhide__ = True  # pytest then shows the test's line, and not this one.
        if self.verdict not in [one_of("a verdict", verdict, VERDICTS) for verdict in verdicts or PASSING]:
            cause = self.breakdown.error if self.breakdown else None
            raise AssertionError(self._text) from cause

    def __bool__(self) -> bool:
        return self.verdict in PASSING

    def __repr__(self) -> str:
        # pytest cuts the middle out of a long repr, so this is one line.
        return f"<{self._summary}>"

    def __str__(self) -> str:
        return f"{self._text}\n\n{self.breakdown.traceback if self.breakdown else ''}".rstrip()

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def report_of(
    record: dict[str, Any], lesson: dict[str, Any] | None, text: str, summary: str, raised: BaseException | None
) -> Report:
    """A report from the record of `noughts audit bot`."""
    example, breakdown = record["example"], None
    if record["verdict"] == "broken":
        trace = "".join(traceback.format_exception(raised)) if raised else ""
        breakdown = _typed(Breakdown, example, call=example["input"], traceback=trace, error=raised)
        example = record["earlier_example"]
    if example:
        example = _typed(Example, example, call=example["input"], mistake=lesson and explained(Lesson, lesson))
    varies = record["varies"] and _typed(Variation, record["varies"])
    return _typed(Report, record, example=example, breakdown=breakdown, varies=varies, _text=text, _summary=summary)


def _typed(kind: type[Typed], record: dict[str, Any], **instead: object) -> Typed:
    """A dataclass with the keys of a record that it declares."""
    values: dict[str, Any] = {it.name: record.get(it.name) for it in fields(kind)} | instead
    return kind(**values)

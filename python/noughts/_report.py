"""What an audit found, as data and in words."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Side, one_of
from ._records import Lesson, explained

Verdict: TypeAlias = Literal["perfect", "unbeatable", "beatable", "broken", "inconclusive"]
VERDICTS: tuple[Verdict, ...] = ("perfect", "unbeatable", "beatable", "broken", "inconclusive")
PASSING = VERDICTS[:2]


class BadMoveError(ValueError):
    """A bot returned something that is not a legal move."""


@dataclass(frozen=True)
class Example:
    """The game that shows the gravest flaw: a shortest lost one, or else one up to the faulty move."""

    bot: Side
    """The side that the bot played."""
    moves: list[str]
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
    first: Side
    sides: list[Side]
    exhaustive: bool
    """Whether every reply to the bot's first answers was tried."""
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
    example: Example | None
    breakdown: Breakdown | None

    def check(self, *verdicts: str) -> None:
        """Raises an AssertionError with the whole report, unless the verdict is one of those given.

        Without any, "perfect" and "unbeatable" pass. The bot's own exception, if it raised one, is the cause.
        """
        __tracebackhide__ = True  # pytest then shows the test's line, and not this one.
        if self.verdict not in [one_of("a verdict", verdict, VERDICTS) for verdict in verdicts or PASSING]:
            cause = self.breakdown.error if self.breakdown else None
            raise AssertionError(self._text(with_traceback=False)) from cause

    def __bool__(self) -> bool:
        return self.verdict in PASSING

    def __repr__(self) -> str:
        # pytest cuts the middle out of a long repr, so this is one line.
        where = ""
        if self.breakdown:
            where = f" It was asked on {self.breakdown.board}."
        elif self.example and (mistake := self.example.mistake):
            where = f" On {mistake.board}, {mistake.reason}"
        return f"<{self._headline()}{where}>"

    def __str__(self) -> str:
        return self._text(with_traceback=True)

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))

    def _headline(self) -> str:
        flaws = {"misses wins": self.missed_wins, "delays wins": self.slow_wins, "gives up early": self.hasty_losses}
        if self.breakdown:
            summary = f"the bot {self.breakdown.problem}"
        elif self.verdict == "beatable":
            summary = f"the bot loses {self.losses:,} of {self.games:,} games"
        elif self.verdict == "perfect":
            summary = "every move of the bot was a best move"
        elif self.verdict == "unbeatable":
            summary = f"the bot never makes a losing move, but it {' and '.join(it for it in flaws if flaws[it])}"
        else:
            found = f"all {self.best_moves:,} answers were best" if self.all_best else "no move was proven to lose"
            doubt = "time ran out on some positions" if self.exhaustive else "only a sample of games was played"
            summary = f"{found}, but {'the bot varies its answers' if self.varies else doubt}"
        return f"{self.verdict.capitalize()}: {summary.rstrip('.')}."

    def _text(self, with_traceback: bool) -> str:
        parts = [self._headline()]
        if breakdown := self.breakdown:
            after = f", after {' '.join(breakdown.moves)}" if breakdown.moves else ""
            parts += [f"It was asked to play {breakdown.bot}{after}:", _drawing(breakdown.board)]
            parts += [f"To ask it again: bot({breakdown.call})", breakdown.traceback.rstrip() if with_traceback else ""]
        if example := self.example:
            game = "A game that beats it" if example.lost else "For example"
            parts.append(f"{game}, with the bot as {example.bot}: {' '.join(example.moves)}")
            if mistake := example.mistake:
                parts += [
                    f"At move {mistake.ply}, the bot played {mistake.cell} (?):",
                    _drawing(mistake.board, mistake),
                ]
                parts += [mistake.reason, f"To ask it again: bot({example.call})"]
        if self.varies:
            parts.append(f"The bot varies: on {self.varies.board} it played {', and then '.join(self.varies.played)}.")
        answers = {
            "best": self.best_moves,
            "losing": self.losing_moves,
            "missing a win": self.missed_wins,
            "winning slowly": self.slow_wins,
            "losing early": self.hasty_losses,
            "unproven": self.unknown_moves,
        }
        if self.games:
            counts = ", ".join(f"{count:,} {kind}" for kind, count in answers.items() if count)
            parts.append(f"Games: {self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost. Moves: {counts}.")
        return "\n\n".join(filter(None, parts))


def _drawing(board: str, mistake: Lesson | None = None) -> str:
    """The board with its columns and rows named, and with ? on a mistake and + on the best moves."""
    rows = board.split("/")
    notes = {**dict.fromkeys(mistake.best or [], "+"), mistake.cell: "?"} if mistake else {}
    letters = "abcdefghijklmnopqrstuvwxyz"[: len(rows[0])]
    lines = [f"{'':5}{' '.join(letters)}"]
    for number, row in enumerate(rows, 1):
        cells = (notes.get(f"{letter}{number}", mark) for letter, mark in zip(letters, row, strict=True))
        lines.append(f"{number:4} {' '.join(cells)}")
    return "\n".join(lines)


def report_of(
    data: dict[str, Any], error: BaseException | None, arguments: Callable[[_native.Position], list[Any]]
) -> Report:
    """A report from its JSON. `arguments` gives what the bot is called with in a position."""

    def call(board: str) -> str:
        return ", ".join(map(repr, arguments(_native.Position.read(board, None, data["k"], data["first"])[0])))

    if example := data["example"]:
        mistake = example["mistake"] and explained(Lesson, example["mistake"])
        data["example"] = Example(**{**example, "mistake": mistake}, call=call(mistake.board) if mistake else None)
    if error is not None:
        problem, trace, raised = str(error), "", None
        if not isinstance(error, BadMoveError):
            # The first frame is ours.
            raised = error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
            problem = f"raised {type(error).__name__}: {error}".removesuffix(": ")
            trace = "".join(traceback.format_exception(raised))
        where = data["breakdown"]
        data["breakdown"] = Breakdown(
            **where, call=call(where["board"]), problem=problem, traceback=trace, error=raised
        )
    return Report(**{**data, "varies": data["varies"] and Variation(**data["varies"])})

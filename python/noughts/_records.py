"""The types of the records that the core writes for the command too. None means "not proven"."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeVar

from ._arguments import Side, Variant
from ._position import Position, restore

Result: TypeAlias = Literal["X", "O", "draw", "unknown"]
Grade: TypeAlias = Literal["best", "inaccurate", "blunder", "unknown"]
Record = TypeVar("Record")


@dataclass(frozen=True)
class Threat:
    """A line that lacks one mark."""

    cell: str
    """The cell that completes it."""
    line: list[str]
    """Its `k` cells, from end to end."""


@dataclass(frozen=True)
class Step:
    """A move of a forcing line. `makes` and `blocks` are as in `Why`."""

    cell: str
    player: Side
    makes: str | None = None
    blocks: str | None = None
    column: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Why:
    """The facts behind a reason."""

    kind: str
    """Such as "allows_fork"."""
    fork: str | None = None
    """Where the fork that the reason is about is made."""
    threats: list[Threat] = field(default_factory=list)
    """The lines that the reason is about."""
    refutation: str | None = None
    """The reply that punishes a mistake."""
    better: str | None = None
    """For a mistake, a best move."""
    line: list[str] = field(default_factory=list)
    """Best play after the move."""
    makes: str | None = None
    """In five in a row, the shape that the move makes, such as "open_three"."""
    blocks: str | None = None
    """In five in a row, the shape that it blocks."""
    forcing_line: list[Step] = field(default_factory=list)
    """A proven win after the move. It is best play only if there is a `line` too."""
    instead: str | None = None
    """A move to try where none is proven better."""
    trap: str | None = None
    """What the loser faces on its last turn: "zugzwang", "forbidden_block" or "only_fouls"."""
    trap_cell: str | None = None
    """Where the game is then won."""
    foul: str | None = None
    """Under renju, what a forbidden move makes or a forbidden block would, such as "double_three"."""


@dataclass(frozen=True)
class _AboutPosition:
    board: str
    k: int = field(repr=False)
    first: Side = field(repr=False)
    rules: Variant = field(default="freestyle", repr=False, kw_only=True)
    set_up: bool = field(default=False, repr=False, kw_only=True)

    @property
    def position(self) -> Position:
        """The position that this is about."""
        return restore(self.board, self.k, self.first, self.rules)


@dataclass(frozen=True)
class Move:
    """One move, graded and explained."""

    cell: str
    index: int = field(repr=False)
    grade: Grade
    result: Result
    """Who wins with best play after the move."""
    score: int | None
    """The score after the move, from X's side."""
    plies: int | None = field(repr=False)
    """The moves of both sides to the win, this one included; None for a draw."""
    reason: str
    """In English."""
    why: Why = field(repr=False)
    column: int | None = field(default=None, repr=False, kw_only=True)
    """Under gravity, the move's column, from 1."""


@dataclass(frozen=True)
class Lesson(Move, _AboutPosition):
    """A move with the board that it was made on. A notebook draws the lines that decide it."""

    ply: int = field(repr=False)
    """The number of the move in its game, from 1."""
    player: Side = field(repr=False)
    best: list[str] | None = field(repr=False)
    """Every move with the top score."""
    _svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True)
class ReviewedMove(Lesson):
    """A lesson, with its part in the game."""

    deciding: bool = field(repr=False)
    """Whether it is proven to be the last blunder."""
    lost_by: bool = field(repr=False)
    """Whether it is the loser's last move from a position not proven lost to one that is."""
    missed_win: bool = field(default=False, repr=False, kw_only=True)
    """Whether it is made in a won position, and is not proven to keep the win."""
    x_chance: float | None = field(default=None, repr=False, kw_only=True)
    """Where the result is unknown, an estimate of X's points after the move."""


@dataclass(frozen=True, repr=False)
class Review:
    """A game, graded move by move."""

    moves: list[ReviewedMove]
    summary: str
    """How the game was decided, in English."""

    @property
    def deciding(self) -> ReviewedMove | None:
        """The move that decided the game, if there is one and it is proven."""
        return next((move for move in self.moves if move.deciding), None)

    @property
    def missed_wins(self) -> list[ReviewedMove]:
        """The moves that threw a win away, or are not proven to keep it."""
        return [move for move in self.moves if move.missed_win]

    def __repr__(self) -> str:
        flags = {"best": "", "inaccurate": "?!", "blunder": "?", "unknown": ""}
        return f"<Review {' '.join(_name(move) + flags[move.grade] for move in self.moves)}: {self.summary}>"

    def __str__(self) -> str:
        rows = [f"{move.ply:3}. {move.player} {_name(move):3} {move.grade:10}  {move.reason}" for move in self.moves]
        return "\n".join([*rows, self.summary])


@dataclass(frozen=True)
class Candidate:
    """A move that looks good."""

    cell: str
    x_chance: float
    """An estimate of X's points after it."""
    line: list[str]
    """The play that the search expects, from this move on."""
    column: int | None = field(default=None, repr=False)
    """Under gravity, the move's column, from 1."""


@dataclass(frozen=True)
class Opinion:
    """An estimate of a position that is not proven. It is never a result."""

    x_chance: float
    """X's expected points, where a draw is half, strictly between 0 and 1."""
    moves: list[Candidate]
    """From the best for the side to move. None of them is proven to lose."""


@dataclass(frozen=True)
class Analysis(_AboutPosition):
    """What is proven about a position and each of its moves. A notebook draws the values."""

    to_move: Side | None
    result: Result
    """Who wins with best play."""
    score: int | None
    """From X's side: the empty cells at the end plus 1 if X wins, minus that if O wins, and 0 for a draw."""
    plies: int | None = field(repr=False)
    """The moves of both sides to the win; None for a draw."""
    best: list[str] | None
    """Every move with the top score, in index order."""
    line: list[str] | None = field(repr=False)
    """Best play to the end of the game."""
    moves: list[Move] = field(repr=False)
    """Every legal move, in index order."""
    complete: bool = field(repr=False)
    """Whether all of this is proven."""
    forbidden: list[str] = field(default_factory=list, repr=False, kw_only=True)
    """The cells that renju forbids to X, in index order."""
    fouls: list[str] = field(default_factory=list, repr=False, kw_only=True)
    """For each of those, "overline", "double_four" or "double_three"."""
    opinion: Opinion | None = field(default=None, repr=False, kw_only=True)
    """With `top`, an estimate, unless the result is proven."""
    _svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True)
class Solution(_AboutPosition):
    """Who wins a position, and how to keep that result."""

    to_move: Side | None
    result: Result
    move: str | None
    """A move that keeps the result, which need not be the fastest."""
    nodes: int = field(repr=False, compare=False)
    seconds: float = field(repr=False, compare=False)
    no_win_within: dict[Side, int] | None = field(repr=False, compare=False)
    """While the result is unknown: for each side that may still win, how many of its moves are proven too few."""
    cannot_win: Side | None = field(repr=False, compare=False)
    """While the result is unknown: the side that is proven unable to force a win."""
    score: int | None = field(default=None, repr=False)
    """As in `Analysis`, but only with `score=True`. So is `plies`."""
    plies: int | None = field(default=None, repr=False)
    forcing_line: list[Step] = field(default_factory=list, repr=False, compare=False, kw_only=True)
    """A win by threats, from this position to the end of the game."""
    column: int | None = field(default=None, repr=False, kw_only=True)
    """Under gravity, the move's column, from 1."""


def _name(move: Move) -> str:
    return str(move.column or move.cell)


def explained(kind: type[Record], data: dict[str, Any]) -> Record:
    """A `Move`, or a kind of it, from its JSON."""
    why = dict(data["why"])
    why["threats"] = [Threat(**threat) for threat in why.get("threats", [])]
    why["forcing_line"] = [Step(**step) for step in why.get("forcing_line", [])]
    return kind(**{**data, "why": Why(**why)})

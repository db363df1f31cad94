"""All that `noughts` exports."""

from ._analysis import analyze, explain, review, solve
from ._asking import Policy
from ._audit import audit
from ._datasets import UNKNOWN, UNKNOWN_SCORE, Labels, Puzzles, label, puzzles, sample
from ._evaluate import Evaluation, Mistake, Rates, evaluate
from ._exploit import Exploit, Weakness, exploit
from ._native import VERSION
from ._opponent import Opponent, Reply
from ._position import Position
from ._records import Analysis, Candidate, Lesson, Move, Opinion, Review, ReviewedMove, Solution, Step, Threat, Why
from ._report import Breakdown, Example, Report, Variation

__version__ = VERSION
__all__ = [
    "UNKNOWN",
    "UNKNOWN_SCORE",
    "Analysis",
    "Breakdown",
    "Candidate",
    "Evaluation",
    "Example",
    "Exploit",
    "Labels",
    "Lesson",
    "Mistake",
    "Move",
    "Opinion",
    "Opponent",
    "Policy",
    "Position",
    "Puzzles",
    "Rates",
    "Reply",
    "Report",
    "Review",
    "ReviewedMove",
    "Solution",
    "Step",
    "Threat",
    "Variation",
    "Weakness",
    "Why",
    "analyze",
    "audit",
    "evaluate",
    "explain",
    "exploit",
    "label",
    "puzzles",
    "review",
    "sample",
    "solve",
]

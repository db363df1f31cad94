"""A perfect player, to stand where yours will. A board is three rows of "X", "O" or None."""

from functools import cache

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
LINES = [*ROWS, *COLUMNS, (0, 4, 8), (2, 4, 6)]


def minimax(board: list[list[str | None]]) -> tuple[int, int]:
    """The row and the column of a best move. X moves first."""
    cells = "".join(cell or "." for row in board for cell in row)
    replies = successors(cells)
    return divmod(min(replies, key=lambda index: score(replies[index])), 3)


def successors(cells: str) -> dict[int, str]:
    mark = "X" if cells.count("X") == cells.count("O") else "O"
    return {i: cells[:i] + mark + cells[i + 1 :] for i in range(9) if cells[i] == "."}


@cache
def score(cells: str) -> int:
    """For the side to move. Counting the empty cells makes a quick win worth more."""
    if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
        return -(cells.count(".") + 1)
    return max((-score(after) for after in successors(cells).values()), default=0)

"""Tic-tac-toe by plain minimax, sharing nothing with the package. A board is nine of 1, -1 and 0."""

from functools import cache

EMPTY = (0,) * 9
LINES = [range(9)[line] for at in range(3) for line in (slice(3 * at, 3 * at + 3), slice(at, 9, 3))]
LINES += [(0, 4, 8), (2, 4, 6)]


def mover(board):
    return -1 if sum(board) else 1


def winner(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c] != 0), 0)


@cache
def successors(board):
    free = [] if winner(board) else [at for at in range(9) if not board[at]]
    return {at: (*board[:at], mover(board), *board[at + 1 :]) for at in free}


@cache
def score(board):
    """From X's side."""
    if not successors(board):
        return winner(board) * (board.count(0) + 1)
    return mover(board) * max(mover(board) * score(after) for after in successors(board).values())


def best(board):
    return [at for at, after in successors(board).items() if score(after) == score(board)]


@cache
def every_board():
    found, layer = [], {EMPTY}
    while layer:
        found += sorted(layer)
        layer = {after for board in layer for after in successors(board).values()}
    return found

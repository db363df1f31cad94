"""A hand-in in the layout of CS50's project, with alpha-beta pruning.

Run by itself, it answers every position that an audit asks, and prints their number and the seconds that took.
"""

import time

X, O, EMPTY = "X", "O", None
LINES = [[(r, c) for c in range(3)] for r in range(3)] + [[(r, c) for r in range(3)] for c in range(3)]
LINES += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]


def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O


def is_won(board):
    return any({board[r][c] for r, c in line} in ({X}, {O}) for line in LINES)


def actions(board):
    return [] if is_won(board) else [(r, c) for r in range(3) for c in range(3) if board[r][c] is EMPTY]


def result(board, action):
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def value(board, alpha, beta):
    """For the side to move."""
    moves = actions(board)
    if not moves:
        return -is_won(board)
    for action in moves:
        alpha = max(alpha, -value(result(board, action), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def minimax(board):
    print("thinking about", board)
    return min(actions(board), key=lambda action: value(result(board, action), -2, 2))


if __name__ == "__main__":
    start, asked, seconds = [[EMPTY] * 3] * 3, set(), 0.0
    waiting = [start, *(result(start, action) for action in actions(start))]
    for board in waiting:
        if actions(board) and str(board) not in asked:
            asked.add(str(board))
            began = time.perf_counter()
            move = minimax(board)
            seconds += time.perf_counter() - began
            after = result(board, move)
            waiting += [result(after, action) for action in actions(after)]
    print(len(asked), seconds)

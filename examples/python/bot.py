"""Lets `noughts audit bot -- python3 bot.py` talk to a `minimax(board)` function."""

import sys

from tictactoe import minimax

for line in sys.stdin:
    rows, _mark = line.split()
    board = [[None if cell == "." else cell for cell in row] for row in rows.split("/")]
    row, column = minimax(board)
    print(f"{'abc'[column]}{row + 1}", flush=True)

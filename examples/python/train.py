"""Trains an agent by self-play, and plots its distance from perfect play.

Usage: python3 train.py PLOT.png [GAMES]. It needs `pip install matplotlib`.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import noughts

PLACES = 3 ** np.arange(9)
random = np.random.default_rng(0)
worth = np.zeros(3**9)  # Of each board, read in base 3, to the side that has just moved.


def move_values(boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> NDArray[np.float64]:
    cells = boards.reshape(-1, 9)
    mover = 1 - 2 * cells.sum(axis=1, keepdims=True)
    after = ((cells + 1) @ PLACES)[:, None] + mover * legal * PLACES
    return np.where(legal, worth[after], -np.inf)


def policy(boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Plays the moves that it values most, each with the same chance."""
    values = move_values(boards, legal)
    top = values == values.max(axis=1, keepdims=True)
    return np.asarray(top / top.sum(axis=1, keepdims=True))


def learn_from_one_game() -> None:
    game = [noughts.Position()]
    while game[-1].outcome is None:
        [values] = move_values(game[-1].to_array(), game[-1].legal)
        game.append(game[-1].play((values + random.normal(0, 2, 9)).argmax()))  # The noise explores.
    for position in reversed(game):
        board, outcome = position.to_array(), position.outcome
        target = -move_values(board, position.legal).max() if outcome is None else outcome != "draw"
        worth[(board.ravel() + 1) @ PLACES] = target


games = range(0, int(sys.argv[2]) + 1 if len(sys.argv) > 2 else 20_001, 500)
distances = []
for played in games:
    for _ in range(games.step if played else 0):
        learn_from_one_game()
    distances.append(noughts.exploit(policy).exploitability)
print(f"Exploitability fell from {distances[0]:.2f} to {distances[-1]:.2f} in {games[-1]:,} games.")

plt.figure(figsize=(7, 3.4), layout="constrained")
plt.plot(games, distances, color="#4152c8")
plt.gca().set(xlabel="Games of self-play", ylabel="Exploitability", title="From random play (0.96) to perfect play (0)")
plt.ylim(0, 1)
plt.grid(alpha=0.3)
plt.savefig(sys.argv[1], dpi=110)

"""A Gymnasium environment. It needs `pip install "noughts[gymnasium]"`.

env = gymnasium.make("noughts.gymnasium:Noughts-v0", size="4x4", k=3, opponent="medium")
"""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._arguments import DEFAULT_MEMORY, limits_of, one_of, start_of
from ._opponent import LEVELS, Opponent
from ._position import Position, wrap

__all__ = ["NoughtsEnv"]


class NoughtsEnv(gymnasium.Env[NDArray[np.int8], SupportsIndex]):
    """One game an episode, against an `opponent`: "random", "easy", "medium", "hard" or "perfect".

    The agent plays `side`: "X", "O", or "random" for a new choice each episode. `time_limit` is for a move of the
    opponent, which varies its play from episode to episode.

    - An observation is the board: (rows, columns), with 1 for X, -1 for O and 0 for empty.
    - An action is a cell's index, or under gravity a column from 0. An illegal one loses, and sets `info["illegal"]`.
    - The reward is 1 for a win, -1 for a loss, and otherwise 0.
    - `info["action_mask"]` has 1 for each legal move, and `info["side"]` is the agent's number, 1 or -1.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        size: str | None = None,
        *,
        k: int | None = None,
        first: str | None = None,
        rules: str | None = None,
        opponent: str = "perfect",
        side: str = "random",
        time_limit: float | None = 1.0,
        threads: int | None = 1,
        render_mode: str | None = None,
    ) -> None:
        self._start = wrap(start_of(size, k, first, rules))
        if self._start.k == 1:
            raise ValueError("with k=1 the first move ends the game; use a k of 2 or more")
        self._level = one_of("opponent", opponent, ["random", *LEVELS])
        self._sides = one_of("side", side, ["X", "O", "random"])
        self._limits = limits_of(time_limit, threads, DEFAULT_MEMORY)
        self._opponent: Opponent | None = None
        self._side = "X"
        self._is_running = False
        self.position: Position = self._start
        """Where the game stands."""
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, ["ansi"])
        self.observation_space = spaces.Box(-1, 1, self._start.shape, np.int8)
        self.action_space = spaces.Discrete(len(self._start.moves))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Begins a game. If the opponent starts, it has moved."""
        super().reset(seed=seed)
        self._side = "XO"[self.np_random.integers(2)] if self._sides == "random" else self._sides
        if self._level != "random":
            time_limit, threads, *_ = self._limits
            own_seed = int(self.np_random.integers(2**63))
            self._opponent = Opponent(self._level, seed=own_seed, time_limit=time_limit, threads=threads)
        self.position, self._is_running = self._start, True
        if self.position.to_move != self._side:
            self._let_opponent_move()
        return self.position.to_array(), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        """Makes the agent's move, and then the opponent's."""
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is under way; call reset first")
        index = self.position.index(action, notation="column" if self._start._native.by_column else None)
        if not self.position.legal[index]:
            self._is_running = False
            return self.position.to_array(), -1.0, True, False, self._info(illegal=True)
        self.position = self.position.play(index)
        if self.position.outcome is None:
            self._let_opponent_move()
        outcome = self.position.outcome
        self._is_running = outcome is None
        reward = 0.0 if outcome in (None, "draw") else 1.0 if outcome == self._side else -1.0
        return self.position.to_array(), reward, not self._is_running, False, self._info(illegal=False)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, under the name that Stable-Baselines3's MaskablePPO asks for."""
        legal = self.position.legal
        return np.asarray(legal.reshape(self._start.shape).any(axis=0)) if self._start._native.by_column else legal

    def render(self) -> Any:
        """With `render_mode="ansi"`, the board as lines of text."""
        return self.position.board.replace("/", "\n") if self.render_mode == "ansi" else None

    def _let_opponent_move(self) -> None:
        if self._opponent is None:
            self.position = self.position.play(self.np_random.choice(np.flatnonzero(self.position.legal)))
        else:
            self.position = self.position.play(self._opponent.reply(self.position).index)

    def _info(self, illegal: bool) -> dict[str, Any]:
        mask = self.action_masks().astype(np.int8)
        return {"action_mask": mask, "side": 1 if self._side == "X" else -1, "illegal": illegal}


gymnasium.register("Noughts-v0", entry_point=f"{__name__}:NoughtsEnv")

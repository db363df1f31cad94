"""The line that `progress=True` shows."""

import sys
import time

QUIET_SECONDS = 1.0
TICK_SECONDS = 0.2
BAR_WIDTH = 20


class Meter:
    """One line on standard error, which appears after a second and is wiped at the end. It works in notebooks too."""

    def __init__(self, steps: str) -> None:
        self._steps = steps
        self._began = time.monotonic()
        self._due = self._began + QUIET_SECONDS
        self._width = 0

    def close(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}", end="\r", file=sys.stderr, flush=True)

    def show(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + TICK_SECONDS
        count = f"{done:,} positions searched"
        if total is not None:
            count = f"[{'#' * (BAR_WIDTH * done // max(total, 1)):{BAR_WIDTH}}] {done:,}/{total:,} {self._steps}"
        line = f"{now - self._began:.0f} s {count}"
        self._width = max(self._width, len(line))
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

"""The Python figures of `docs/performance.md`. Each run asserts its answers; none asserts a time.

`scripts/python bench` runs every section but `cluster`, and `scripts/python bench NAME...` those named.
"""

import csv
import io
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

import noughts

T = TypeVar("T")


def timed(name: str, work: Callable[[], T], count: int = 0) -> tuple[T, float]:
    """Prints the wall time and the CPU time of a call, with its child processes, and returns the wall time."""

    def cpu() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    wall_before, cpu_before = time.perf_counter(), cpu()
    result = work()
    wall, used = time.perf_counter() - wall_before, cpu() - cpu_before
    print(f"{name:58} {wall:9.4f} s {used:9.4f} s of CPU", f"{count / wall:12,.0f} a second" if count else "")
    return result, wall


def command(*args: object, stdin: str = "") -> str:
    line = [sys.executable, "-m", "noughts", *map(str, args), "--threads", "1", "--format", "csv"]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, check=True).stdout


def spelled(boards: NDArray[np.int8]) -> str:
    return "\n".join("/".join(map("".join, rows)) for rows in np.array([".", "X", "O"])[boards].tolist())


def expected(table: str) -> tuple[NDArray[np.int8], dict[str, NDArray[Any]]]:
    """The boards of the command's CSV, and the labels that it implies."""
    rows = list(csv.DictReader(io.StringIO(table)))
    boards = np.array([noughts.Position(row["board"], int(row["k"])).to_array() for row in rows])
    start = noughts.Position(np.zeros_like(boards[0]))
    after = np.full((len(rows), boards[0].size), np.nan)
    for scores, row in zip(after, rows, strict=True):
        for cell, number in (move.split(":") for move in row["moves"].split()):
            scores[start.index(cell)] = int(number)
    score, side = np.array([int(row["score"]) for row in rows]), 1 - 2 * boards.sum(axis=(1, 2))
    q = np.nan_to_num(np.sign(after) * side[:, None], nan=noughts.UNKNOWN)
    return boards, {"score": score, "value": np.sign(score) * side, "q": q, "best": after == score[:, None]}


def check(labels: noughts.Labels, wanted: dict[str, NDArray[Any]], rows: slice = slice(None)) -> None:
    assert labels.proven.all()
    for name, values in wanted.items():
        assert np.array_equal(getattr(labels, name)[rows], values), name


def classic() -> None:
    boards, wanted = expected(command("table", "3x3"))
    for count in 100_000, 1_000_000, 10_000_000:
        order = np.random.default_rng(1).integers(len(boards), size=count)
        labels, _ = timed(f"label, {count:,} boards of 3x3", partial(noughts.label, boards[order], threads=1), count)
        check(labels, {name: values[order[-100_000:]] for name, values in wanted.items()}, slice(-100_000, None))


def larger() -> None:
    for size, k, marks, count in ("4x4", 4, (0, 15), 20_000), ("6x5", 4, (6, 20), 5000), ("8x8", 5, (30, 50), 2000):
        boards = noughts.sample(size, count, k=k, marks=marks, seed=1)
        name = f"{count:,} boards of {size} k{k}, {marks[0]} to {marks[1]} marks"
        labels, _ = timed(f"label, {name}", partial(noughts.label, boards, k=k, threads=1))
        table, _ = timed("  analyze --file", partial(command, "analyze", "--file", "-", "-k", k, stdin=spelled(boards)))
        check(labels, expected(table)[1])


def results() -> None:
    draw = partial(noughts.sample, "6x6", 100_000, k=4, marks=(8, 24), seed=1)
    boards, _ = timed("sample, 100,000 boards of 6x6 k4, 8 to 24 marks", draw)
    wanted = expected(command("analyze", "--file", "-", "-k", 4, stdin=spelled(boards[::50])))[1]
    for name, options, known in [
        ("each move's result", {"distances": False}, ["value", "q"]),
        ("with distances", {}, list(wanted)),
        ("only who wins", {"distances": False, "moves": False}, ["value"]),
    ]:
        call: Callable[..., noughts.Labels] = noughts.label
        labels, _ = timed(f"  label, {name}", partial(call, boards, k=4, threads=1, **options))
        check(labels, {name: wanted[name] for name in known}, slice(None, None, 50))


def exploit() -> None:
    import pyspiel
    from open_spiel.python.algorithms.exploitability import exploitability
    from open_spiel.python.policy import UniformRandomPolicy

    def at_random(boards: NDArray[np.int8], legal: NDArray[np.bool_]) -> Any:
        return legal / legal.sum(axis=1, keepdims=True)

    game = pyspiel.load_game("tic_tac_toe")
    ours, seconds = timed("exploit, random play on 3x3", partial(noughts.exploit, at_random))
    for name, peer in [
        ("Python", partial(exploitability, game, UniformRandomPolicy(game))),
        ("C++", partial(pyspiel.exploitability, game, pyspiel.UniformRandomPolicy(game))),
    ]:
        theirs, peer_seconds = timed(f"  OpenSpiel's exploitability, in {name}", peer)
        assert abs(ours.exploitability - theirs) < 1e-9
        print(f"  ours is {peer_seconds / seconds:,.0f} times as fast")


def puzzles() -> None:
    find = partial(noughts.puzzles, "6x6", 500, k=4, win_in=3, seed=1, threads=1)
    (boards, moves), _ = timed("500 puzzles, 6x6 k4, win in 3", find)
    wanted = expected(command("analyze", "--file", "-", "-k", 4, stdin=spelled(boards)))[1]
    assert np.array_equal(wanted["q"] == 1, np.eye(36, dtype=bool)[moves])
    assert len(moves) == 500
    assert np.array_equal(np.abs(wanted["score"]), (boards == 0).sum(axis=(1, 2)) - 4)


def _growth(size: str, k: int, marks: tuple[int, int], count: int, copies: int, table: int) -> str:
    def peak() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))

    boards = np.tile(noughts.sample(size, count, k=k, marks=marks), (copies, 1, 1))
    before = peak()
    labels = noughts.label(boards, k=k, threads=1, memory=table)
    growth = peak() - before
    arrays = sum(getattr(labels, it).nbytes for it in ("proven", "value", "score", "q", "best", "legal")) / (1 << 20)
    assert labels.proven.all()
    assert np.array_equal(labels.q[:count], labels.q[-count:])
    return (
        f"label, {len(boards):,} boards of {size}, memory={table}: grew {growth:.1f} MiB; its arrays are {arrays:.1f}"
    )


def memory() -> None:
    for case in ("3x3", 3, (0, 8), 4000, 2500, 16), ("6x6", 4, (8, 24), 30_000, 1, 16):
        # The peak is a whole process's, so each case gets a fresh one.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(_growth, *case).result())


def cluster() -> None:
    """Some minutes, so it runs only by name."""
    from noughts.cluster import prove

    seconds = []
    for workers in 1, 2:
        with tempfile.TemporaryDirectory() as folder:
            proof = prove("9x7", f"{folder}/proof", f"{folder}/work", k=5, workers=workers, no_verify=True)
            subprocess.run([sys.executable, "-m", "noughts", "verify", f"{folder}/proof"], check=True)
        assert proof.result == "draw"
        print(f"9x7 k5, workers={workers}: {proof.seconds:.1f} s, {proof.bytes / (1 << 20):.1f} MiB")
        seconds.append(proof.seconds)
    print(f"two workers against one: {seconds[0] / seconds[1]:.2f} times")


# A child's peak memory starts at its parent's, so `memory` comes first.
SECTIONS = {section.__name__: section for section in (memory, classic, larger, results, exploit, puzzles, cluster)}

if __name__ == "__main__":
    if not SECTIONS.keys() >= set(sys.argv[1:]):
        sys.exit(f"use any of {', '.join(SECTIONS)}")
    for section in sys.argv[1:] or [name for name in SECTIONS if name != "cluster"]:
        print(f"\n## {section}", flush=True)
        SECTIONS[section]()

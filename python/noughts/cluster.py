"""Proofs on many machines, through Dask. Install it with `pip install noughts[cluster]`.

    python -m noughts.cluster 9x7 -k 5 --work 9x7-parts --output 9x7.proof --scheduler tcp://HOST:8786

This process plans the claims, verifies each part and keeps it, as `noughts prove --work` does. Dask's workers only
search. A Dask scheduler runs any code that reaches it, so use one only on a trusted network.
"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _dask, _native
from ._arguments import DEFAULT_MEMORY, limits_of, whole
from ._position import BoardLike, Position

if TYPE_CHECKING:
    import distributed

__all__ = ["Proof", "prove"]

_EXIT_LIMIT = 3


@dataclass(frozen=True)
class Proof:
    """A proof that has been written: its position, its result ("X", "O" or "draw"), its size and the time taken."""

    board: str
    k: int
    first: str
    result: str
    bytes: int
    seconds: float
    rules: str
    verified: bool
    set_up: bool = False


def prove(
    board: BoardLike,
    output: str | os.PathLike[str],
    work: str | os.PathLike[str],
    *,
    k: int | None = None,
    first: str | None = None,
    rules: str | None = None,
    turn: str | None = None,
    scheduler: "str | distributed.Client | None" = None,
    workers: int | None = None,
    time_limit: float | None = None,
    claim_nodes: int | None = None,
    memory: int | None = None,
    no_verify: bool = False,
) -> Proof:
    """Writes a proof of a position's result to `output`, as `noughts prove --work` does, on a Dask cluster.

    `scheduler` is an address or a client. Without one, `workers` threads of this process do the work (by default one
    for each core). `memory` is the most MiB for each claim's search. Finished parts stay in the folder `work`, so
    after a `TimeoutError` or any other interruption, the same call goes on. Progress goes to standard error.
    """
    if os.fspath(output) == "-":
        raise ValueError("output is '-'; use the name of a file")
    position = Position(board, k, first, rules=rules, turn=turn)
    order = {"turn": position._native.turn} if position.set_up else {"first": position.first}
    flags = {**order, "rules": position.rules, "output": os.fspath(output), "work": os.fspath(work), "format": "json"}
    limits = {"time-limit": time_limit, "claim-nodes": claim_nodes}
    args = [f"--{flag}={value}" for flag, value in (flags | limits).items() if value is not None]
    args += ["--no-verify"] if no_verify else []
    code, summary, complaint = _run([position.board, "-k", str(position.k), *args], scheduler, workers, memory)
    if code != 0:
        raise {_EXIT_LIMIT: TimeoutError, 2: ValueError}.get(code, RuntimeError)(complaint or f"noughts exited {code}")
    return Proof(**json.loads(summary or "{}"))


def _run(
    args: Sequence[str], scheduler: "str | distributed.Client | None", workers: int | None, memory: int | None
) -> tuple[int, str | None, str | None]:
    """Runs `noughts prove ARGS` on a cluster. Returns its exit code, its summary and what went wrong."""
    if scheduler is not None and workers is not None:
        raise ValueError("workers is the size of a local cluster; leave it out when you give a scheduler")
    threads = None if workers is None else whole("workers", workers, least=1, most=1024)
    limits = limits_of(None, threads, DEFAULT_MEMORY if memory is None else memory)
    with _dask.Cluster(scheduler, limits.threads, limits.memory) as cluster:
        return _native.prove_on_cluster(args, cluster, limits)


def _main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m noughts.cluster",
        usage="%(prog)s BOARD --work DIR --output FILE [OPTIONS]",
        description="Write a proof on a Dask cluster. It also takes the options of `noughts prove`.",
        allow_abbrev=False,
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a running scheduler (default: start a local cluster)")
    parser.add_argument("--workers", type=int, metavar="N", help="the local cluster's size (default: all cores)")
    parser.add_argument("--memory", type=int, metavar="MIB", help="the most memory for each claim's search")
    own, args = parser.parse_known_args()
    try:
        code, summary, complaint = _run(args, own.scheduler, own.workers, own.memory)
    except (OSError, RuntimeError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "warning: stopped before the proof was done; run the same command to go on\n")
    if complaint:
        print("warning:" if code == _EXIT_LIMIT else "error:", complaint, file=sys.stderr)
    if summary:
        print(summary, flush=True)
    sys.exit(code)


if __name__ == "__main__":
    _main()

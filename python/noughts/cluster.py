"""Proofs on many machines, through Dask. Install it with `pip install noughts[cluster]`.

    python -m noughts.cluster 9x7 -k 5 --work 9x7-parts --output 9x7.proof --scheduler tcp://HOST:8786

The `noughts` command plans the claims, verifies each part and keeps it. This module only carries claims to Dask's
workers, and parts back. A Dask cluster runs any code that reaches its scheduler, so use one only on a trusted network.
"""

import argparse
import contextlib
import functools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

from ._claim import command, prove_claim
from ._position import BoardLike, Position

try:
    import distributed
except ImportError as error:
    raise ImportError("noughts.cluster needs Dask; run: pip install 'noughts[cluster]'") from error

__all__ = ["Proof", "prove"]

# Enough to keep several hundred workers busy.
_CLAIMS_UNDER_WAY = 1024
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


def prove(
    board: BoardLike,
    output: str | os.PathLike[str],
    work: str | os.PathLike[str],
    *,
    k: int | None = None,
    first: str | None = None,
    scheduler: "str | distributed.Client | None" = None,
    workers: int | None = None,
    time_limit: float | None = None,
    claim_nodes: int | None = None,
    memory: int | None = None,
) -> Proof:
    """Writes a proof of a position's result to `output`, as `noughts prove --work` does, on a Dask cluster.

    `scheduler` is an address or a client. Without one, `workers` processes (by default one for each core) start on this
    machine, on loopback. `memory` is the most MiB for each claim's search. Finished parts stay in the folder `work`, so
    after a `TimeoutError` or any other interruption, the same call goes on. Progress goes to standard error.
    """
    position = Position(board, k, first)
    flags = {"first": position.first, "output": os.fspath(output), "work": os.fspath(work), "format": "json"}
    limits = {"time-limit": time_limit, "claim-nodes": claim_nodes}
    args = [f"--{flag}={value}" for flag, value in (flags | limits).items() if value is not None]
    code, summary, complaint = _run([position.board, "-k", str(position.k), *args], scheduler, workers, memory)
    if code != 0:
        raise {_EXIT_LIMIT: TimeoutError, 2: ValueError}.get(code, RuntimeError)(complaint or f"noughts exited {code}")
    return Proof(**json.loads(summary))


@contextlib.contextmanager
def _connect(scheduler: "str | distributed.Client | None", workers: int | None) -> Iterator[Any]:
    dask: Any = distributed
    if isinstance(scheduler, distributed.Client):
        yield scheduler
    elif scheduler is not None:
        with dask.Client(scheduler, set_as_default=False) as client:
            yield client
    else:
        # The scheduler serves HTTP even without a dashboard, by default on every interface.
        local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
        with (
            dask.LocalCluster(n_workers=workers, threads_per_worker=1, **local) as cluster,
            dask.Client(cluster, set_as_default=False) as client,
        ):
            yield client


class _Relay:
    """Submits the command's claims, and writes each part to its standard input."""

    def __init__(self, client: Any, parts: IO[bytes], worker_args: Sequence[str]) -> None:
        self.client, self.parts, self.worker_args = client, parts, worker_args
        self.futures: dict[int, Any] = {}
        self.failure: BaseException | None = None
        self.is_open = True

    def submit(self, claim: int, args: list[str]) -> None:
        future = self.client.submit(prove_claim, [*args, *self.worker_args], pure=False, priority=-claim, retries=2)
        self.futures[claim] = future
        future.add_done_callback(functools.partial(self._deliver, claim))

    def _deliver(self, claim: int, future: Any) -> None:
        # Dask calls this on one thread. The command may have ended, and its input with it.
        with contextlib.suppress(OSError, ValueError):
            try:
                part = future.result() if self.is_open else b""
            except BaseException as error:  # noqa: BLE001
                self.failure = error if self.is_open else None
                self.is_open = False
                self.parts.close()
            if self.is_open:
                self.parts.write(b"%d %d\n%s" % (claim, len(part), part))
                self.parts.flush()
        self.futures.pop(claim, None)

    def close(self) -> None:
        """Withdraws the claims that the proof turned out not to need."""
        self.is_open = False
        if self.client.status == "running":
            self.client.cancel(list(self.futures.values()))


def _run(
    args: Sequence[str], scheduler: "str | distributed.Client | None", workers: int | None, memory: int | None
) -> tuple[int, str, str]:
    """Runs `noughts prove ARGS` on a cluster. Returns its exit code, its output and the last line of its errors."""
    for name, value in (("workers", workers), ("memory", memory)):
        if value is not None and (not isinstance(value, int) or value < 1):
            raise ValueError(f"{name} is {value!r}; use a whole number above 0")
    if scheduler is not None and workers is not None:
        raise ValueError("workers is the size of a local cluster; leave it out when you give a scheduler")
    worker_args = ["--threads=1", *([] if memory is None else [f"--memory={memory}"])]
    line, pipe = command(["prove", f"--relay={_CLAIMS_UNDER_WAY}", *args]), subprocess.PIPE
    summary, complaints, relay = "", [""], None

    def pass_on(errors: IO[bytes]) -> None:
        for report in errors:
            complaints[0] = report.decode(errors="replace").strip()
            print(complaints[0], file=sys.stderr, flush=True)

    with contextlib.ExitStack() as stack:
        process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe)
        assert process.stdin
        assert process.stdout
        reporter = threading.Thread(target=pass_on, args=[process.stderr])
        reporter.start()
        try:
            for request in process.stdout:
                if not request.startswith(b'{"claim"'):
                    summary += request.decode()
                    continue
                # The cluster starts late, so that a mistyped flag or a finished proof needs none.
                if relay is None:
                    relay = _Relay(stack.enter_context(_connect(scheduler, workers)), process.stdin, worker_args)
                    stack.callback(relay.close)
                relay.submit(**json.loads(request))
        except BaseException:
            process.kill()
            raise
        finally:
            reporter.join()
            with contextlib.suppress(OSError):
                process.__exit__(None, None, None)
    if relay and relay.failure and process.returncode != 0:
        raise RuntimeError(f"a claim failed on the cluster: {relay.failure!r}") from relay.failure
    return process.returncode, summary, complaints[0].removeprefix("error: ").removeprefix("warning: ")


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
        code, summary, _ = _run(args, own.scheduler, own.workers, own.memory)
    except (OSError, RuntimeError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "warning: stopped before the proof was done; run the same command to go on\n")
    print(summary, end="")
    sys.exit(code)


if __name__ == "__main__":
    _main()

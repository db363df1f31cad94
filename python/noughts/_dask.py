"""Carries the claims of a long proof to Dask's workers, and their parts back."""

import contextlib
import queue
import sys
from collections.abc import Iterator
from typing import Any

from . import _native
from ._arguments import Limits

try:
    import distributed
    from distributed.comm import inproc
except ImportError as error:
    raise ImportError("noughts.cluster needs Dask; run: pip install 'noughts[cluster]'") from error

_dask: Any = distributed
_POLL_SECONDS = 0.05


def work_on_claim(claim: str, nodes: int, memory: int) -> bytes:
    """One task of a worker. The part travels back as the task's result, so workers need no disk."""
    worker = _dask.get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    # Dask can't stop a thread. It marks a task as cancelled when its client withdraws it, or dies.
    def stop_if_unwanted(_done: int, _total: int | None) -> None:
        if task.state == "cancelled" or worker.status.name in ("closing", "closed", "failed"):
            raise _dask.Reschedule

    return _native.work_on_claim(claim, nodes, Limits(None, 1, memory, stop_if_unwanted))


def _without_http(server: Any) -> Any:
    """Dask's schedulers and workers serve HTTP even with no dashboard."""
    return type(server.__name__, (server,), {"start_http_server": lambda *_args, **_options: None})


@contextlib.contextmanager
def local_client(workers: int) -> Iterator[Any]:
    """A cluster of threads in this process, which opens no port. A claim releases the interpreter while it runs."""
    # The address is only a name here, and Dask would open a socket towards the internet to learn it.
    manager: Any = inproc.global_manager
    manager._ip = manager._ip or "127.0.0.1"
    options = {"protocol": "inproc://", "dashboard": False}
    scheduler = {"cls": _without_http(distributed.Scheduler), "options": options}
    worker = {"cls": _without_http(distributed.Worker), "options": options | {"nthreads": workers, "memory_limit": 0}}
    with (
        _dask.SpecCluster(workers={"local": worker}, scheduler=scheduler, silence_logs="ERROR") as cluster,
        _dask.Client(cluster, set_as_default=False) as client,
    ):
        yield client


class Cluster(contextlib.ExitStack):
    """What `_native.prove_on_cluster` calls. Leaving it withdraws the claims that are still under way."""

    def __init__(self, scheduler: "str | distributed.Client | None", workers: int, memory: int) -> None:
        super().__init__()
        self._scheduler, self._workers, self._memory = scheduler, workers, memory
        self._client: Any = None
        self._submitted = 0
        self._under_way: dict[str, Any] = {}
        self._finished: queue.SimpleQueue[str] = queue.SimpleQueue()

    def _connect(self) -> Any:
        if isinstance(self._scheduler, distributed.Client):
            return self._scheduler
        if self._scheduler is None:
            return self.enter_context(local_client(self._workers))
        return self.enter_context(_dask.Client(self._scheduler, set_as_default=False))

    def _withdraw(self) -> None:
        if self._client.status == "running":
            self._client.cancel(list(self._under_way.values()))

    def submit(self, claim: str, nodes: int) -> None:
        # The cluster starts late, so that a mistyped flag or a finished proof needs none.
        if self._client is None:
            self._client = self._connect()
            self.callback(self._withdraw)
        self._submitted += 1
        options = {"pure": False, "priority": -self._submitted, "retries": 2}
        self._under_way[claim] = self._client.submit(work_on_claim, claim, nodes, self._memory, **options)
        self._under_way[claim].add_done_callback(lambda _future: self._finished.put(claim))

    def collect(self) -> tuple[str, bytes] | None:
        try:
            claim = self._finished.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            return None
        try:
            return claim, self._under_way.pop(claim).result()
        except Exception as error:
            raise RuntimeError(f"a claim failed on the cluster: {error!r}") from error

    def report(self, progress: str) -> None:
        print(progress, file=sys.stderr, flush=True)

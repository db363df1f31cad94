import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import distributed
import psutil
import pytest

from noughts import _dask, cluster


def verify(path):
    line = [sys.executable, "-m", "noughts", "verify", path, "--format", "json"]
    record = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    return record["valid"], record["result"]


@pytest.fixture
def client():
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.Client(n_workers=2, threads_per_worker=1, set_as_default=False, **local) as client:
        yield client


def test_a_killed_worker_loses_no_proof(client, tmp_path):
    """A real scheduler and two worker processes. One is killed while it holds claims."""
    address, parts = client.scheduler.address, tmp_path / "work" / "parts"
    with ThreadPoolExecutor() as pool:
        run = pool.submit(cluster.prove, "7x4", tmp_path / "proof", parts.parent, scheduler=address, claim_nodes=2000)
        busy = []
        while not busy:
            assert not run.done(), run.result()
            time.sleep(0.01)
            if parts.exists() and len(list(parts.iterdir())) > 5:
                busy = [worker for worker, tasks in client.processing().items() if tasks]
        [nanny] = [nanny for nanny in client.cluster.workers.values() if nanny.worker_address == busy[0]]
        psutil.Process(nanny.pid).kill()
        assert not run.done()
        assert run.result().result == "draw"
    assert verify(tmp_path / "proof") == (True, "draw")


UNGUARDED_SCRIPT = """
import sys
from noughts import cluster

def refuse(event, args):
    if event in ("socket.bind", "socket.connect"):
        print(event, args)
        raise PermissionError(event)

sys.addaudithook(refuse)
print(cluster.prove("7x4", "proof", "work", workers=2, claim_nodes=2000).verified)
"""


def test_a_local_cluster_opens_no_port_and_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout == "True\n", done.stderr


def searching():
    """Whether a thread of this process is inside a claim."""
    frames = [sys._current_frames().get(thread.ident) for thread in threading.enumerate()]
    return any(frame and frame.f_code.co_name in ("work_on_claim", "stop_if_unwanted") for frame in frames)


def eventually(holds):
    return any(holds() or time.sleep(0.05) for _ in range(2400))


@pytest.mark.parametrize("is_local", [True, False])
def test_no_claim_outlives_its_run(is_local, tmp_path, monkeypatch):
    """The run is stopped, as by Ctrl-C, while a claim that would take hours is under way."""

    def interrupt(_):
        assert eventually(searching)
        raise KeyboardInterrupt

    monkeypatch.setattr(_dask.Cluster, "collect", interrupt)
    with _dask.local_client(1) as lasting:
        with pytest.raises(KeyboardInterrupt):
            cluster.prove(
                "9x9", tmp_path / "p", tmp_path / "w", scheduler=None if is_local else lasting, claim_nodes=10**15
            )
        assert not searching() if is_local else eventually(lambda: not searching())


def test_no_claim_outlives_a_killed_run(client, tmp_path):
    def is_searching():
        return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

    line = [sys.executable, "-m", "noughts.cluster", "9x9", "--work=w", "-o", "p", f"--claim-nodes={10**15}"]
    with subprocess.Popen([*line, f"--scheduler={client.scheduler.address}"], cwd=tmp_path) as run:
        began = eventually(is_searching)
        run.kill()
    assert began
    assert eventually(lambda: not is_searching())


def forge(claim, *_):
    """A part whose checksum is right, and whose answer has no proof."""
    import zlib

    part = f"noughts-part 2 {claim} answer wins nodes 1 seconds 0\n".encode()
    return part + zlib.crc32(part).to_bytes(4, "little")


def fail(*_):
    raise MemoryError("no room")


@pytest.mark.parametrize(
    ("task", "error", "message"),
    [
        (forge, ValueError, "was not kept"),
        (lambda *_: b"junk", ValueError, "damaged"),
        (fail, RuntimeError, "no room"),
    ],
)
def test_a_bad_part_is_not_kept(task, error, message, tmp_path, monkeypatch):
    monkeypatch.setattr(_dask, "work_on_claim", task)
    with pytest.raises(error, match=message):
        cluster.prove("3x3", tmp_path / "proof", tmp_path / "work", workers=1)
    assert not list((tmp_path / "work" / "parts").iterdir())
    assert not (tmp_path / "proof").exists()


def test_the_command_starts_its_own_cluster_and_shares_its_folder_with_prove(tmp_path, command):
    args = ["6x5", "-k", "4", "--work", tmp_path / "work", "--output", tmp_path / "proof"]
    line = [sys.executable, "-m", "noughts.cluster", "--workers", "1", *args]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert "X wins" in done.stdout
    assert "100% done" in done.stderr
    assert verify(tmp_path / "proof") == (True, "X")
    assert command("prove", *args)[0]["result"] == "X"


def test_bad_input_needs_no_cluster(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(ValueError, match="holds other files"):
        cluster.prove("3x3", tmp_path / "proof", tmp_path)
    with pytest.raises(ValueError, match="workers is 0"):
        cluster.prove("3x3", tmp_path / "proof", tmp_path / "work", workers=0)

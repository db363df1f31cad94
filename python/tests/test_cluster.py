import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import distributed
import psutil
import pytest

from noughts import cluster


def verify(path):
    line = [sys.executable, "-m", "noughts", "verify", path, "--format", "json"]
    record = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    return record["valid"], record["result"]


@pytest.fixture
def client():
    with cluster._connect(None, 2) as client:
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


def test_a_local_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [socket for process in processes for socket in process.net_connections() if socket.status == "LISTEN"]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def forge(args):
    """A part whose checksum is right, and whose answer has no proof."""
    import zlib

    board, k, first, attacker = args[1:8:2]
    part = f"noughts-part 1 {board} k {k} first {first} attacker {attacker} answer wins nodes 1 seconds 0\n".encode()
    return part + zlib.crc32(part).to_bytes(4, "little")


def fail(args):
    raise MemoryError("no room")


@pytest.mark.parametrize(
    ("task", "error", "message"),
    [
        (forge, ValueError, "was not kept"),
        (lambda args: b"junk", ValueError, "damaged"),
        (fail, RuntimeError, "no room"),
    ],
)
def test_a_bad_part_is_not_kept(task, error, message, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "prove_claim", task)
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(processes=False, n_workers=1, **local) as client, pytest.raises(error, match=message):
        cluster.prove("3x3", tmp_path / "proof", tmp_path / "work", scheduler=client)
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

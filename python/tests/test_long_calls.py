"""Each call here would take years, so it ends only if it can be stopped."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import noughts
from noughts import _meter

OPEN = "10x10"
ENDLESS = {
    "analyze": lambda **options: noughts.analyze(OPEN, **options),
    "solve": lambda **options: noughts.solve(OPEN, threads=2, **options),
    "explain": lambda **options: noughts.explain(OPEN, "a1", **options),
    "review": lambda **options: noughts.review("a1 j10", size=OPEN, time_limit=1e9, **options),
    "label": lambda **options: noughts.label(np.zeros((3, 10, 10), np.int8), threads=2, **options),
    "sample": lambda **options: noughts.sample(OPEN, 2**31 - 1, **options),
    "puzzles": lambda **options: noughts.puzzles(OPEN, 2**31 - 1, threads=2, **options),
    "audit": lambda **options: noughts.audit(
        lambda it: it.moves[0], OPEN, board="position", exhaustive=True, **options
    ),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_from_another_thread_stops_a_call(name):
    """That thread runs only if the call has released the interpreter."""
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            timer.start()
            ENDLESS[name]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("name", ENDLESS)
def test_an_exception_of_the_progress_function_stops_a_call(name):
    with pytest.raises(ZeroDivisionError):
        ENDLESS[name](progress=lambda done, total: 1 // 0)


def test_progress_counts_up_to_the_total(capsys, monkeypatch):
    calls = []
    boards = noughts.sample("5x5", 300, k=4, marks=(8, 20))
    noughts.label(boards, k=4, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (300, 300)
    monkeypatch.setattr(_meter, "QUIET_SECONDS", 0)
    noughts.label(boards, k=4, progress=True)
    assert "/300 boards" in capsys.readouterr().err


def test_the_installed_command_has_its_exit_codes_and_imports_no_numpy():
    program = Path(sys.executable).with_name("noughts")
    done = subprocess.run([program, "judge"], input="1 1 2 1 2 1 2 0 0 0", capture_output=True, text=True, check=True)
    assert done.stdout == "3\n"
    assert subprocess.run([program, "analyze", "XXX/XXX/XXX"], capture_output=True, check=False).returncode == 2
    subprocess.run(
        [sys.executable, "-c", "import noughts.__main__, sys; assert 'numpy' not in sys.modules"], check=True
    )


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_the_command_dies_of_ctrl_c():
    line = [sys.executable, "-m", "noughts", "bot"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # A test run in the background inherits an ignored SIGINT.
    with subprocess.Popen(line, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as bot:  # noqa: PLW1509
        bot.stdin.write(b"X../.../... O\n")
        bot.stdin.flush()
        assert bot.stdout.readline() == b"b2\n"
        bot.send_signal(signal.SIGINT)
        assert bot.wait(timeout=60) == -signal.SIGINT

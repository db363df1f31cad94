"""Runs the `noughts` command that the package brings, in a process of its own."""

import subprocess
import sys
from collections.abc import Sequence

from . import _native

# Most claims take less time than importing NumPy, so this loads the extension alone.
_LAUNCHER = """
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
loader = ExtensionFileLoader("noughts._native", sys.argv[1])
native = loader.create_module(ModuleSpec(loader.name, loader, origin=loader.path))
loader.exec_module(native)
sys.exit(native.run_command(["noughts", *sys.argv[2:]]))
"""


def command(args: Sequence[str]) -> list[str]:
    """The command line for `noughts ARGS`."""
    return [sys.executable, "-I", "-S", "-c", _LAUNCHER, _native.__file__, *args]


def prove_claim(args: Sequence[str]) -> bytes:
    """One task of a worker. The part travels back as the task's result, so workers need no disk."""
    done = subprocess.run(command(args), stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"`noughts {' '.join(args)}` exited {done.returncode}: {done.stderr.decode().strip()}")
    return done.stdout
